"""Make .venv and install a requirements file into it, unless that was done already. Usage: prepare.py FILE

Any Python 3 can run this. It looks for one that mlscope's libraries have wheels for.
"""

import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def versions(system: str, machine: str) -> "list[str]":
    """Newest first. Numba's last wheels for Intel Macs are for 3.13."""
    return ["3.14", "3.13", "3.12", "3.11"][(system, machine) == ("darwin", "x86_64") :]


def suits(*python: str) -> bool:
    """Each Python is asked itself: an Apple-silicon Mac may have one built for Intel."""
    question = "import platform, sys; print('%d.%d' % sys.version_info[:2], sys.platform, platform.machine())"
    try:
        version, system, machine = (
            subprocess.run([*python, "-c", question], capture_output=True).stdout.decode().split()
        )
    except (OSError, ValueError):
        return False
    return version in versions(system, machine)


def find_python() -> "list[str]":
    wanted = versions(sys.platform, platform.machine())
    named = [["py", f"-{version}"] if os.name == "nt" else [f"python{version}"] for version in wanted]
    for python in [[os.environ.get("PYTHON", sys.executable)], *named, ["python"]]:
        if suits(*python):
            return python
    sys.exit(
        f"mlscope needs Python {wanted[-1]} to {wanted[0]}, and none is on PATH. Install one, or let uv fetch it:\n"
        "    uv tool install --python 3.13 ."
    )


def prepare(requirements: str) -> None:
    if not suits(str(PYTHON)):
        subprocess.run([*find_python(), "-m", "venv", "--clear", str(VENV)], check=True)
    if not any(PYTHON.parent.glob("pip*")):
        subprocess.run([str(PYTHON), "-m", "ensurepip", "--default-pip"], check=True)
    lists = [ROOT / "pyproject.toml", *sorted(ROOT.glob("requirements*.txt"))]
    wanted = hashlib.sha256(b"".join(file.read_bytes() for file in lists)).hexdigest()
    stamp = VENV / f"installed-{requirements}"
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing {requirements} into .venv. This takes a minute, once.", file=sys.stderr)
        install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", requirements]
        subprocess.run(install, cwd=ROOT, check=True)
        stamp.write_text(wanted)


if __name__ == "__main__":
    try:
        prepare(sys.argv[1])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)  # the command has said why
