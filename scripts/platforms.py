"""Check that every locked dependency has a wheel on each platform, and list the runtimes there.

It needs `uv` on the PATH, and installs nothing.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
)
RUNTIMES = ("openvino-genai", "xllamacpp", "onnxruntime")
PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"

os.environ["MACOSX_DEPLOYMENT_TARGET"] = "14.0"
failed = False
for platform in PLATFORMS:
    for python in sys.argv[1:] or PYTHONS:
        if (platform, python) == ("aarch64-pc-windows-msvc", "3.11"):
            continue  # PyYAML, which the hub's client needs, has no wheel there.
        where = ["--python-platform", platform, "--python-version", python, "--no-python-downloads"]
        command = ["uv", "pip", "compile", str(PROJECT), "--only-binary", ":all:", *where]
        command += ["--constraint", str(PROJECT.with_name("requirements.lock"))]
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
        found = re.findall(rf"^(?:{'|'.join(RUNTIMES)})==\S+", ran.stdout, re.MULTILINE)
        failed |= bool(ran.returncode)
        print(platform, python, ran.stderr if ran.returncode else " ".join(found), flush=True)
sys.exit(failed)
