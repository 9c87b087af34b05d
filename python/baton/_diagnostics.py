"""The reports of `baton doctor` and `baton profile`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from . import _core


def doctor() -> dict[str, Any]:
    """Tries CUDA, GL and each route between them.

    It gives the `backend` and the `route` that would be used, and `checks`: a list of `name`,
    `ok`, `detail` and `remedy`.
    """
    return {"format": 1, **json.loads(_core.doctor())}


def profile(
    *,
    quick: bool = True,
    routes: Sequence[str] = (),
    sizes: Sequence[int] = (),
    device: object = "auto",
) -> dict[str, Any]:
    """Measures what passing data between CUDA and GL costs, as `baton profile --json` reports it.

    `routes`, and `sizes` in bytes, narrow the sweep. One that is not `quick` takes minutes.
    """
    if isinstance(routes, str):
        routes = (routes,)
    seconds_each = 0.04 if quick else 0.15
    return {
        "format": 1,
        **json.loads(_core.profile(str(device), routes, sizes, quick, seconds_each)),
    }
