import pytest
from stories import HAMLET

from townsfolk.experiment.design import read_design
from townsfolk.experiment.folder import Folder
from townsfolk.experiment.runner import Runner
from townsfolk.experiment.workers import ThisProcess
from townsfolk.models.roster import Choice


@pytest.fixture
def study(write):
    """Writes an experiment on the hamlet, as it is shortly before Bram joins Asha at work."""

    def study(text):
        write(HAMLET.replace("06:00", "08:30"))
        return write(f"scenario: town.yaml\n{text}", "study.yaml")

    return study


@pytest.fixture
def conduct(tmp_path):
    def conduct(path, model="dummy", out="results", workers=None, **limits):
        folder = Folder(tmp_path / out, read_design(path), Choice(model, **limits))
        with folder.held():
            return Runner(folder, workers or ThisProcess(lambda *_: None), print).run()

    return conduct
