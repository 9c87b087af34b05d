"""Fixtures. A test that takes `library` runs with the arrays of each, on the CPU and the GPU."""

import importlib
import os
from collections.abc import Iterator

import baton
import pytest
from support import Library, require_gpu

# A developer's screen stays clear. The tests of windows have a display of their own.
os.environ.pop("DISPLAY", None)
os.environ.pop("WAYLAND_DISPLAY", None)
os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"


@pytest.fixture(params=["cpu", "cuda"])
def device(request: pytest.FixtureRequest) -> str:
    if request.param == "cuda":
        require_gpu()
    return str(request.param)


@pytest.fixture(
    params=["numpy-cpu", "torch-cpu", "numpy-cuda", "torch-cuda", "cupy-cuda", "jax-cuda"]
)
def library(request: pytest.FixtureRequest) -> Library:
    name, device = request.param.split("-")
    if device == "cuda":
        require_gpu()
    module = pytest.importorskip(name)
    if name == "jax":
        module.config.update("jax_enable_x64", True)
        module = importlib.import_module("jax.numpy")
    return Library(name, module, device)


@pytest.fixture(autouse=True)
def _fresh_show() -> Iterator[None]:
    yield
    baton.configure()
