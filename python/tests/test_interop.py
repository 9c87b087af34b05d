"""Buffers and textures of a program's own GL."""

import ctypes
import gc
from collections.abc import Iterator
from typing import Any

import baton
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from support import Library, noise, picture_of, require_gpu


def new_context() -> Any:
    return pytest.importorskip("moderngl").create_context(450, standalone=True, backend="egl")


@pytest.fixture
def gl() -> Iterator[Any]:
    context = new_context()
    yield context
    context.release()


@pytest.fixture(params=["auto", "copy"])
def interop(request: pytest.FixtureRequest, gl: Any, library: Library) -> baton.Interop:
    if library.name == "jax" or library[::2] == ("numpy", "cuda"):
        pytest.skip("its arrays cannot write there")
    return baton.Interop(device=library.device, route=request.param)


def adopt(library: Library, array: baton.MappedArray) -> Any:
    return (library.module.from_dlpack if library.name == "torch" else library.module.asarray)(
        array
    )


def test_a_buffer(gl: Any, interop: baton.Interop, library: Library) -> None:
    values = np.arange(26, dtype="f4")
    buffer = gl.buffer(values)
    shared = interop.borrow_buffer(buffer.glo, (-1, 4), np.float32, offset=8)
    for _ in range(2):
        with shared.map() as array:
            adopt(library, array)[:, 1] += 100
    values[3::4] += 200
    assert shared.shape == (6, 4)
    assert_array_equal(np.frombuffer(buffer.read(), "f4"), values)


@pytest.mark.parametrize(
    ("channels", "code", "dtype"),
    [(4, "f1", "u1"), (1, "f4", "f4"), (2, "f2", "f2"), (4, "i4", "i4")],
)
def test_a_texture(
    gl: Any, interop: baton.Interop, library: Library, channels: int, code: str, dtype: str
) -> None:
    values = (noise(6, 8, channels) // 2).astype(dtype).squeeze()
    texture = gl.texture((8, 6), channels, values, dtype=code)
    buffer = gl.buffer(reserve=values.nbytes)
    copy = interop.borrow_buffer(buffer.glo, values.shape, values.dtype, access="write")
    with interop.map(interop.borrow_texture(texture.glo), copy) as (pixels, target):
        adopt(library, target)[...] = adopt(library, pixels)
        adopt(library, pixels)[0] = 1
    assert buffer.read() == values.tobytes()
    values[0] = 1
    assert texture.read() == values.tobytes()


def test_the_map_route_and_a_slow_side_stream(gl: Any) -> None:
    require_gpu()
    torch = pytest.importorskip("torch")
    buffer = gl.buffer(np.zeros(1 << 20, "f4"))
    shared = baton.Interop(route="map").borrow_buffer(buffer.glo)
    with shared.map() as array, torch.cuda.stream(torch.cuda.Stream()):
        tensor = torch.from_dlpack(array)
        torch.cuda._sleep(40_000_000)
        tensor += 5
    assert shared.route == "map"
    assert set(np.frombuffer(buffer.read(), "f4")) == {5}


def test_an_array_that_is_kept_stays_safe_to_touch(device: str) -> None:
    torch: Any = pytest.importorskip("torch") if device == "cuda" else None
    gl = new_context()
    buffer = gl.buffer(reserve=1 << 24)
    shared = baton.Interop(device=device).borrow_buffer(buffer.glo, dtype="uint8")
    with shared.map() as array:
        kept: Any = torch.from_dlpack(array) if torch else np.asarray(array)
    with pytest.raises(baton.Error, match="block has ended"):
        array.__dlpack__()

    def borrow_new_storage() -> None:
        buffer.orphan(64)
        with pytest.raises(baton.Error, match="borrow it again"), shared.map():
            pass
        with baton.Interop(device=device).borrow_buffer(buffer.glo).map():
            pass

    steps = gc.collect, borrow_new_storage, buffer.release, gl.finish, gl.release
    for level, step in enumerate(steps):
        step()
        if torch:  # By the driver's copies, so that a failure is an error code and no fault.
            driver, host = ctypes.CDLL("libcuda.so.1"), np.full(1 << 24, level, "u1")
            address, own = ctypes.c_uint64(kept.data_ptr()), ctypes.c_void_p(host.ctypes.data)
            torch.cuda.synchronize()
            assert driver.cuMemcpyHtoD_v2(address, own, ctypes.c_size_t(host.size)) == 0
            assert driver.cuMemcpyDtoH_v2(own, address, ctypes.c_size_t(host.size)) == 0
        else:
            host = kept
            host[:] = level
        assert host.min() == host.max() == level


def test_an_exception_ends_the_block(gl: Any) -> None:
    buffer = gl.buffer(np.zeros(4, "f4"))
    shared = baton.Interop(device="cpu").borrow_buffer(buffer.glo)
    with pytest.raises(baton.Error, match="mapped"), shared.map(), shared.map():
        pass
    with shared.map() as array:
        np.asarray(array)[:] = 3
    assert list(np.frombuffer(buffer.read(), "f4")) == [3] * 4


def test_mistakes(gl: Any) -> None:
    interop, buffer = baton.Interop(), gl.buffer(reserve=64)
    with pytest.raises(baton.Error, match="999"):
        interop.borrow_buffer(999)
    with pytest.raises(baton.Error, match="64"):
        interop.borrow_buffer(buffer.glo, (17,))
    with pytest.raises(TypeError, match="complex64"):
        interop.borrow_buffer(buffer.glo, dtype="complex64")
    with pytest.raises(baton.Error, match="map"):
        baton.Interop(device="cpu", route="map")


def test_a_context_that_has_ended_is_named() -> None:
    gl = new_context()
    shared = baton.Interop().borrow_buffer(gl.buffer(reserve=64).glo)
    gl.release()
    gl = new_context()
    buffers = [gl.buffer(b"kept") for _ in range(4)]
    with pytest.raises(baton.Error, match="context"), shared.map():
        pass
    del shared
    assert [buffer.read() for buffer in buffers] == [b"kept"] * 4
    gl.release()


def test_the_programs_context_stays_current(gl: Any) -> None:
    buffer = gl.buffer(b"mine")
    picture_of(np.eye(4), 4, 4, "auto")
    baton.doctor()
    assert buffer.read() == b"mine"


def test_reports() -> None:
    diagnosis = baton.doctor()
    assert diagnosis["route"] in ("map", "export", "copy")
    assert any(check["ok"] for check in diagnosis["checks"])
    report = baton.profile(routes=["copy"], sizes=[4096])
    assert report["format"] == 1
    assert {result["route"] for result in report["results"]} == {"copy", "bare-copy"}
