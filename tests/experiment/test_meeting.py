import pytest
from stories import Scripted

from townsfolk import InputError
from townsfolk.experiment.design import read_design

STUDY = """\
for: 70m
seeds: 1
interventions:
  - at: 20m
    meeting:
      place: Mill
      chair: Asha Noakes
      about: Shall we buy a new millstone?
      vote: [yes, no]
      attend: everyone
conditions:
  - control
  - {name: warned, interventions: [{whisper: The millstone is cracked., to: Cleo Wynn}]}
measures:
  - {name: yes, vote: yes}
"""


def test_a_meeting_is_an_intervention_and_its_vote_a_measure(study, conduct):
    model = Scripted(vote=lambda p, _: "yes" if "cracked" in p.text else "no")
    results = conduct(study(STUDY), model)
    assert (results.values("control", "yes")[1], results.values("warned", "yes")[1]) == (0, 1 / 3)


def test_a_meeting_with_an_unknown_chair_is_refused_before_anything_runs(study):
    with pytest.raises(InputError, match=r"study.yaml:5: nobody is called 'Asa Noakes'"):
        read_design(study(STUDY.replace("Asha", "Asa")))
