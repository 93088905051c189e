"""Reading and writing files, apart from columns in memory."""

import bz2
import gzip
import lzma
from pathlib import Path

PACKERS = {".gz": gzip, ".bz2": bz2, ".xz": lzma}


def format_of(path: Path) -> str:
    """The extension that names the format, which may stand before one such as .gz."""
    return (path.with_suffix("") if path.suffix.lower() in PACKERS else path).suffix.lower()
