"""`Viewer`: its draws, views, input and files."""

import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import baton
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import Browser, Library, eventually, noise

CORNERS = np.array([[-1, -1, 0], [1, -1, 0], [0, 1, 0]], "f4")
RED = (1, 0, 0)


@pytest.fixture
def viewer() -> Iterator[baton.Viewer]:
    with baton.Viewer(size=(64, 48), headless=True) as opened:
        yield opened


def red_share(viewer: baton.Viewer) -> float:
    viewer.show()
    pixels = viewer.pixels().astype(int)
    return float(np.mean(pixels[..., 0] > pixels[..., 1:].max(-1) + 40))


@pytest.mark.parametrize("kind", ["points", "lines", "arrows", "mesh", "volume"])
def test_each_draw_takes_a_colour_or_an_array_of_them(library: Library, kind: str) -> None:
    corners = library.array(CORNERS)
    draws: dict[str, tuple[list[Any], dict[str, Any]]] = {
        "points": ([corners], {"size": 9, "in_pixels": True}),
        "lines": ([corners], {"edges": library.array([[0, 1], [1, 2]]), "width": 4}),
        "arrows": ([corners, -corners], {"width": 4}),
        "mesh": ([corners, library.array([[0, 1, 2]])], {}),
        "volume": ([library.array(np.ones((3, 3, 3)))], {"range": (0, 1), "legend": False}),
    }
    arrays, style = draws[kind]
    each = library.array(
        np.broadcast_to(np.array(RED, "f4"), (3, 3, 3, 3) if kind == "volume" else (3, 3))
    )
    with baton.Viewer(size=(64, 48), headless=True, device=library.device) as viewer:
        shares = []
        for colours in RED, each, (0, 1, 0):
            getattr(viewer, kind)(*arrays, colours=colours, **style)
            shares.append(red_share(viewer))
    assert shares[0] > 0.01
    assert shares[1:] == [pytest.approx(shares[0], abs=0.01), 0]


def test_splats_take_a_trainers_arrays_in_either_layout(library: Library) -> None:
    shape = [
        library.array(np.tile(np.array(row, "f4"), (3, 1))) for row in ([2, 0, 0, 0], [-2] * 3)
    ]
    arrays = library.array(CORNERS), shape[0], shape[1], library.array(np.full((3, 1), 9, "f4"))
    terms = np.zeros((3, 16, 3), "f4")
    terms[:, 0] = 1.7, -1.7, -1.7
    with baton.Viewer(size=(64, 48), headless=True, device=library.device) as viewer:
        viewer.splats(*arrays, library.array(terms))
        together = red_share(viewer)
        viewer.splats(*arrays, library.array(terms[:, 0]), rest=library.array(terms[:, 1:]))
        assert red_share(viewer) == together > 0.02
        with pytest.raises(baton.Error, match="5 terms"):
            viewer.splats(*arrays, library.array(terms[:, :5]))


def test_a_field_has_its_first_row_at_the_top(viewer: baton.Viewer) -> None:
    placement = viewer.field(
        np.array([[9, 5], [5, 5]]), colour_map="grey", legend=False, stretch=True
    )
    viewer.show()
    assert_array_equal(viewer.pixels()[::47, ::63, 0], [[255, 0], [0, 0]])
    assert [placement.cell_at(at) for at in [(1, 1), (60, 1), (1, 99)]] == [(0, 0), (0, 1), None]


def test_points_on_an_image_are_in_its_columns_and_rows(viewer: baton.Viewer) -> None:
    on_image = viewer.on(viewer.image(np.zeros((48, 64))))
    on_image.points(np.array([[50.0, 10.0]]), colours=RED, size=5, in_pixels=True)
    viewer.show()
    assert_allclose(np.argwhere(viewer.pixels()[..., 0] > 99).mean(0), (10, 50), atol=1)


def test_views_last_between_frames(viewer: baton.Viewer) -> None:
    left, right = viewer.split(2)
    corner = viewer.view("corner", (0, 0, 0.25, 0.25))
    levels = noise(48, 64, 3)
    for _ in range(2):
        left.image(levels[:, :32])
        right.image(levels[:, 32:])
        corner.image(np.zeros((12, 16)))
        viewer.show()
    levels[:12, :16] = 0
    assert_array_equal(viewer.pixels(), levels)
    right.camera.distance = 9
    assert (right.size, right.camera.distance) == ((32, 48), 9)
    assert left.camera.distance != 9


