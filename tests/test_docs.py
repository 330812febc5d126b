"""The examples in the README and the manual work as written."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from stories import command

ROOT = Path(__file__).parent.parent


def examples(language):
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in pages for block in pattern.findall(page.read_text(encoding="utf-8"))]


@pytest.mark.parametrize("scenario", examples("yaml"), ids=lambda text: text.split()[0])
def test_each_scenario_lives_a_day(make, scenario):
    town = make(scenario)
    town.run("1d")
    assert len({m["resident"] for m in town.export("memories") if m["kind"] == "plan"}) == 2


def test_the_dummy_commands_run(tmp_path):
    [block] = (block for block in examples("sh") if "--model dummy" in block)
    for line in block.splitlines():
        done = command(*shlex.split(line)[1:], cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    assert len(done.stdout.splitlines()) == 6, "a heading and five memories"
    assert (tmp_path / "talk.csv").stat().st_size > 1000


def test_the_python_example_runs(tmp_path):
    [program] = examples("python")
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).strip()
