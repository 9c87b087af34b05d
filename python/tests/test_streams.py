"""The picture is of the data at the call, with slow kernels before and after the read."""

import contextlib
import ctypes
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from typing import Any

import baton
import numpy as np
import pytest
from support import require_gpu

SIDE = 2048
CYCLES = 40_000_000  # About 20 ms.
SPIN = """extern "C" __global__ void spin(long long cycles) {
    for (const long long start = clock64(); clock64() - start < cycles;) {}
}"""


@pytest.fixture(params=["Viewer", "show"])
def door(request: pytest.FixtureRequest) -> Iterator[SimpleNamespace]:
    """`draw` reads an array, and `levels` are those of the resulting picture."""
    require_gpu()
    baton.configure(size=(64, 64), headless=True)
    with baton.Viewer(size=(64, 64), headless=True) as viewer:

        def levels() -> list[int]:
            viewer.show()
            return [*np.unique(baton.pixels() if request.param == "show" else viewer.pixels())]

        if request.param == "show":
            yield SimpleNamespace(
                draw=baton.show, levels=levels, core=lambda: baton._show._state.live
            )
        else:
            yield SimpleNamespace(draw=viewer.image, levels=levels, core=lambda: viewer._view)


def slow_down(door: SimpleNamespace) -> None:
    """Makes Baton's read late, so that a producer that is not held back overtakes it."""
    torch = pytest.importorskip("torch")
    with torch.cuda.stream(torch.cuda.ExternalStream(door.core().stream_for(0))):
        torch.cuda._sleep(2 * CYCLES)


def check(
    door: SimpleNamespace,
    full: Callable[[int], Any],
    sleep: Callable[[], None],
    wrap: Callable[[Any], Any] = lambda array: array,
) -> None:
    door.draw(wrap(full(0)))
    assert door.levels() == [0]
    for level, frees in (10, False), (20, True), (30, False):
        array = full(1)
        sleep()
        array += level - 1
        slow_down(door)
        door.draw(wrap(array))
        if frees:
            del array
            array = full(99)
        array *= 0
        sleep()
        assert door.levels() == [level]


@pytest.mark.parametrize("on_side", [False, True])
def test_pytorch(door: SimpleNamespace, on_side: bool) -> None:
    torch = pytest.importorskip("torch")
    with torch.cuda.stream(torch.cuda.Stream()) if on_side else contextlib.nullcontext():
        check(
            door,
            lambda level: torch.full((3, SIDE, SIDE), level, dtype=torch.uint8, device="cuda"),
            lambda: torch.cuda._sleep(CYCLES),
        )


@pytest.mark.parametrize("by_interface", [False, True])
def test_cupy(door: SimpleNamespace, by_interface: bool) -> None:
    cupy = pytest.importorskip("cupy")
    spin = cupy.RawKernel(SPIN, "spin")
    with cupy.cuda.Stream(non_blocking=True):
        check(
            door,
            lambda level: cupy.full((3, SIDE, SIDE), level, "u1"),
            lambda: spin((1,), (1,), (np.int64(CYCLES),)),
            lambda array: (
                SimpleNamespace(__cuda_array_interface__=array.__cuda_array_interface__)
                if by_interface
                else array
            ),
        )


def test_jax_with_a_donated_array(door: SimpleNamespace) -> None:
    jax = pytest.importorskip("jax")

    def add_slowly(array: Any) -> Any:
        return jax.lax.fori_loop(0, 1001, lambda i, x: x + (1 - 2 * (i % 2)).astype("u1"), array)

    step = jax.jit(add_slowly, donate_argnums=0)
    array = step(jax.numpy.zeros((3, SIDE, SIDE), "u1"))
    door.draw(array)
    for level in 2, 4:
        array = step(array)
        slow_down(door)
        door.draw(array)
        array = step(array)
        assert door.levels() == [level]


def test_a_graph_is_captured_beside_it(door: SimpleNamespace) -> None:
    torch = pytest.importorskip("torch")
    array = torch.zeros((64, 64), dtype=torch.uint8, device="cuda")
    door.draw(array)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        array += 7
        with pytest.raises(baton.Error, match="captured"):
            door.draw(array)
    graph.replay()
    door.draw(array)
    assert door.levels() == [7]


def test_the_current_context_is_left_alone(door: SimpleNamespace) -> None:
    driver = ctypes.CDLL("libcuda.so.1")

    def draws_and_keeps(context: ctypes.c_void_p) -> None:
        door.draw(np.ones((4, 4, 3)))
        assert door.levels() == [255]
        now = ctypes.c_void_p()
        assert driver.cuCtxGetCurrent(ctypes.byref(now)) == 0
        assert now.value == context.value

    def with_none_and_with_its_own() -> None:
        context = ctypes.c_void_p()
        draws_and_keeps(context)
        assert driver.cuCtxCreate_v2(ctypes.byref(context), 0, 0) == 0
        draws_and_keeps(context)
        driver.cuCtxDestroy_v2(context)

    with ThreadPoolExecutor(1) as fresh:
        fresh.submit(with_none_and_with_its_own).result()
