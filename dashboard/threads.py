"""One BLAS thread for each request. Extra ones spin against the browser and other students, and gain little."""

import os


def use_one_blas_thread() -> None:
    """Call this before NumPy is imported."""
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
