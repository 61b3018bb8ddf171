"""Every check, in order, for scripts/test on any system. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys

CHECKS = [
    "npm install --silent --no-audit --no-fund",
    "ruff check",
    "ruff format --check",
    "pyright",
    "npm run --silent check",
    "lint-imports",
    "python scripts/wheels.py",
]
TESTS = "pytest -n auto --maxprocesses 4 --dist worksteal"  # else one worker is left with all the browser's tests

os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
for tool, *words in [*map(str.split, CHECKS), [*TESTS.split(), *sys.argv[1:]]]:
    if status := subprocess.call([shutil.which(tool) or tool, *words]):  # on Windows, npm may be a .cmd file
        sys.exit(status)
