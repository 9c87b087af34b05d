"""The flags of the examples. `xp` is PyTorch or NumPy, whose names are mostly the same."""

import argparse
import importlib
import importlib.util
import sys
from typing import Any

import numpy as np

_parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
_parser.add_argument("--numpy", dest="library", action="store_const", const="numpy")
_parser.add_argument("--torch", dest="library", action="store_const", const="torch")
_parser.add_argument("--steps", type=int, default=sys.maxsize, help="stop after so many")
_parser.add_argument("--save", metavar="FILE.png", help="save the last picture, with no window")
flags = _parser.parse_args()
if flags.save and flags.steps == sys.maxsize:
    _parser.error("--save needs --steps")

xp: Any = importlib.import_module(
    flags.library or ("torch" if importlib.util.find_spec("torch") else "numpy")
)
device = "cuda" if xp is not np and xp.cuda.is_available() else "cpu"
random = np.random.default_rng(1)


def array(values: Any) -> Any:
    """As float32, in the chosen library and on its device."""
    values = np.asarray(values, np.float32)
    return values if xp is np else xp.from_numpy(values).to(device)
