"""The keywords of each draw. Colours are sRGB, from 0 to 1. None stands for the default."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, TypedDict

Array: TypeAlias = Any
"""Anything with DLPack, `__cuda_array_interface__` or the buffer protocol."""
Colour: TypeAlias = Sequence[float]
ColourMap: TypeAlias = Literal[
    "viridis",
    "magma",
    "turbo",
    "coolwarm",
    "grey",
    "aurora",
    "ember",
    "glacier",
    "balance",
    "cycle",
]


class _Range(TypedDict, total=False):
    range: Sequence[float] | None
    nan_colour: Colour


class _Scale(_Range, total=False):
    colour_map: ColourMap
    legend: bool
    title: str
    unit: str


class _Grid(TypedDict, total=False):
    smooth: bool
    stretch: bool
    top_down: bool
    interactive: bool
    background: Colour


class _Colouring(_Scale, total=False):
    colours: Colour | Array
    values: Array


class ImageStyle(_Grid, _Range, total=False):
    layout: str | None
    columns: int | None


class FieldStyle(_Grid, _Scale, total=False):
    pass


class PointStyle(_Colouring, total=False):
    size: float
    in_pixels: bool
    light: Colour


class LineStyle(_Colouring, total=False):
    width: float
    joined: bool
    edges: Array


class ArrowStyle(_Colouring, total=False):
    width: float
    scale: float


class MeshStyle(_Colouring, total=False):
    normals: Array
    flat: bool
    wireframe: bool
    solid: bool
    wire_colour: Colour


class VolumeStyle(_Scale, total=False):
    colours: Colour | Array
    centre: Sequence[float]
    size: Sequence[float]
    density: float
    rows: int


class SplatStyle(TypedDict, total=False):
    rest: Array
    activated: bool
    degree: int
    scale: float
    antialiased: bool
