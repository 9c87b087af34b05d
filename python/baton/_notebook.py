"""A served viewer in a cell of Jupyter."""

from __future__ import annotations

import base64
import json
import sys
import tempfile
import uuid
from importlib import resources
from pathlib import Path
from typing import Any

from . import _core
from ._errors import Error


def shell() -> Any:
    """IPython's shell if it is a kernel, and otherwise None."""
    found = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return found if hasattr(found, "kernel") else None


class Cell:
    """Two outputs: a still picture for the saved notebook, and a live one that hides it."""

    def __init__(self, viewer: _core.View | _core.LiveView) -> None:
        from IPython.display import display

        self.is_over = False
        self._viewer = viewer
        self._key = f"baton-{uuid.uuid4().hex}"
        script = (resources.files(__package__) / "_notebook.js").read_text()
        live = (
            f'<div id="{self._key}"><small>This is a still picture, as scripts do not run here.'
            f"</small></div><script>{{{script}\n"
            f"embed({json.dumps(self._key)}, {json.dumps(viewer.address())})}}</script>"
        )
        self._still = display(self._picture(), raw=True, display_id=True)
        self._live = display({"text/html": live}, raw=True, display_id=True)
        shell().events.register("post_run_cell", self._keep_picture)

    def end(self) -> None:
        """Leaves only the still picture."""
        self._keep_picture()
        self._live.update({"text/html": ""}, raw=True)

    def _keep_picture(self, _result: object = None) -> None:
        if not self.is_over:
            self.is_over = True
            shell().events.unregister("post_run_cell", self._keep_picture)
            if "image/png" in (picture := self._picture()):
                self._still.update(picture, raw=True)

    def _picture(self) -> dict[str, str]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "still.png")
            try:
                self._viewer.save(path)
            except Error:  # Nothing has been shown yet, or the user has closed it.
                return {"text/html": ""}
            png = base64.b64encode(path.read_bytes()).decode()
        image = f'<img class="{self._key}" alt="" src="data:image/png;base64,{png}">'
        return {"text/html": image, "image/png": png}
