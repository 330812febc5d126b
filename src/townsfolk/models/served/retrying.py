"""Whether to try a request again, after how long, and what the user is told meanwhile."""

from __future__ import annotations

import logging
import random
import time

from townsfolk.errors import StoppedError
from townsfolk.models.served.access import Access
from townsfolk.models.served.errors import ProviderError

TRIES, TRIES_AT_FIRST = 12, 5
FIRST_WAIT, LONGEST_WAIT, LONGEST_STATED_WAIT = 0.25, 30.0, 300.0
NOTICEABLE_WAIT, _QUIET_SECONDS = 5.0, 30.0
# Unless a program has set up logging, a warning is one line on standard error.
_log = logging.getLogger("townsfolk")


class Notices:
    """What is said of one model. Many requests meet the same trouble, and one line will do."""

    def __init__(self, access: Access) -> None:
        self.access = access
        self._quiet_until = 0.0
        self._moderated: set[str] = set()

    def waiting(self, about: str, error: ProviderError, seconds: float) -> None:
        now = time.monotonic()
        if now + seconds > self._quiet_until:
            self._quiet_until = now + seconds + _QUIET_SECONDS
            name, trouble = self.access.name, error.trouble
            _log.warning(f"{name}: {trouble}. Trying {about} again in {seconds:.0f} s.")

    def moderated(self, about: str) -> None:
        """The provider's words are left out, since they may quote a player's."""
        if about not in self._moderated:
            self._moderated.add(about)
            _log.warning(
                f"{self.access.name}: moderation stopped {about}. "
                "It falls back to a default if asking again does not help."
            )


class Retries:
    """The failures of one request so far."""

    def __init__(self, notices: Notices, about: str) -> None:
        self.failures = self.stalls = 0
        self._notices, self._about, self._waited = notices, about, 0.0

    def wait_after(self, error: ProviderError, answered: bool) -> float:
        """Seconds to wait. Raises if trying again would not help."""
        self.failures += 1
        self.stalls += error.trouble == "stall"
        # A server that has never answered is more likely misnamed than away.
        hopeless = not error.passing or (error.trouble == "unreachable" and not answered)
        most = TRIES if answered or error.crowded else TRIES_AT_FIRST
        if hopeless or self.failures >= most or (error.wait or 0) > LONGEST_STATED_WAIT:
            raise self._stop(error, 1 if hopeless else self.failures)
        growing = min(LONGEST_WAIT, FIRST_WAIT * 2.0 ** (self.failures - 1))
        wait = error.wait or growing * random.uniform(0.5, 1)
        self._waited += wait
        if self._waited >= NOTICEABLE_WAIT or self.stalls:
            self._notices.waiting(self._about, error, wait)
        return wait

    def _stop(self, error: ProviderError, tries: int) -> StoppedError:
        access = self._notices.access
        times = f", {tries} times running" if tries > 1 else ""
        wait = f" It asks for a wait of {error.wait:.0f} s." if error.wait else ""
        return StoppedError(
            f"{access.name} at {access.url} failed on {self._about}{times} "
            f"({access.redact(str(error))[:400]}).{wait} "
            "The world is saved: put that right, and run the same command again."
        )
