"""Keeping one copy of the weights in memory while OpenVINO makes its own."""

from __future__ import annotations

import ctypes
import mmap
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil


@contextmanager
def releasing(file: Path) -> Iterator[None]:
    """Meanwhile, on Linux, keep letting go of what has been read from this memory-mapped file.

    The runtime's first pass copies every weight into a layout that suits the processor, and never
    looks at the file's copy again. A page that is wanted after all is simply read once more.
    """
    done = threading.Event()

    def release() -> None:
        if sys.platform == "linux":
            spans = [
                [int(address, 16) for address in mapping.addr.split("-")]
                for mapping in psutil.Process().memory_maps(grouped=False)
                if mapping.path == str(file.resolve()) and "w" not in mapping.perms
            ]
            advise, last = ctypes.CDLL(None).madvise, False
            while not last:
                last = done.wait(0.1)
                for start, end in spans:
                    advise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED)

    (thread := threading.Thread(target=release, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
