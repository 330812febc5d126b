"""A whole interview through the viewer's routes."""

import json

from fastapi.testclient import TestClient
from stories import faithful

from townsfolk.server.routes import viewer_app
from townsfolk.server.visit import Visit


def test_a_session_streams_its_words_and_gives_feedback_and_a_transcript(make):
    model = faithful(interview="Trade is good.")
    page = TestClient(viewer_app(Visit(make(), {"model": model})), "http://127.0.0.1/viewer")
    opened = page.post("sessions", json={"residents": [0, 2], "interviewer": "Priya"}).json()
    session = f"sessions/{opened['id']}"
    criteria = page.get("rubrics.json").json()["first-session"]
    assert page.post(f"{session}/feedback", json={"criteria": criteria}).status_code == 400

    asked = page.post(f"{session}/ask", json={"text": "How is trade?"})
    *words, last = map(json.loads, asked.text.splitlines())
    assert words == [{"resident": n, "words": "Trade is good."} for n in opened["residents"]]
    assert [reply["resident"] for reply in last["replies"]] == ["Asha Noakes", "Cleo Wynn"]
    feedback = page.post(f"{session}/feedback", json={"criteria": criteria}).json()
    assert {one["quote"] for one in feedback["feedback"]} == {"How is trade?"}
    assert "**Priya:** How is trade?" in page.get(f"{session}/transcript.md").text
    assert "is over" in page.post("sessions/other/ask", json={"text": "Well?"}).json()["error"]
