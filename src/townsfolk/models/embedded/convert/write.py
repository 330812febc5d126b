"""The converter's own process. If it fails, it says why on standard output."""

from __future__ import annotations

import shutil
import signal
import sys
from pathlib import Path

from rich.console import Console
from rich.progress import Progress
from threadpoolctl import threadpool_limits

from townsfolk.errors import InputError
from townsfolk.models.embedded import chat
from townsfolk.models.embedded.backend import OPENVINO
from townsfolk.models.embedded.convert.checkpoint import Checkpoint
from townsfolk.models.embedded.convert.gguf_file import write_gguf, write_vocabulary


def _write(source: Path, backend: str, folder: Path) -> None:
    checkpoint = Checkpoint(source, str(source))
    checkpoint.find_weights(lambda: bar.advance(task))
    for name in chat.FILES:
        if (source / name).is_file():
            shutil.copyfile(source / name, folder / name)
    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task("Converting the model, once", total=len(checkpoint.tensors))
        if backend == OPENVINO:
            _write_for_openvino(checkpoint, folder)
        else:
            write_gguf(checkpoint, folder / "model.gguf")


def _write_for_openvino(checkpoint: Checkpoint, folder: Path) -> None:
    from townsfolk.models.embedded.convert.network import write_network
    from townsfolk.models.embedded.openvino_import import openvino_genai

    # The runtime's grammars need a tokenizer of its own, which it makes only from a GGUF file.
    write_vocabulary(checkpoint, vocabulary := folder / "tokenizer.gguf")
    openvino_genai.Tokenizer(str(vocabulary), enable_save_ov_model=True)
    vocabulary.unlink()
    # Its products are too small to share out: more threads only wait for each other.
    with threadpool_limits(1, "blas"):
        write_network(checkpoint, folder / "openvino_model.xml")


if __name__ == "__main__":
    # A terminal sends Ctrl-C to both processes, and the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        _write(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
    except Exception as error:
        reason = (str(error).strip().splitlines() or [type(error).__name__])[-1]
        sys.stdout.buffer.write(reason.encode(errors="replace"))
        sys.exit(InputError.exit_status if isinstance(error, InputError) else 1)
