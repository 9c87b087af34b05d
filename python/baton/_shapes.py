"""What the axes of each draw's arrays mean. C++ names them z, y, x, and c for the channels."""

from __future__ import annotations

import functools
import math
from typing import Any, NamedTuple

from . import _core
from ._arrays import Reader, take

_CHANNELS = (1, 3, 4)
_AXIS_LETTERS = str.maketrans("NHWC", "zyxc")


class _Shapes(NamedTuple):
    """The axes for each rank, the sizes that c may have, and both in words."""

    axes: tuple[str, ...]
    channels: tuple[int, ...]
    text: str


_POSITIONS = _Shapes(("xc", "yxc", "zyxc"), (2, 3, 4), "(..., 2) or (..., 3)")
_COLOURS = _Shapes(
    ("xc", "yxc", "zyxc"),
    (3, 4),
    "(..., 3) or (..., 4). One colour is a tuple, and scalars go in `values`",
)
_VALUES = _Shapes(("x", "yx", "zyx"), (), "one number for each element, as in (N,)")
_HARMONICS = _Shapes(("yc", "yxc"), (3,), "(N, 3) or (N, K, 3)")
_COLOURED = {"colours": _COLOURS, "values": _VALUES}

# A draw's main array comes first. An image's shapes have rules of their own.
_ARRAYS: dict[str, dict[str, _Shapes | None]] = {
    "image": {"pixels": None},
    "field": {"values": _Shapes(("yx", "yxc", "cyx"), (1,), "(H, W)")},
    "points": {"positions": _POSITIONS, **_COLOURED},
    "lines": {
        "positions": _POSITIONS,
        "edges": _Shapes(("x", "xc"), (2,), "(N, 2)"),
        **_COLOURED,
    },
    "arrows": {"origins": _POSITIONS, "vectors": _POSITIONS, **_COLOURED},
    "mesh": {
        "positions": _POSITIONS,
        "triangles": _Shapes(("x", "xc"), (3,), "(N, 3)"),
        "normals": _POSITIONS,
        **_COLOURED,
    },
    "volume": {
        "values": _Shapes(("zyx",), (), "(D, H, W)"),
        "colours": _Shapes(("zyx", "zyxc"), (3, 4), "(D, H, W) or (D, H, W, 3)"),
    },
    "splats": {
        "positions": _Shapes(("xc",), (3,), "(N, 3)"),
        "rotations": _Shapes(("xc",), (4,), "(N, 4)"),
        "scales": _Shapes(("xc",), (3,), "(N, 3)"),
        "opacities": _Shapes(("x", "xc"), (1,), "(N,) or (N, 1)"),
        "harmonics": _HARMONICS,
        "rest": _HARMONICS,
    },
}
_REQUIRED = ("vectors", "triangles", "rotations", "scales", "opacities", "harmonics")
_OF_POINTS = {"values", "colours", "size", "in_pixels", "light"}


def guess_kind(array: _core.Array, arguments: dict[str, Any], last: str | None) -> str:
    """The draw that `show` makes when it is not told. `last` is that of the name's last call."""
    shape = array.shape
    if arguments.get("layout") is not None:
        return "image"
    if len(shape) == 2 and shape[1] in (2, 3):
        is_matrix = array.is_bytes or 1 <= shape[0] <= 4
        if not is_matrix or last == "points" or not _OF_POINTS.isdisjoint(arguments):
            return "points"
    if "colour_map" in arguments or (len(shape) == 2 and not array.is_bytes):
        return "field"
    if len(shape) in (2, 3, 4):
        return "image"
    raise ValueError(
        f"cannot show shape {shape}; give an image or a batch of them, a field as (H, W), or "
        "points as (N, 2) or (N, 3)"
    )


def prepare(kind: str, data: Any, arguments: dict[str, Any], reader: Reader) -> dict[str, Any]:
    """Turns the arrays among a draw's arguments into those of C++, in place."""
    if kind not in _ARRAYS:
        raise ValueError(f"kind is one of {', '.join(_ARRAYS)}, not {kind!r}")
    main = next(iter(_ARRAYS[kind]))
    if main in arguments:
        raise TypeError(f"{kind} was given {main} twice")
    arguments[main] = data
    for name, shapes in _ARRAYS[kind].items():
        value = arguments.get(name)
        if value is None and name in _REQUIRED:
            raise TypeError(f"{kind} needs {name}=")
        if value is None and name != main:
            continue
        if name == "colours" and isinstance(value, tuple | list):
            continue
        array = value if isinstance(value, _core.Array) else take(value, name, reader)
        if shapes:
            axes = _axes(name, array.shape, shapes)
        else:
            layout, columns = arguments.pop("layout", None), arguments.get("columns")
            axes, arguments["columns"] = _image_axes(array.shape, layout, columns)
        array.name_axes(axes)
        arguments[name] = array
    return arguments


def _axes(name: str, shape: tuple[int, ...], shapes: _Shapes) -> str:
    for axes in shapes.axes:
        if len(axes) == len(shape) and (
            "c" not in axes or shape[axes.index("c")] in shapes.channels
        ):
            return axes
    raise ValueError(f"the shape of {name} is {shape}; it must be {shapes.text}")


@functools.lru_cache
def _image_axes(shape: tuple[int, ...], layout: str | None, columns: int | None) -> tuple[str, int]:
    """The axes, and the columns of a batch or else 0."""
    layout = str(layout or _guess_layout(shape)).upper()
    if sorted(layout) not in map(sorted, ("HW", "HWC", "NHW", "NHWC")):
        raise ValueError(f"layout is HW, HWC, CHW, NHW, NHWC or NCHW, not {layout}")
    sizes = dict(zip(layout, shape, strict=False))
    if len(layout) != len(shape) or sizes.get("C", 1) not in _CHANNELS:
        raise ValueError(f"shape {shape} is not {layout}, with 1, 3 or 4 channels")
    if 0 in shape:
        raise ValueError(f"shape {shape} has no pixels")
    if columns is not None and columns < 1:
        raise ValueError(f"columns must be 1 or more, not {columns}")
    count = sizes.get("N", 1)
    columns = columns or math.ceil(math.sqrt(count))
    return layout.translate(_AXIS_LETTERS), columns if count > 1 else 0


def _guess_layout(shape: tuple[int, ...]) -> str:
    if len(shape) == 2:
        return "HW"
    if len(shape) in (3, 4):
        batch = "N" * (len(shape) - 3)
        if shape[-1] in _CHANNELS:
            return batch + "HWC"
        if shape[-3] in _CHANNELS:
            return batch + "CHW"
    others = '. A stack of grey images takes layout="NHW", or is drawn as a volume'
    raise ValueError(
        f"shape {shape} is no image; give HW, HWC, CHW, NHWC or NCHW, with 1, 3 or 4 channels"
        + (others if len(shape) == 3 else "")
    )
