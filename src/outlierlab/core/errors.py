"""The error for bad input."""


class InputError(ValueError):
    """A file, table, parameter or setting that cannot be used. The message names the cause.

    The commands print it as one line. Any other error is a bug, and keeps its traceback.
    """
