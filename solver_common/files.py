"""Writing files so that a crash leaves the old one or the new one."""

import contextlib
import errno
import os
import stat
import sys
import uuid
from collections.abc import Iterable
from pathlib import Path


def write_atomically(path: Path, *parts: bytes | memoryview) -> None:
    """Replace ``path`` in one step. Two writers at once leave one whole file.

    In other ways it is like an ordinary write: a link is followed, a file keeps its permissions, a
    read-only one is refused, and a device or a pipe, such as /dev/stdout, is written to.
    """
    try:
        if _is_stream(path):
            with path.open("ab") as stream:
                stream.writelines(parts)
        else:
            _replace(Path(os.path.realpath(path)), parts)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _is_stream(path: Path) -> bool:
    """Whether this is no ordinary file, or is a name for one that the process was given open."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return False
    descriptors = (Path("/dev"), Path("/dev/fd").resolve())
    return not stat.S_ISREG(mode) or path.parent.resolve() in descriptors


def _replace(target: Path, parts: Iterable[bytes | memoryview]) -> None:
    draft = target.with_name(f".{uuid.uuid4().hex[:16]}.part")
    try:
        with draft.open("xb") as file:
            with contextlib.suppress(FileNotFoundError):
                _inherit_permissions(target, draft)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _inherit_permissions(old: Path, draft: Path) -> None:
    status = old.stat()
    if not os.access(old, os.W_OK) and old.exists():
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    # Some file systems have no permissions, and only root may give a file to another user.
    with contextlib.suppress(OSError):
        draft.chmod(stat.S_IMODE(status.st_mode))
        if sys.platform != "win32":
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
