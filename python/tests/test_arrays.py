"""Types, strides and shapes. At the viewer's own size, the picture is the array."""

import array
import ctypes
import sys
from types import SimpleNamespace
from typing import Any

import baton
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from support import Library, noise, picture_of, require_gpu

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]


@pytest.mark.parametrize("dtype", [*INTEGERS, "float16", "float32", "float64"])
def test_every_type(library: Library, dtype: str) -> None:
    levels = noise(6, 10, 3) // 2
    given = library.array(levels.astype(dtype))
    assert_array_equal(picture_of(given, 10, 6, library.device, range=(0, 255)), levels)


def test_default_ranges(library: Library) -> None:
    levels = noise(6, 10, 3)
    for values, expected in (
        (levels, levels),
        (levels / 255, levels),
        (levels > 99, 255 * (levels > 99)),
    ):
        assert_array_equal(picture_of(library.array(values), 10, 6, library.device), expected)


def test_bfloat16(library: Library) -> None:
    if not hasattr(library.module, "bfloat16"):
        pytest.skip(f"{library.name} has no bfloat16")
    levels = noise(6, 10, 3)
    given = library.array(levels)
    given = (given.to if library.name == "torch" else given.astype)(library.module.bfloat16)
    assert_array_equal(picture_of(given, 10, 6, library.device, range=(0, 255)), levels)


def test_any_strides(library: Library) -> None:
    whole = noise(40, 50, 8)
    given = library.array(whole)
    cuts = [np.s_[:6, :10, :3], np.s_[3:39:6, 1::5, 1:7:2], np.s_[34:, 40:, 5:]]
    if library.name != "torch":
        cuts.append(np.s_[11:5:-1, :39:-1, 2::-1])
    for cut in cuts:
        assert_array_equal(picture_of(given[cut], 10, 6, library.device), whole[cut])
    repeated = library.module.broadcast_to(given[0, :10, :3], (6, 10, 3))
    assert_array_equal(picture_of(repeated, 10, 6, library.device), [whole[0, :10, :3]] * 6)


def test_arrays_that_only_the_host_has(device: str) -> None:
    levels = noise(6, 10, 3)
    frozen = levels.copy()
    frozen.flags.writeable = False
    unaligned = np.frombuffer(b"?" + levels.astype("f4").tobytes(), "f4", offset=1)
    view = memoryview(array.array("d", levels.ravel())).cast("B").cast("d", levels.shape)
    for given in frozen, levels.astype(">i2"), unaligned.reshape(levels.shape), view:
        assert_array_equal(picture_of(given, 10, 6, device, range=(0, 255)), levels)


def test_a_tensor_in_training_is_left_as_it_was(device: str) -> None:
    torch = pytest.importorskip("torch")
    levels = noise(6, 10, 3)
    weights = torch.tensor(levels / 255, device=device, requires_grad=True)
    loss = (weights * weights).sum()
    assert_array_equal(picture_of(weights, 10, 6, device), levels)
    loss.backward()
    negated = torch.complex(weights, -weights).conj().imag
    assert negated.is_neg()
    assert_array_equal(picture_of(negated, 10, 6, device), levels)


def test_each_protocol_alone(library: Library) -> None:
    levels = noise(6, 10, 3)
    given = library.array(levels)
    old = SimpleNamespace(
        __dlpack__=lambda stream=None: given.__dlpack__(stream=stream),
        __dlpack_device__=given.__dlpack_device__,
    )
    assert_array_equal(picture_of(old, 10, 6, library.device), levels)
    if interface := getattr(given, "__cuda_array_interface__", None):
        bare = SimpleNamespace(__cuda_array_interface__=interface)
        assert_array_equal(picture_of(bare, 10, 6, library.device), levels)


def test_layouts(library: Library) -> None:
    levels = noise(3, 4, 3)
    grey = levels[..., :1].repeat(3, 2)
    opaque = np.dstack([levels, np.full((3, 4), 255, np.uint8)])
    for given, layout, expected in [
        (levels, None, levels),
        (levels.transpose(2, 0, 1), "CHW", levels),
        (opaque, None, levels),
        (levels[..., 0], None, grey),
        (levels[None], None, levels),
    ]:
        assert_array_equal(
            picture_of(library.array(given), 4, 3, library.device, layout=layout), expected
        )
    wide = noise(6, 10, 3)
    planes = library.array(wide.transpose(2, 0, 1).copy())
    assert_array_equal(picture_of(planes, 10, 6, library.device), wide)


