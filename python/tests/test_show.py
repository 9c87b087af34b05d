"""`show`, in a picture, a browser and a window."""

import shutil
import subprocess
from collections.abc import Iterator
from typing import Any

import baton
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from support import Browser, Library, eventually, finish, noise, start_script


def test_the_last_call_is_shown_as_it_was(library: Library) -> None:
    baton.configure(size=(10, 6), headless=True, device=library.device)
    levels = noise(6, 10, 3)
    for step in range(200):
        given = library.array(levels + np.uint8(step))
        baton.show(given)
        given *= 0
    assert_array_equal(baton.pixels(), levels + np.uint8(199))


@pytest.mark.parametrize(
    ("shape", "dtype", "kind"),
    [
        ((30, 40), "u1", "image"),
        ((30, 40), "f4", "field"),
        ((4, 3), "f4", "field"),
        ((50, 3), "f4", "points"),
        ((50, 2), "f8", "points"),
        ((3, 30, 40), "u1", "image"),
        ((5, 30, 40, 3), "u1", "image"),
    ],
)
def test_the_shape_picks_the_draw(shape: tuple[int, ...], dtype: str, kind: Any) -> None:
    pictures = []
    for chosen in None, kind:
        baton.configure(size=(160, 120), headless=True)
        baton.show(noise(*shape).astype(dtype), kind=chosen)
        pictures.append(baton.pixels())
    assert_array_equal(pictures[0], pictures[1])
    assert pictures[0].max() > 60


def test_the_camera_follows_points_that_leave_the_picture() -> None:
    baton.configure(size=(160, 120), headless=True)
    cloud = noise(500, 3).astype("f4")
    for scale, shift in (0, 0), (1, 0), (1e-3, 0), (1e-3, 9):
        baton.show(cloud * scale + shift, colours=(1, 1, 1), size=2, in_pixels=True)
        assert (baton.pixels()[..., 0] > 99).sum() > (300 if scale else 0)


def test_a_cloud_may_dwindle_to_nothing() -> None:
    baton.configure(size=(160, 120), headless=True)
    for count in 9, 3, 0:
        baton.show(noise(count, 3).astype("f4"))
    assert baton.pixels().max() < 40


def test_each_call_may_have_other_keywords_and_strides() -> None:
    baton.configure(size=(8, 8), headless=True)
    levels = noise(8, 8) // 2
    for given, top in (levels, 255), (levels.T, 255), (levels, 127.5):
        baton.show(given, range=(0, top))
        assert_array_equal(baton.pixels()[..., 0], given * round(255 / top))


def test_names_give_views() -> None:
    baton.configure(size=(400, 200), headless=True)
    for name, level in ("a", 10), ("b", 20), ("a", 30):
        baton.show(np.full((200, 200), level, np.uint8), name)
    assert_array_equal(baton.pixels()[-1, ::399, 0], [30, 20])
    assert baton.pixels()[:40, :40].max() > 150  # The caption.


def test_a_mistake_is_raised_by_its_call_and_loses_nothing() -> None:
    baton.configure(size=(8, 8), headless=True)
    baton.show(np.ones((8, 8, 3)))
    with pytest.raises(ValueError, match=r"\(7,\)"):
        baton.show(np.zeros(7))
    baton.show(np.zeros((9, 3)), "cloud", values=np.zeros(9))
    with pytest.raises(baton.ArgumentError, match="cloud"):
        baton.show(np.zeros((9, 3)), "cloud", values=np.zeros(2))
    assert baton.pixels().min() == 255


def test_it_answers_the_mouse_with_no_further_call() -> None:
    baton.configure(size=(160, 120))
    baton.show(noise(500, 3).astype("f4"))
    browser = Browser(baton.address(), (160, 120))
    before = browser.next_picture()
    browser.send("move 0.5 0.5", "button 0 1", "move 0.8 0.6", "button 0 0")
    eventually(lambda: browser.next_picture() != before)


def test_a_late_browser_gets_the_last_call() -> None:
    baton.configure(size=(160, 120))
    baton.show(np.zeros((120, 160, 3)))
    baton.show(noise(120, 160, 3))
    browser = Browser(baton.address(), (160, 120))
    eventually(lambda: len(browser.next_picture()) > 5000)


@pytest.fixture
def display() -> Iterator[str]:
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("there is no Xvfb or no xdotool")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        yield ":" + server.stdout.readline().strip()
        server.terminate()


def test_wait_lasts_until_the_window_is_closed(display: str) -> None:
    script = start_script(
        """
        baton.configure("Waiting", (200, 100))
        baton.show(np.eye(9))
        print(baton.address())
        baton.wait()
        """,
        DISPLAY=display,
    )
    assert script.stdout
    assert script.stdout.readline() == "None\n"
    assert script.poll() is None
    keys = "xdotool search --sync --onlyvisible --name Waiting windowfocus --sync sleep 0.1"
    subprocess.run(f"export DISPLAY={display}; {keys}; xdotool key Escape", shell=True, check=True)
    finish(script)
