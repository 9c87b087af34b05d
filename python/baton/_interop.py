"""Lends the buffers and textures of your own GL context to array libraries."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NoReturn, SupportsIndex, TypeAlias

from . import _core

Access: TypeAlias = Literal["read", "write", "read_write"]


def _gl_name(name: object) -> int:
    if not isinstance(name, SupportsIndex) or not 0 < operator.index(name) < 2**32:
        raise TypeError(
            f"give the object's GL name, such as moderngl's .glo or pyglet's .id, not {name!r}"
        )
    return operator.index(name)


class MappedArray:
    """A buffer or a texture, within a `with` block.

    Give it to `torch.from_dlpack`, `cupy.asarray` or, on the CPU, `numpy.asarray`. After the block
    that raises `Error`. An array that was made within it keeps its memory alive, so it stays safe
    to touch; but it need not show what GL has, and what you write to it may or may not reach GL.
    """

    def __init__(self, block: _core.Block, index: int, shared: Shared) -> None:
        self._block, self._index, self._gpu = block, index, shared._interop._sharing.gpu
        self._type = shared._borrowed.type
        self.shape = shared.shape

    def __dlpack_device__(self) -> tuple[int, int]:
        return (1, 0) if self._gpu is None else (2, self._gpu)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        if copy or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("a mapped array is lent where it lies; copy the result instead")
        versioned = max_version is not None and max_version[0] >= 1
        return self._block.capsule(self._index, stream not in (None, 1), versioned)

    def _interface(self, exists: bool) -> dict[str, Any]:
        if not exists:
            raise AttributeError("the array is on another kind of device")
        address = self._block.address(self._index)
        return {"version": 3, "shape": self.shape, "typestr": self._type, "data": (address, False)}

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        return self._interface(self._gpu is not None)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        return self._interface(self._gpu is None)

    def __array__(self, dtype: object = None, copy: object = None) -> NoReturn:
        # NumPy comes here only if there is no interface.
        raise TypeError('the array is on the GPU; for NumPy, use baton.Interop(device="cpu")')


class Shared:
    """A buffer or a texture that `Interop` has borrowed. GL still owns it."""

    def __init__(self, interop: Interop, borrowed: _core.Borrowed) -> None:
        self._interop, self._borrowed = interop, borrowed

    @property
    def shape(self) -> tuple[int, ...]:
        """A texture's is (H, W, C), with no C for one channel, and with any layers in front."""
        return self._borrowed.shape

    @property
    def route(self) -> str:
        """Either "map", where the data stays on the GPU, or "copy"."""
        return self._borrowed.route()

    @contextmanager
    def map(self) -> Iterator[MappedArray]:
        """Lends it for a `with` block, during which GL must not use it."""
        with self._interop.map(self) as (array,):
            yield array


class Interop:
    """Shares objects of the current GL context, which must be of OpenGL 4.5 or later.

    `device` is "cpu", "cuda" or "cuda:N", and by default the GPU that GL runs on. Where CUDA cannot
    map an object, it is copied, after one notice; a `route` of "map" or "copy" never falls back.
    """

    def __init__(
        self, *, device: object = "auto", route: Literal["auto", "map", "copy"] = "auto"
    ) -> None:
        self._sharing = _core.Sharing(str(device), route)

    @property
    def device(self) -> str:
        """Where its arrays lie: either "cpu" or "cuda:N"."""
        return "cpu" if self._sharing.gpu is None else f"cuda:{self._sharing.gpu}"

    def borrow_buffer(
        self,
        name: int,
        shape: int | Sequence[int] = -1,
        dtype: object = "float32",
        *,
        offset: int = 0,
        access: Access = "read_write",
    ) -> Shared:
        """Borrows a buffer by its GL name, from `offset` bytes on. One side of `shape` may be -1.

        With an `access` of "write", each block must write all of it.
        """
        text = getattr(dtype, "__name__", str(dtype)).removeprefix("torch.")
        if not (match := re.fullmatch(r"(float|int|uint)(8|16|32|64)", text)):
            raise TypeError(f"dtype is a type such as float32, int16 or uint8, not {text}")
        number_type = f"<{match[1][0]}{int(match[2]) // 8}"
        sides = [shape] if isinstance(shape, int) else shape
        return Shared(
            self, self._sharing.buffer(access, _gl_name(name), number_type, sides, offset)
        )

    def borrow_texture(self, name: int, *, access: Access = "read_write") -> Shared:
        """Borrows the first level of a texture of 1, 2 or 4 channels. Row 0 is GL's first."""
        return Shared(self, self._sharing.texture(access, _gl_name(name)))

    @contextmanager
    def map(self, first: Shared, *others: Shared) -> Iterator[tuple[MappedArray, ...]]:
        """Lends several objects for one `with` block, which is quicker than one by one."""
        objects = (first, *others)
        block = _core.Block([shared._borrowed for shared in objects])
        try:
            yield tuple(MappedArray(block, index, shared) for index, shared in enumerate(objects))
        finally:
            block.end()
