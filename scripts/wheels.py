"""Check that the pins satisfy pyproject.toml and all have wheels, on each system and Python that the README names."""

import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

from prepare import ROOT, versions

SYSTEMS = {
    "x86_64-pc-windows-msvc": ("win32", "AMD64"),
    "aarch64-apple-darwin": ("darwin", "arm64"),
    "x86_64-apple-darwin": ("darwin", "x86_64"),
    "x86_64-manylinux_2_28": ("linux", "x86_64"),
}


def fault(target: str, version: str) -> str:
    pins = [line for line in (ROOT / "requirements.txt").read_text("utf-8").splitlines() if not line.startswith("-e")]
    ranges = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--only-binary", ":all:"]
    command += ["--python-platform", target, "--python-version", version, "--python", sys.executable]
    run = subprocess.run(command, input="\n".join(pins + ranges), capture_output=True, text=True)
    return f"Python {version} on {target}:\n{run.stderr}\n" if run.returncode else ""


if __name__ == "__main__":
    cases = [(target, version) for target, system in SYSTEMS.items() for version in versions(*system)]
    with ThreadPoolExecutor(4) as pool:
        if faults := "".join(pool.map(lambda case: fault(*case), cases)):
            sys.exit(faults)
    print(f"The requirements resolve to wheels for all {len(cases)} pairs of system and Python.")
