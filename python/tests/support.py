"""What the tests share."""

import functools
import os
import struct
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import baton
import numpy as np
import pytest

PATIENCE = 60  # Seconds, for what should take a moment.


@functools.cache
def has_gpu() -> bool:
    try:
        baton.Viewer(headless=True, device="cuda").close()
    except baton.Error:
        return False
    return True


def require_gpu() -> None:
    if not has_gpu():
        (pytest.fail if os.environ.get("BATON_REQUIRE_GPU") == "1" else pytest.skip)("no GPU")


class Library(NamedTuple):
    name: str
    module: Any
    device: str
    """Baton's. NumPy's arrays are on the host in any case."""

    def array(self, values: Any) -> Any:
        if self.name == "torch":
            return self.module.from_numpy(np.array(values)).to(self.device)
        return self.module.array(values)


def noise(*shape: int) -> Any:
    return np.random.default_rng(1).integers(0, 256, shape, np.uint8)


def picture_of(array: Any, width: int, height: int, device: str, **style: Any) -> Any:
    with baton.Viewer(size=(width, height), headless=True, device=device) as viewer:
        viewer.image(array, **style)
        viewer.show()
        return viewer.pixels()


def eventually(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def start_script(body: str, **environment: str) -> subprocess.Popen[str]:
    source = "import os, sys, time, numpy as np, baton\n" + textwrap.dedent(body)
    return subprocess.Popen(
        [sys.executable, "-u", "-c", source],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(script: subprocess.Popen[str]) -> str:
    """Its standard output, once it has ended well."""
    try:
        output, errors = script.communicate(timeout=PATIENCE)
    finally:
        script.kill()
    assert script.returncode == 0, errors
    assert "Traceback" not in errors, errors
    return output


class Browser:
    """Speaks docs/reference/serve-protocol.md."""

    def __init__(self, address: str | None, size: tuple[int, int]) -> None:
        assert address
        client = pytest.importorskip("websocket")
        self._socket = client.create_connection(address.replace("http", "ws", 1), PATIENCE)
        self.send(f"size {size[0]} {size[1]} 1")

    def send(self, *messages: str) -> None:
        for message in messages:
            self._socket.send(message)

    def next_picture(self) -> bytes:
        """The next JPEG."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if isinstance(message := self._socket.recv(), bytes):
                number, kind = struct.unpack_from("<2I", message)
                self.send(f"ack {number}")
                if kind == 0:
                    return message[28:]
        raise TimeoutError
