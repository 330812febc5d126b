"""The failures that reach a user as one message, each with its exit status."""


class TownsfolkError(Exception):
    """Something went wrong, and the message says what and how to go on."""

    exit_status = 1


class InputError(TownsfolkError):
    """A file, name or argument cannot be used. Nothing was changed."""

    exit_status = 2


class StoppedError(TownsfolkError):
    """A run ended early. The world is whole, and running it again continues it."""

    exit_status = 3


class LimitError(StoppedError):
    """It stopped at the limit of calls or cost that it was given."""
