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

os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
for tool, *words in [*map(str.split, CHECKS), ["pytest", "-n", "auto", "--maxprocesses", "4", *sys.argv[1:]]]:
    if status := subprocess.call([shutil.which(tool) or tool, *words]):  # on Windows, npm may be a .cmd file
        sys.exit(status)
