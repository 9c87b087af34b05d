"""`show`, and the one viewer that all its calls share."""

from __future__ import annotations

import atexit
import os
import sys
import threading
import time
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _core
from ._arrays import gpu_of, take
from ._errors import Error
from ._notebook import Cell
from ._output import Output, to_numpy
from ._shapes import guess_kind, prepare
from ._styles import Array

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


class _Call(NamedTuple):
    """A name's last."""

    keywords: object
    kind: str
    plan: _core.Plan


def _is_constant(value: object) -> bool:
    if type(value) is tuple:
        return all(map(_is_constant, value))
    return value is None or type(value) in (str, bool, int, float)


class _State:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.output = Output()
        self.device = "auto"
        self.live: _core.LiveView | None = None
        self.cell: Cell | None = None
        self.embeds = False
        self.calls: dict[str, _Call] = {}
        self.is_dismissed = False  # By the user, or by the program's exit.

    def open(self, data: Array) -> _core.LiveView | None:
        if self.cell and self.cell.is_over:
            # Each cell of a notebook starts with no views, and opens what Esc has closed.
            self.cell.end()
            self.cell = None
            self.calls.clear()
            if self.live and self.live.is_open():
                self.live.clear()
            else:
                close()
        if not self.live and not self.is_dismissed:
            gpu = gpu_of(data) if self.device in ("auto", "cuda") else None
            device = self.device if gpu is None else f"cuda:{gpu}"
            self.live = _core.LiveView(device, self.output.for_core())
            self.embeds = self.output.is_in_notebook()
        return None if self.is_dismissed else self.live

    def shown(self) -> _core.LiveView:
        if not self.live:
            raise Error(
                "there is no picture: nothing has been shown since the viewer was last closed"
            )
        return self.live


_state = _State()


def show(
    data: Array,
    name: str = "",
    *,
    kind: Literal["image", "field", "points", "lines", "arrows", "mesh", "volume"] | None = None,
    **style: Any,
) -> None:
    """Shows an array as it is now: in a notebook's cell, in a window, or else in a browser.

    Call it as often as you like. It copies the array where it lies, and a thread of its own draws
    the latest copy, 30 times a second at most. Each `name` has a view of its own.

    Unless `kind` says otherwise, (N, 2) and (N, 3) are points if N is above 4, (H, W) is an image
    if it holds bytes and else a field, and three or four axes are an image or a batch of them.
    `style` has the keywords of that method of `View`.
    """
    with _state.lock:
        live = _state.open(data)
        if not live:
            return
        array = take(data, "the data", live)
        keywords = (kind, *style.items()) if all(map(_is_constant, style.values())) else object()
        call = _state.calls.get(name)
        if not (call and call.keywords == keywords and call.plan.suits(array)):
            chosen = kind or guess_kind(array, style, call.kind if call else None)
            plan = _core.Plan(chosen, prepare(chosen, array, style, live), array)
            call = _state.calls[name] = _Call(keywords, chosen, plan)
        if not live.submit(str(name), call.plan, array):
            _state.is_dismissed = True
            print("baton: the view was closed; baton.close() lets it open again", file=sys.stderr)
        elif _state.embeds and not _state.cell:
            _state.cell = Cell(live)


def configure(
    title: str = "Baton",
    size: tuple[int, int] | None = None,
    *,
    headless: bool = False,
    serve: bool | int | None = None,
    host: str = "127.0.0.1",
    device: object = "auto",
) -> None:
    """Says how `show` opens its viewer, in the terms of `Viewer`. It closes any that is open."""
    output = Output(title, size, headless, serve, host)
    output.for_core()  # Refuses a mistake at once.
    with _state.lock:
        close()
        _state.output = output
        _state.device = str(device)


def is_open() -> bool:
    """False once the user has closed the viewer of `show`."""
    live = _state.live
    return not _state.is_dismissed and (not live or live.is_open())


def wait() -> None:
    """Keeps what `show` has shown on screen until the user closes it, as at the end of a script.

    Then it calls `close`. It does nothing if that is headless, or in a notebook.
    """
    if _state.output.headless or _state.embeds:
        return
    while _state.live and is_open():
        time.sleep(0.05)
    close()


def close() -> None:
    """Closes the viewer of `show`. The next call opens another."""
    with _state.lock:
        live, cell = _state.live, _state.cell
        _state.live = _state.cell = None
        _state.is_dismissed = False
        _state.calls.clear()
        if cell and not _core.is_forked_child():
            cell.end()
        if live:
            live.close()


def address() -> str | None:
    """Where a browser finds the viewer of `show`, with the token, if it is served."""
    live = _state.live
    return (live.address() or None) if live else None


def pixels() -> NDArray[numpy.uint8]:
    """The picture of the last calls of `show`, as (H, W, 3) bytes with row 0 at the top."""
    return to_numpy(_state.shown().picture())


def save(path: str | os.PathLike[str]) -> None:
    """Saves the picture of the last calls of `show`. The name must end in .png."""
    _state.shown().save(path)


@atexit.register
def _close_for_good() -> None:
    with _state.lock:
        close()
        _state.is_dismissed = True


# Another thread may have held it.
os.register_at_fork(after_in_child=lambda: setattr(_state, "lock", threading.RLock()))
