"""Fetch the uv that uv.lock names, for a Python that came without pip."""

import hashlib
import io
import platform
import sys
import tomllib
import urllib.request
import zipfile
from pathlib import Path


def fetch(target: Path) -> None:
    """Download this machine's uv, check its hash, and save it as the program `target`."""
    packages = tomllib.loads(Path("uv.lock").read_text(encoding="utf-8"))["package"]
    wheels = next(package for package in packages if package["name"] == "uv")["wheels"]
    # The musl build is static, so it runs on any Linux.
    system = "macosx" if sys.platform == "darwin" else "musllinux"
    ending = f"_{platform.machine()}.whl"
    wheel = next((w for w in wheels if system in w["url"] and w["url"].endswith(ending)), None)
    if wheel is None:
        sys.exit("There is no ready-made uv for this machine: install uv or pip, and try again.")
    with urllib.request.urlopen(wheel["url"], timeout=60) as response:
        data = response.read()
    if wheel["hash"] != f"sha256:{hashlib.sha256(data).hexdigest()}":
        sys.exit("The download of uv was damaged: try again.")
    archive = zipfile.ZipFile(io.BytesIO(data))
    program = next(name for name in archive.namelist() if name.endswith("/scripts/uv"))
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(archive.read(program))
    target.chmod(0o755)


if __name__ == "__main__":
    fetch(Path(sys.argv[1]))
