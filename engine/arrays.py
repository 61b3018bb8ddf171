"""Names for array types. Shapes are stated where the arrays are used."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Vector = NDArray[Any]
Matrix = NDArray[Any]
