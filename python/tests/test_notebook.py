"""What a real kernel sends to Jupyter."""

import base64
import re
import urllib.request
from collections.abc import Iterator
from typing import Any

import pytest
from support import PATIENCE


@pytest.fixture
def kernel() -> Iterator[Any]:
    pytest.importorskip("ipykernel")
    manager, client = pytest.importorskip("jupyter_client.manager").start_new_kernel()
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def run_cell(kernel: Any, outputs: dict[str, dict[str, str]], code: str) -> None:
    def keep(message: dict[str, Any]) -> None:
        if message["msg_type"].endswith("display_data"):
            outputs[message["content"]["transient"]["display_id"]] = message["content"]["data"]

    reply = kernel.execute_interactive(code, output_hook=keep, timeout=PATIENCE)
    assert reply["content"]["status"] == "ok", reply["content"]


def test_the_latest_cell_is_live_and_each_keeps_its_last_picture(kernel: Any) -> None:
    outputs: dict[str, dict[str, str]] = {}
    run_cell(kernel, outputs, "import baton, numpy as np; baton.configure(size=(64, 64))")
    run_cell(kernel, outputs, "for level in 0, 1: baton.show(level * np.random.rand(64, 64, 3))")
    run_cell(kernel, outputs, "baton.show(np.zeros((64, 64, 3))); baton.wait()")
    noisy, ended, black, live = outputs.values()
    assert (
        len(base64.b64decode(black["image/png"])) < 1000 < len(base64.b64decode(noisy["image/png"]))
    )
    assert ended["text/html"] == ""
    (address,) = re.findall(r'"(http://127[^"]+)"', live["text/html"])
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
        assert b"<canvas" in page.read()


def test_a_viewer_leaves_its_last_picture(kernel: Any) -> None:
    outputs: dict[str, dict[str, str]] = {}
    run_cell(kernel, outputs, "import baton\nwith baton.Viewer(size=(64, 64)) as v: v.show()")
    still, live = outputs.values()
    assert "image/png" in still
    assert live["text/html"] == ""
