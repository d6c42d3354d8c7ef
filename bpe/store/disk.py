"""Keeping some disk free. On a full one, no mark or vote could be saved."""

import shutil
from pathlib import Path

from bpe import limits
from bpe.engine.errors import InputError


class LowDiskError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "This server is nearly out of disk space, so it has no room for uploads just now. "
            "Try again later, or tell whoever runs it."
        )


def require_free_disk(folder: Path, size: int) -> None:
    """Call it before so many bytes of an upload are written to a folder, which need not exist."""
    existing = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if shutil.disk_usage(existing).free - size < limits.FREE_DISK_BYTES:
        raise LowDiskError
