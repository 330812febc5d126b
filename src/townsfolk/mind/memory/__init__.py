"""The memory stream, and how it is searched and kept small."""

from townsfolk.mind.memory.stream import Kind, Memory, Quote, Source, Stream

__all__ = ["Kind", "Memory", "Quote", "Source", "Stream"]
