"""The draws, the camera and the pointer that a viewer and each part of it have."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar, cast

from . import _core, _styles
from ._shapes import prepare
from ._styles import Array

if TYPE_CHECKING:
    from typing_extensions import Unpack

_T = TypeVar("_T")
Point: TypeAlias = tuple[float, float]


class Struct:
    """Stands for a struct in C++. `update` makes any changes, and gives all its members."""

    __slots__ = ("_update",)

    def __init__(self, update: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        self._update = update

    def __repr__(self) -> str:
        members = ", ".join(f"{name}={value!r}" for name, value in self._update({}).items())
        return f"{type(self).__name__}({members})"


class Member(Generic[_T]):
    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, struct: Struct | None, owner: type | None = None) -> _T:
        return cast("_T", self if struct is None else struct._update({})[self._name])

    def __set__(self, struct: Struct, value: _T) -> None:
        struct._update({self._name: value})


class Camera(Struct):
    """Looks at `target` from `distance`. The mouse moves it. Angles are in radians.

    It starts out framing the first data, unless one of those two has been set.
    """

    __slots__ = ("_look_at",)

    mode = Member[Literal["orbit", "fly", "flat"]]()
    up = Member[Literal["x", "y", "z", "-x", "-y", "-z"]]()
    target = Member[Sequence[float]]()
    distance = Member[float]()
    yaw = Member[float]()
    pitch = Member[float]()
    field_of_view = Member[float]()
    speed = Member[float]()
    """Of flight, in `distance`s a second."""
    turns = Member[bool]()
    """False leaves the left button to your program."""

    def __init__(self, view: _core.View) -> None:
        super().__init__(view.camera)
        self._look_at = view.look_at

    def look_at(self, eye: Sequence[float], point: Sequence[float]) -> None:
        """Stands at `eye`, and faces `point`."""
        self._look_at([*map(float, eye)], [*map(float, point)])


class Mouse(NamedTuple):
    """The pointer in this frame. Places are in pixels, from the view's top left corner."""

    position: Point
    motion: Point
    wheel: float
    hovering: bool
    left: bool
    middle: bool
    right: bool
    pressed: tuple[str, ...]
    """The buttons that went down, of "left", "middle" and "right"."""
    released: tuple[str, ...]
    clicks: tuple[Point, ...]
    """Where the left button came up, other than at the end of a drag."""


class Placement:
    """Where an image or a field was drawn."""

    __slots__ = ("_grid",)

    def __init__(self, grid: _core.Placement) -> None:
        self._grid = grid

    def cell_at(self, position: Point) -> tuple[int, int] | None:
        """The row and the column under a place in the view, such as `mouse.position`."""
        return self._grid.cell_at(position)


class View:
    """A rectangle of a viewer, with its own camera.

    Each draw shows its arrays as they are at the call. Those that take `values` colour them by
    `colour_map` over `range`, which by default runs from the least to the greatest; the `legend`
    has a `title` and a `unit`. In their place, `colours` is one RGB or RGBA tuple, or an array.
    """

    __slots__ = ("_view",)

    def __init__(self, view: _core.View) -> None:
        self._view = view

    def _draw(self, kind: str, data: Array, arguments: Mapping[str, Any]) -> Any:
        return self._view.draw(kind, prepare(kind, data, dict(arguments), self._view))

    def image(self, pixels: Array, **style: Unpack[_styles.ImageStyle]) -> Placement:
        """Draws HW, HWC or CHW with 1, 3 or 4 channels, or a batch of those in `columns`.

        Row 0 is the top. Floats run from 0 to 1 and bytes from 0 to 255, unless `range` says
        otherwise. Where both ends could be the channels, the last is; `layout="CHW"` overrides it.
        """
        return Placement(self._draw("image", pixels, style))

    def field(self, values: Array, **style: Unpack[_styles.FieldStyle]) -> Placement:
        """Draws (H, W) numbers through a colour map. Row 0 is the top, if `top_down`."""
        return Placement(self._draw("field", values, style))

    def points(self, positions: Array, **style: Unpack[_styles.PointStyle]) -> None:
        """Draws (N, 2) or (N, 3) points.

        `size` is the diameter, in the scene's units or `in_pixels`. `light` is a colour in linear
        light, which may exceed 1 and glow.
        """
        self._draw("points", positions, style)

    def lines(self, positions: Array, **style: Unpack[_styles.LineStyle]) -> None:
        """Draws a line for each pair of positions, or for each pair of indices in `edges`.

        If `joined`, (N, 3) is one polyline and (L, N, 3) is L of them. `width` is in pixels.
        """
        self._draw("lines", positions, style)

    def arrows(self, origins: Array, vectors: Array, **style: Unpack[_styles.ArrowStyle]) -> None:
        """Draws an arrow from each origin, of its vector times `scale`."""
        self._draw("arrows", origins, {"vectors": vectors, **style})

    def mesh(self, positions: Array, triangles: Array, **style: Unpack[_styles.MeshStyle]) -> None:
        """Draws (T, 3) triangles of indices. Colours are for each vertex, or each triangle."""
        self._draw("mesh", positions, {"triangles": triangles, **style})

    def volume(self, values: Array, **style: Unpack[_styles.VolumeStyle]) -> None:
        """Draws (D, H, W) numbers as a cloud, from clear to opaque over `range`."""
        self._draw("volume", values, style)

    def splats(
        self,
        positions: Array,
        rotations: Array,
        scales: Array,
        opacities: Array,
        harmonics: Array,
        **style: Unpack[_styles.SplatStyle],
    ) -> None:
        """Draws 3D Gaussians from a trainer's own parameters.

        `rotations` are w, x, y, z. `scales` are logarithms and `opacities` logits, unless
        `activated`. `harmonics` is (N, K, 3), with any later terms in `rest`: 1, 4, 9 or 16 in all.
        """
        arrays = {"rotations": rotations, "scales": scales, "opacities": opacities}
        self._draw("splats", positions, {**arrays, "harmonics": harmonics, **style})

    def caption(self, text: str) -> None:
        """Draws one line of text in the top left corner."""
        self._view.caption(str(text))

    def split(self, columns: int, rows: int = 1) -> list[View]:
        """Equal parts, in reading order. They stay valid from frame to frame."""
        count = max(columns * rows, 1)  # C++ refuses a bad number.
        return [View(self._view.cell(columns, rows, index)) for index in range(count)]

    def view(self, name: str, region: tuple[float, float, float, float]) -> View:
        """A part, whose name keeps its camera. `region` is left, top, width, height in 0 to 1."""
        return View(self._view.part(name, region))

    def on(self, placement: Placement) -> View:
        """A view that draws on that image or field, with x in columns and y in rows."""
        return View(self._view.on(placement._grid))

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height, in pixels."""
        return self._view.size()

    @property
    def camera(self) -> Camera:
        """Its camera, whose members you may set."""
        return Camera(self._view)

    @property
    def mouse(self) -> Mouse:
        """A drag belongs to the view in which it began."""
        return Mouse(**self._view.mouse())

    def point_under_mouse(self, anchor: Sequence[float] = (0, 0, 0)) -> tuple[float, float, float]:
        """Where the pointer is, on the plane through `anchor` that faces the camera."""
        return self._view.point_under_mouse(anchor)
