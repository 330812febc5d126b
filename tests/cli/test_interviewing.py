import io
from datetime import datetime, timedelta

from typer.testing import CliRunner

from townsfolk.cli.app import app
from townsfolk.cli.interviewing import back_and_forth


def test_piped_questions_are_read_as_utf8_whatever_the_code_page(monkeypatch):
    saved = "Who runs the café?\r\nAnd Łucja?\r\n".encode("utf-8-sig")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(saved), encoding="cp1252"))
    replies = []
    back_and_forth("Cleo", lambda line, earlier: {"question": line, "answer": ""}, replies.append)
    assert [reply["question"] for reply in replies] == ["Who runs the café?\n", "And Łucja?\n"]


def test_a_conversation_that_is_not_yet_recorded_is_owned_up_to(make):
    def notices(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stderr

    town = make()
    town.run("1d")
    talk = next(event for event in town.export("events") if event["kind"] == "conversation")
    began, (opener, partner) = datetime.fromisoformat(talk["time"]), talk["residents"]
    [other] = {resident["name"] for resident in town.export("residents")} - {opener, partner}
    during, after = (f"{began + timedelta(minutes=n):%Y-%m-%d %H:%M}" for n in (20, 46))
    named, fork = f"{opener} and {partner} at {began:%H:%M}", town.fork("during.db", during).path

    assert named in notices("trace", town.path, "news", "--at", during)
    assert named not in notices("trace", town.path, "news", "--at", after)
    assert named in notices("export", fork, "utterances", "--out", "talk.csv")
    assert named in notices("run", fork, "--until", during)
    assert named in notices("interview", fork, partner, "Any news?")
    assert named not in notices("interview", fork, other, "Any news?")
