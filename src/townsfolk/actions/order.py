"""Where a game wants a resident to be, whatever its plan says."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal


@dataclass(frozen=True)
class Order:
    kind: Literal["follow", "hold", "stay"]
    """It stays where it was reported to be only until it has a reason to leave."""
    target: str
    """The leader, or the spot."""
    activity: str
    since: datetime
    until: datetime = datetime.max
