"""Shows arrays that lie on a GPU or the host, in a window, a browser or a notebook.

`show` is one line inside any loop. A `Viewer` adds meshes, volumes, controls and recording.
`Interop` lends the buffers and textures of your own OpenGL program to PyTorch or CuPy.
"""

try:
    from ._core import version as __version__
except ImportError as error:
    if "libX11" in str(error):
        error.msg += "; on Debian or Ubuntu, run: apt-get install libx11-6 libegl1 libgl1"
    raise

from ._diagnostics import doctor, profile
from ._errors import ArgumentError, Error
from ._interop import Interop, MappedArray, Shared
from ._show import address, close, configure, is_open, pixels, save, show, wait
from ._view import Camera, Mouse, Placement, View
from ._viewer import Look, Viewer

__all__ = [
    "ArgumentError",
    "Camera",
    "Error",
    "Interop",
    "Look",
    "MappedArray",
    "Mouse",
    "Placement",
    "Shared",
    "View",
    "Viewer",
    "__version__",
    "address",
    "close",
    "configure",
    "doctor",
    "is_open",
    "pixels",
    "profile",
    "save",
    "show",
    "wait",
]
