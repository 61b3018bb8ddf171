"""How much a file may hold. Each limit is checked before the memory is spent."""

from ..errors import InputError

MAX_FILE_BYTES = 200 * 2**20
MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
MAX_PIXELS = 120_000_000
MAX_UNPACKED_BYTES = 500 * 2**20
# Empty cells cost memory but hardly any bytes in a file, so rows times columns has its own limit.
MAX_TEXT_CELLS = 200_000_000
MAX_SHEET_CELLS = 25_000_000
# Models square their columns, and pictures are drawn in float32, which ends near 1e38 and 1e-38.
LARGEST_SIZE, SMALLEST_SIZE = 1e35, 1e-35


def check_bytes(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"it is {size / 2**20:,.1f} MB, and the limit is {MAX_FILE_BYTES // 2**20} MB a file.")


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB. Save a part of it.")


def check_shape(rows: int = 0, columns: int = 0) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"it has more than the limit of {MAX_COLUMNS:,} columns. Keep those that you need.")
    if rows > MAX_ROWS:
        raise InputError(f"it has more than the limit of {MAX_ROWS:,} rows. Save a sample of them.")


def check_cells(rows: int, columns: int, most: int) -> None:
    if rows * columns > most:
        raise InputError(
            f"it spans {rows:,} rows by {columns:,} columns, empty ones included, and the limit is {most:,} cells. "
            "Delete what lies outside the table."
        )
