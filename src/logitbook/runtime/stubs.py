"""What stands in for something that only draws or displays, where nobody will see it."""

from collections.abc import Iterator
from typing import Any

import numpy as np


class Stub:
    """Anything can be done to it, and nothing happens."""

    __all__: list[str] = []

    def __getattr__(self, name: str) -> Stub:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> Stub:
        return self

    __getitem__ = __setitem__ = __enter__ = __call__

    def __exit__(self, *_: object) -> None:
        pass

    def __iter__(self) -> Iterator[Stub]:
        yield self

    def subplots(self, nrows: int = 1, ncols: int = 1, **_: object) -> tuple[Any, Any]:
        axes = np.empty((nrows, ncols), object)
        axes.fill(self)
        return self, axes.squeeze()[()]
