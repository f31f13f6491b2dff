"""Writing a file so that it appears whole or not at all."""

import errno
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path to write to, which becomes `path` if all goes well.

    It takes the mode and the owner of a file that it replaces.
    """
    prefix = f".partial-{zlib.crc32(os.fsencode(path.name)):08x}-"
    for leftover in path.parent.glob(f"{prefix}*"):  # of a run that was killed
        with suppress(OSError):
            leftover.unlink()
    partial = path.with_name(f"{prefix}{os.getpid()}{path.suffix}")
    try:
        if path.exists():
            partial.touch(0o600)  # what is private stays so while it is written
        yield partial
        if path.exists():
            _copy_access(path, partial)
        partial.replace(path)
    except Exception as error:
        # A library that tidies up after a failed write may raise another error on top.
        cause: BaseException | None = error
        while cause:
            if isinstance(cause, OSError) and cause.errno in NO_ROOM:
                raise OSError(cause.errno, os.strerror(cause.errno), str(path)) from None
            cause = cause.__context__
        raise
    finally:
        partial.unlink(missing_ok=True)


def _copy_access(old: Path, new: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # only root may give a file away
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    with suppress(PermissionError):  # some file systems have no modes
        shutil.copymode(old, new)
