"""A converted model: a folder that an interruption or a full disk cannot leave half made."""

from __future__ import annotations

import shutil
from pathlib import Path

from filelock import FileLock
from rich.console import Console
from rich.progress import Progress
from threadpoolctl import threadpool_limits

from townsfolk.models.embedded import chat
from townsfolk.models.embedded.backend import OPENVINO
from townsfolk.models.embedded.convert.checkpoint import Checkpoint
from townsfolk.models.embedded.convert.gguf_file import write_gguf, write_vocabulary


def convert(checkpoint: Checkpoint, backend: str, target: Path) -> None:
    partial, lock = (target.with_name(f"{target.name}.{end}") for end in ("partial", "lock"))
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock), Progress(console=Console(stderr=True)) as bar:
        if target.exists():
            return
        checkpoint.find_weights(lambda: bar.advance(task))
        task = bar.add_task("Converting the model, once", total=len(checkpoint.tensors))
        try:
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            for name in chat.FILES:
                if (checkpoint.folder / name).is_file():
                    shutil.copyfile(checkpoint.folder / name, partial / name)
            if backend == OPENVINO:
                _write_for_openvino(checkpoint, partial)
            else:
                write_gguf(checkpoint, partial / "model.gguf")
            partial.replace(target)
        finally:
            shutil.rmtree(partial, ignore_errors=True)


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
