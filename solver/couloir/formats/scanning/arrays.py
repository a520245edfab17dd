"""The arrays that the modules of this folder hand each other."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's annotations keep no element type, so these names only tell the reader what to expect.
Pixels = NDArray[Any]  # rows, columns, then blue, green and red from 0 to 255
Floats = NDArray[Any]
Indexes = NDArray[Any]
Mask = NDArray[Any]