def test_a_batch_is_a_grid(library: Library) -> None:
    batch = noise(3, 3, 6, 10)
    expected = np.zeros((13, 21, 3), np.uint8)
    expected[:6, :10], expected[:6, 11:], expected[7:, :10] = batch.transpose(0, 2, 3, 1)
    assert_array_equal(picture_of(library.array(batch), 21, 13, library.device), expected)
    row = picture_of(library.array(batch[:, 0]), 32, 6, library.device, layout="NHW", columns=3)
    assert_array_equal(row[:, 22:, 0], batch[2, 0])


@pytest.mark.parametrize(
    ("given", "style", "error", "message"),
    [
        (np.zeros(5), {}, ValueError, r"\(5,\) is no image; give HW"),
        (np.zeros(()), {}, ValueError, r"\(\) is no image"),
        (np.zeros((5, 6, 7)), {}, ValueError, r"\(5, 6, 7\).*NHW"),
        (np.zeros((0, 6, 3)), {}, ValueError, "no pixels"),
        (np.zeros((5, 6, 3)), {"layout": "CHW"}, ValueError, "is not CHW"),
        (np.zeros((5, 6)), {"layout": "XY"}, ValueError, "layout is HW"),
        (np.zeros((5, 6), "c8"), {}, TypeError, "complex64; use bool"),
        (np.zeros((5, 6), object), {}, TypeError, "use bool"),
        (np.zeros((5, 6), "g"), {}, TypeError, "use bool"),
        (np.zeros((5, 6), "M8[s]"), {}, (TypeError, ValueError), "cannot read pixels"),
        ([[1, 2]], {}, TypeError, "list.*numpy.asarray"),
        (None, {}, TypeError, "NoneType"),
        (np.zeros((5, 6)), {"color": 1}, TypeError, 'no "color"; it takes .*range'),
        (np.zeros((5, 6)), {"range": (1, 0)}, ValueError, r"\(low, high\)"),
        (np.broadcast_to(0.0, (1 << 20, 1 << 20)), {}, ValueError, "Baton takes"),
    ],
)
def test_mistakes_are_named(given: Any, style: dict[str, Any], error: Any, message: str) -> None:
    with baton.Viewer(size=(4, 4), headless=True) as viewer:
        with pytest.raises(error, match=message):
            viewer.image(given, **style)
        viewer.image(np.ones((4, 4)))
        viewer.show()
        assert viewer.pixels().min() == 255


def test_tensors_with_no_plain_memory() -> None:
    torch = pytest.importorskip("torch")
    with pytest.raises(TypeError, match="to_dense"):
        picture_of(torch.eye(4).to_sparse(), 4, 4, "cpu")
    with pytest.raises(ValueError, match="meta"):
        picture_of(torch.eye(4, device="meta"), 4, 4, "cpu")


def test_addresses_that_lie(device: str) -> None:
    interface = {"data": (4096, False), "shape": (6, 10), "typestr": "<f4", "version": 3}
    nowhere = np.ctypeslib.as_array(ctypes.cast(4096, ctypes.POINTER(ctypes.c_float)), (6, 10))
    too_far = np.lib.stride_tricks.as_strided(np.zeros(10), (6, 10), (1 << 44, 8))
    for given in SimpleNamespace(__cuda_array_interface__=interface), nowhere, too_far:
        with pytest.raises(baton.Error):
            picture_of(given, 10, 6, device)


def test_a_gpu_array_needs_a_gpu_viewer() -> None:
    require_gpu()
    torch = pytest.importorskip("torch")
    with pytest.raises(ValueError, match=r'on cuda:0.*device="cuda:0"'):
        picture_of(torch.eye(4, device="cuda"), 4, 4, "cpu")


def test_no_reference_is_kept(library: Library) -> None:
    given = library.array(noise(6, 10, 3))
    picture_of(given, 10, 6, library.device)
    before = sys.getrefcount(given)
    baton.configure(headless=True, size=(10, 6), device=library.device)
    baton.show(given)
    picture_of(given, 10, 6, library.device)
    assert sys.getrefcount(given) == before
