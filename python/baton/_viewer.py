"""A window for a loop of your own."""

from __future__ import annotations

import atexit
import numbers
import weakref
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, overload

from . import _core
from ._notebook import Cell
from ._output import Output, to_numpy
from ._view import Member, Struct, View

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


class Look(Struct):
    """How points, lines, meshes and volumes become a picture. Images and fields are left alone."""

    __slots__ = ()

    background = Member[Sequence[float]]()
    """In linear light."""
    exposure = Member[float]()
    bloom = Member[float]()
    """The share of all light that spreads into a glow, from 0 to 1."""
    smooth_edges = Member[bool]()


class Viewer(View):
    """Make any draws, and then call `show`. It draws on the thread that calls it.

    It appears in the cell of a notebook, or else in a window, or with no display in a browser.
    `serve` is True or a port for a browser in any case, on the address `host`, and False for none.
    If `headless`, it draws only for `save`, `pixels` and `record`.

    `device` is "cpu", "cuda" or "cuda:N". By default it is the current GPU, if there is one.
    """

    __slots__ = ("__weakref__", "_cell", "_is_closed")

    def __init__(
        self,
        title: str = "Baton",
        size: tuple[int, int] | None = None,
        *,
        headless: bool = False,
        serve: bool | int | None = None,
        host: str = "127.0.0.1",
        device: object = "auto",
    ) -> None:
        output = Output(title, size, headless, serve, host)
        super().__init__(_core.View(str(device), output.for_core()))
        self._is_closed = False
        self._cell = Cell(self._view) if output.is_in_notebook() else None
        _viewers.add(self)

    def __enter__(self) -> Viewer:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Finishes any recording, and frees everything. It may be called again."""
        if self._is_closed:
            return
        self._is_closed = True
        try:
            if not _core.is_forked_child():
                if self._cell:
                    self._cell.end()
                self._view.finish_recording()
        finally:
            self._view.close()

    @property
    def is_open(self) -> bool:
        """False once it is closed, or the user has pressed Esc; in a browser, Esc twice."""
        return not self._is_closed and self._view.is_open()

    @property
    def address(self) -> str | None:
        """Where a browser finds it, with the token, if it is served."""
        return self._view.address() or None

    @property
    def device(self) -> str:
        """Either "cpu" or "cuda:N"."""
        return self._view.device()

    @property
    def look(self) -> Look:
        """Its background, exposure and bloom, which you may set."""
        return Look(self._view.look)

    def show(self) -> None:
        """Ends the frame. In a window it waits for vsync; for browsers it never waits."""
        self._view.show()

    @overload
    def slider(self, name: str, initial: int, low: int, high: int) -> int: ...
    @overload
    def slider(self, name: str, initial: float, low: float, high: float) -> float: ...
    def slider(self, name: str, initial: float, low: float, high: float) -> float:
        """Puts a slider in this frame, and gives its value: an integer, if all three are."""
        if not all(isinstance(number, numbers.Integral) for number in (initial, low, high)):
            return self._view.slider(name, initial, low, high)
        if max(abs(initial), abs(low), abs(high)) >= 2**30:
            raise ValueError("a slider of integers stays below 2**30; give it floats")
        return self._view.integer_slider(name, int(initial), int(low), int(high))

    def toggle(self, name: str, initial: bool = False) -> bool:
        """Puts a switch in this frame, and gives its state."""
        return self._view.toggle(name, initial)

    def button(self, name: str) -> bool:
        """Puts a button in this frame. True once for each click."""
        return self._view.button(name)

    def show_timings(self, shown: bool = True) -> None:
        """Adds the time of each stage to the overlay, and turns that on."""
        self._view.show_timings(shown)

    @property
    def overlay(self) -> bool:
        """Whether controls and timings are drawn. It starts off if headless. Tab switches it."""
        return self._view.overlay(None)

    @overlay.setter
    def overlay(self, shown: bool) -> None:
        self._view.overlay(shown)

    def pressed(self, key: str) -> bool:
        """Whether a key or a shortcut, such as "a", "space" or "ctrl+z", has just gone down."""
        return self._view.input().pressed(key)

    def held(self, key: str) -> bool:
        """Whether the key is down."""
        return self._view.input().held(key)

    def released(self, key: str) -> bool:
        """Whether the key has just come up."""
        return self._view.input().released(key)

    @property
    def keys(self) -> list[str]:
        """Each key or shortcut that was pressed since the last frame."""
        return self._view.input().keys

    @property
    def text(self) -> str:
        """What was typed since the last frame."""
        return self._view.input().text

    @property
    def dropped_files(self) -> list[Path]:
        """The files that were dropped on it since the last frame."""
        return self._view.input().dropped_files

    def capture_cursor(self, captured: bool = True) -> None:
        """Hides the cursor and keeps it in the window. Esc frees it until the next click."""
        self._view.capture_cursor(captured)

    def pixels(self) -> NDArray[numpy.uint8]:
        """The last frame, as (H, W, 3) bytes with row 0 at the top."""
        return to_numpy(self._view.picture())

    def save(self, path: str | PathLike[str]) -> None:
        """Saves the last frame. The name must end in .png."""
        self._view.save(path)

    def record(self, path: str | PathLike[str]) -> None:
        """Writes each frame from now on to a video, as 1/60 s. It needs the program ffmpeg."""
        self._view.record(path)

    def finish_recording(self) -> None:
        """Completes the video. So does `close`."""
        self._view.finish_recording()


_viewers: weakref.WeakSet[Viewer] = weakref.WeakSet()


@atexit.register
def _close_all() -> None:
    """Later, the drivers may be gone."""
    for viewer in list(_viewers):
        viewer.close()