def test_the_camera_and_the_look(viewer: baton.Viewer) -> None:
    viewer.camera.look_at((0, 0, 5), (0, 0, 0))
    viewer.mesh(CORNERS, np.arange(3), colours=RED)
    assert red_share(viewer) > 0.05
    viewer.camera.target = (99, 0, 0)
    viewer.mesh(CORNERS, np.arange(3), colours=RED)
    assert red_share(viewer) == 0
    viewer.look.background = RED
    assert red_share(viewer) == 1
    with pytest.raises(ValueError, match="orbit, fly, flat"):
        viewer.camera.mode = "walk"  # type: ignore[assignment]
    with pytest.raises(AttributeError):
        viewer.camera.zoom = 2  # type: ignore[attr-defined]


def test_mistakes_in_draws(viewer: baton.Viewer) -> None:
    with pytest.raises(ValueError, match=r"positions is \(3, 9\); it must be \(..., 2\)"):
        viewer.points(np.zeros((3, 9)))
    with pytest.raises(ValueError, match="scalars go in `values`"):
        viewer.points(CORNERS, colours=np.zeros(3))
    with pytest.raises(ValueError, match="not both"):
        viewer.points(CORNERS, colours=RED, values=np.zeros(3))
    with pytest.raises(baton.ArgumentError, match="2"):
        viewer.points(CORNERS, values=np.zeros(2))
    with pytest.raises(baton.Error, match="integer"):
        viewer.mesh(CORNERS, CORNERS)
    viewer.mesh(CORNERS, np.array([[0, 1, 1 << 40], [-5, 1, 2]]), colours=RED)
    viewer.points(np.zeros((0, 3)))
    assert red_share(viewer) == 0


def test_controls_keys_and_the_pointer() -> None:
    with baton.Viewer(size=(640, 480), serve=True) as viewer:
        browser = Browser(viewer.address, (640, 480))
        frames: list[dict[str, Any]] = []

        def frame() -> dict[str, Any]:
            clicked, gain = viewer.button("reset"), viewer.slider("gain", 0.0, 0, 1)
            frames.append(
                {"clicked": clicked, "gain": gain, "keys": viewer.keys, "mouse": viewer.mouse}
            )
            viewer.show()
            return frames[-1]

        def click(x: int, y: int) -> None:
            for message in f"move {x / 640} {y / 480}", "button 0 1", "button 0 0":
                browser.send(message, "press 1 0 a", "release 1 0 a")
                eventually(lambda: frame()["keys"] == ["a"])
                for _ in range(3):
                    frame()

        click(500, 100)
        assert_allclose(
            [at for each in frames for at in each["mouse"].clicks], [(500, 100)], atol=1
        )
        for y in range(30, 110, 16):
            click(220, y)
        assert 1 <= sum(each["clicked"] for each in frames) <= 2
        assert frames[-1]["gain"] > 0.5
        assert type(viewer.slider("steps", 3, 1, 9)) is int
        browser.send(*["press 2 0 escape", "release 2 0 escape"])
        eventually(lambda: "escape" in frame()["keys"])
        browser.send(*["press 2 0 escape", "release 2 0 escape"])
        eventually(lambda: frame() and not viewer.is_open)


def test_the_timing_overlay() -> None:
    with baton.Viewer(size=(640, 480), headless=True) as viewer:
        viewer.show_timings()
        for _ in range(3):
            viewer.image(np.zeros((4, 4)))
            viewer.show()
        assert viewer.pixels()[:, 320:].max() > 150
        assert viewer.pixels()[:, :300].max() < 50


def test_saving(viewer: baton.Viewer, tmp_path: Path) -> None:
    with pytest.raises(baton.Error, match="nothing has been shown"):
        viewer.pixels()
    viewer.show()
    viewer.save(tmp_path / "größe.png")
    assert (tmp_path / "größe.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(baton.Error, match="missing"):
        viewer.save(tmp_path / "missing" / "a.png")


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="there is no ffmpeg")
def test_closing_finishes_a_recording(viewer: baton.Viewer, tmp_path: Path) -> None:
    viewer.record(tmp_path / "a.mp4")
    for level in 50, 120, 200:
        viewer.image(np.full((48, 64), level, np.uint8))
        viewer.show()
    viewer.close()
    command = ["ffmpeg", "-i", str(tmp_path / "a.mp4"), "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    frames = np.frombuffer(subprocess.check_output(command), np.uint8).reshape(-1, 48 * 64 * 3)
    assert_allclose(frames.mean(1), [50, 120, 200], atol=3)


def test_any_thread_may_draw(viewer: baton.Viewer) -> None:
    def frame(level: int) -> int:
        viewer.image(np.full((48, 64), level, np.uint8))
        viewer.show()
        return int(viewer.pixels().max())

    with ThreadPoolExecutor(1) as other:
        assert [frame(1), other.submit(frame, 2).result(), frame(3)] == [1, 2, 3]


def test_a_closed_viewer_says_so(viewer: baton.Viewer) -> None:
    camera = viewer.camera
    viewer.close()
    assert not viewer.is_open
    with pytest.raises(baton.Error, match="closed"):
        camera.yaw = 1
