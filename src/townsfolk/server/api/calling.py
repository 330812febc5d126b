"""What the API's files of routes have in common."""

from typing import Annotated, Any

from fastapi import Header

from townsfolk.server.api import answers, asks

IdempotencyKey = Annotated[
    asks.Key | None,
    Header(description="Sent again with the same request, it gets the first answer."),
]
OUTCOME: dict[str, Any] = {"response_model": answers.Outcome, "response_model_exclude_none": True}
