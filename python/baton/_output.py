"""Where pictures go: the choice that `Viewer` and `show` share, and the way out to NumPy."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

from . import _core, _notebook

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


def _is_size(size: object) -> bool:
    sides = list(size) if isinstance(size, Iterable) else []
    return len(sides) == 2 and all(isinstance(n, Integral) and 1 <= int(n) <= 16384 for n in sides)


class Output(NamedTuple):
    title: str = "Baton"
    size: tuple[int, int] | None = None
    headless: bool = False
    serve: bool | int | None = None
    host: str = "127.0.0.1"

    def is_in_notebook(self) -> bool:
        return not self.headless and self.serve is not False and _notebook.shell() is not None

    def for_core(self) -> _core.ViewerOptions:
        embeds = self.is_in_notebook()
        if self.size is not None and not _is_size(self.size):
            raise ValueError(
                f"size is (width, height), as integers from 1 to 16384, not {self.size}"
            )
        if not isinstance(self.serve, int | None) or not 0 <= (self.serve or 0) < 65536:
            raise ValueError(f"serve is True, False or a port's number, not {self.serve!r}")
        serves = not self.headless if self.serve is None else self.serve is not False
        port = 0 if self.serve is None or self.serve is True else self.serve
        return _core.ViewerOptions(
            title=str(self.title),
            size=self.size,
            headless=self.headless,
            port=port if serves else None,
            host=self.host,
            prefers_window=self.serve is None and not embeds,
            announce=not embeds,
        )


def to_numpy(picture: tuple[bytes, int, int]) -> NDArray[numpy.uint8]:
    import numpy  # Nothing else needs it.

    data, width, height = picture
    return numpy.frombuffer(data, numpy.uint8).reshape(height, width, 4)[::-1, :, :3].copy()
