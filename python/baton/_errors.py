"""The exceptions that the C++ errors become."""


class Error(RuntimeError):
    """A failure in Baton, CUDA or OpenGL."""

    __module__ = "baton"


class ArgumentError(Error, ValueError):
    """A size, value or device that Baton cannot take."""

    __module__ = "baton"
