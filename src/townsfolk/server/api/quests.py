"""The route by which a game reads back its quests. It changes them with reports."""

from fastapi import APIRouter

from townsfolk.game import views
from townsfolk.game.session import Session
from townsfolk.server.api import answers
from townsfolk.store.records import Record


def routes(session: Session) -> APIRouter:
    router = APIRouter()

    @router.get("/quests", response_model=answers.Quests)
    async def quests() -> Record:
        """The flags, the game's actions, and those that await an outcome. Needs the game's key."""
        return views.quests(session.game)

    return router
