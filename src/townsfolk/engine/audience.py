"""Whoever is told of things as they happen. Outside a served game, that is nobody."""

from __future__ import annotations

from datetime import timedelta

from townsfolk.engine.agenda import Due
from townsfolk.mind.transcript import Line, Transcript
from townsfolk.society.deeds import Deed
from townsfolk.world.world import Body


class Audience:
    live = False

    @property
    def least_patience(self) -> timedelta:
        """The game time that passes before a game could possibly have answered."""
        return timedelta()

    def tell_game(self, kind: str, /, **fields: object) -> None:
        """An event for whoever holds the game's key."""

    def acted(self, name: str, before: Body) -> None:
        """Someone has begun something new."""

    def arrived(self, player: str) -> None:
        """A player's walk has ended."""

    def done(self, deed: Deed) -> None:
        """The books have a new entry."""

    def happened(self, place: str, text: str) -> None:
        """Whoever is there has seen something."""

    def replied(self, due: Due, line: Line) -> None:
        """A resident has answered a player."""

    def recapped(self, due: Due, shorter: Transcript) -> None:
        """It has summed up the older part of their talk."""

    def watches(self, name: str) -> bool:
        """Whether a player is near this resident."""
        return False

    def engages(self, name: str) -> bool:
        """Whether a player is dealing with it."""
        return False

    def drawn_in(self, name: str) -> None:
        """Someone near a player has business with this resident, who must be awake for it."""
