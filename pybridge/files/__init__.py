"""Reading and writing files, apart from columns in memory."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

PACKERS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": "zstd"}


def packer(suffix: str) -> ModuleType:
    """Loaded on use, since a Python can be built without some of them."""
    return import_module(f"compression.{PACKERS[suffix]}")


def format_of(path: Path) -> str:
    """The extension that names the format, which may stand before one such as .gz."""
    return (path.with_suffix("") if path.suffix.lower() in PACKERS else path).suffix.lower()
