"""The exceptions that pybridge raises."""


class InputError(ValueError):
    """The data or an option cannot be used. The message names the cause and the way out."""


class RUnavailableError(RuntimeError):
    """R, rpy2 or an R package is missing. `pybridge doctor` says what to install."""


class RError(RuntimeError):
    """R stopped with an error on input that pybridge accepts."""
