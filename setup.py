"""The one build step that pyproject.toml cannot state."""

import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildAfresh(build_py):
    """`pip install .` leaves its copies in build/. Without this, the next install would bring deleted files back."""

    def run(self) -> None:
        shutil.rmtree(Path(self.build_lib, "mlscope"), ignore_errors=True)
        super().run()
        Path(self.build_lib, "mlscope", "setup.py").unlink(missing_ok=True)  # it only happens to lie in the package


if __name__ == "__main__":
    setup(cmdclass={"build_py": BuildAfresh})
