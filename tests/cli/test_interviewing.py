import io

from townsfolk.cli.interviewing import back_and_forth


def test_piped_questions_are_read_as_utf8_whatever_the_code_page(monkeypatch):
    saved = "Who runs the café?\r\nAnd Łucja?\r\n".encode("utf-8-sig")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(saved), encoding="cp1252"))
    replies = []
    back_and_forth("Cleo", lambda line, earlier: {"question": line, "answer": ""}, replies.append)
    assert [reply["question"] for reply in replies] == ["Who runs the café?\n", "And Łucja?\n"]
