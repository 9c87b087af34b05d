"""Takes arrays from any library, without importing one."""

from __future__ import annotations

import sys
from typing import Any, Protocol

from . import _core
from ._errors import Error

_DLPACK_GPUS = (2, 13)  # CUDA's own memory, and managed memory.
_DEFAULT_STREAM = 1


class Reader(Protocol):
    def stream_for(self, gpu: int, /) -> int: ...


def gpu_of(value: Any) -> int | None:
    """The index of the CUDA device that holds it, if it says so."""
    try:
        kind, index = value.__dlpack_device__()
    except Exception:  # `take` tells what is wrong with it.
        return None
    return int(index) if kind in _DLPACK_GPUS else None


def take(value: Any, name: str, reader: Reader) -> _core.Array:
    """Describes `value` to C++, and keeps it alive. `name` is for messages."""
    try:
        return _take(value, reader)
    except Error:
        raise
    except (BufferError, KeyError, RuntimeError, TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"cannot read {name}, of class {type(value).__name__}: {error}") from None


def _take(value: Any, reader: Reader) -> _core.Array:
    if getattr(value, "requires_grad", False) is True:
        value = value.detach()
    torch = sys.modules.get("torch")
    if isinstance(value, getattr(torch, "Tensor", ())):
        return _from_torch(torch, value)
    if (gpu := gpu_of(value)) is not None:
        return _from_dlpack(value, stream=reader.stream_for(gpu))
    if interface := getattr(value, "__cuda_array_interface__", None):
        return _from_cuda_interface(interface)

    # NumPy's DLPack refuses read-only and byte-swapped arrays, so the buffer comes first.
    try:
        buffer = memoryview(value)
    except (BufferError, TypeError, ValueError) as error:
        if hasattr(value, "__dlpack__"):
            return _from_dlpack(value)
        if not isinstance(error, TypeError):
            raise
        raise TypeError(
            "it is no array. Give one with DLPack, __cuda_array_interface__ or the buffer "
            "protocol, such as numpy.asarray makes"
        ) from None
    return _core.from_buffer(buffer)


def _from_torch(torch: Any, tensor: Any) -> _core.Array:
    """PyTorch tells its stream, so that can be held back, and the host need not wait."""
    try:
        capsule = torch.to_dlpack(tensor.resolve_neg() if tensor.is_neg() else tensor)
    except (BufferError, RuntimeError):
        if tensor.layout is not torch.strided:
            raise TypeError(f"its layout is {tensor.layout}; call to_dense()") from None
        raise
    if not tensor.is_cuda:
        return _core.from_capsule(capsule, None)
    stream = torch.cuda.current_stream(tensor.get_device())
    tensor.record_stream(stream)  # Once freed, it may go to the stream that allocated it.
    return _core.from_capsule(capsule, stream.cuda_stream or _DEFAULT_STREAM)


def _from_dlpack(value: Any, **stream: int) -> _core.Array:
    try:
        capsule = value.__dlpack__(max_version=(1, 0), **stream)
    except TypeError:
        capsule = value.__dlpack__(**stream)
    return _core.from_capsule(capsule, None)


def _from_cuda_interface(interface: dict[str, Any]) -> _core.Array:
    if interface.get("mask") is not None:
        raise ValueError("it has a mask; fill the masked elements with NaN")
    return _core.from_cuda_address(
        interface["data"][0] or 0,
        interface["typestr"],
        interface["shape"],
        interface.get("strides") or (),
        interface.get("stream") or _DEFAULT_STREAM,
    )
