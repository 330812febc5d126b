import csv
import json

import pytest
from stories import Scripted
from typer.testing import CliRunner

from townsfolk import InputError
from townsfolk.cli.app import app
from townsfolk.cli.interviewing import Console
from townsfolk.models.base import LISTENER


def test_a_piped_session_with_a_group_gives_records_a_transcript_and_feedback(make, tmp_path):
    saved = "Who runs the café?\r\n\r\n=1+1, Zoë?\r\n".encode("utf-8-sig")
    flags = "--with", "Cleo", "--as", "Priya", "--rubric", "first-session", "--model", "dummy"
    arguments = ["interview", str(make().path), "Asha", *flags, "--json", "--out", "talk.csv"]
    printed = CliRunner(charset="cp1252").invoke(app, arguments, saved, catch_exceptions=False)
    *replies, last = json.loads("[" + printed.stdout.replace("}\n{", "},{") + "]")
    assert [reply["resident"][:4] for reply in replies] == ["Asha", "Cleo", "Cleo", "Asha"]
    assert {one["quote"] for one in last["feedback"]} <= {"Who runs the café?", "=1+1, Zoë?"}
    with (tmp_path / "talk.csv").open(encoding="utf-8-sig", newline="") as stream:
        lines = list(csv.DictReader(stream))
    assert [line["text"] for line in lines if line["speaker"] == "Priya"][1] == "'=1+1, Zoë?"
    assert len(lines) == 6 + len(last["feedback"]) and "opinion" in lines[-1]["speaker"]


def test_at_a_terminal_each_word_is_printed_once_as_it_is_written(make, monkeypatch, capsys):
    class Writing(Scripted):
        async def answer(self, prompt, seed):
            for so_far in ("Trade is go", "Trade is good, tha") * (prompt.task == "interview"):
                LISTENER.get()(so_far)
                screens.append(capsys.readouterr().out)
            return await super().answer(prompt, seed)

    screens, model = [], Writing(intent="question", interview="Trade is good, thanks.")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    Console(make().session("Cleo", model=model), None, False, False).ask("Well?")
    assert [*screens, capsys.readouterr().out] == ["Cleo Wynn: Trade is", " good,", " thanks.\n"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--out", "talk.docx"], "must end in .md"),
        (["--out", "nowhere/talk.md"], "there is no folder"),
        (["--rubric", "frist-session"], "The shipped rubrics are: first-session"),
        (["--with", "Celo"], "Did you mean 'Cleo Wynn'"),
        (["--as", "asha noakes"], "another name"),
    ],
)
def test_a_mistake_in_a_flag_is_found_before_anything_is_asked(make, flags, message):
    town = make()
    with pytest.raises(InputError, match=message):
        arguments = ["interview", str(town.path), "Asha", "Well?", "--model", "dummy", *flags]
        CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert not town.stats()["interviews"]["calls"]
