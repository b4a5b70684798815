"""Failures that users see. Each message is one line that names the cause and the next step."""

import errno
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


class RefstudyError(Exception):
    """Something failed that is not the caller's fault."""

    exit_code = 1


class InputError(RefstudyError):
    """The call or the input is wrong."""

    exit_code = 2


@contextmanager
def explained_disk_errors() -> Iterator[None]:
    """Give a full disk or a closed folder its next step."""
    try:
        yield
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise RefstudyError(
                f"The disk is full{place or ' (that of REFSTUDY_HOME or of temporary files)'}. "
                "Free some space, for example with `refstudy jobs prune`, and try again."
            ) from error
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOTDIR, errno.EEXIST, errno.ENAMETOOLONG):
            raise RefstudyError(
                f"{error.strerror}{place}. Check that path, or choose another folder with --out or REFSTUDY_HOME."
            ) from error
        raise


def hide_pillow_warnings() -> None:
    """Hide its warnings of size and metadata, which our own limits and notes cover. Only for a process of our own."""
    warnings.filterwarnings("ignore", module=r"PIL\.|pi_heif\.|refstudy\.pipeline\.ingest\.")
