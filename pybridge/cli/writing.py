"""A command's output. A write that fails is an error."""

import errno
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pybridge.errors import InputError
from pybridge.files import PACKERS, packer


def tell(lines: Iterable[str | None]) -> None:
    """Say these beside the output."""
    from pybridge.core.text import printable

    for line in filter(None, lines):
        print(printable(line), file=sys.stderr)


def write_output(path: Path | None, content: str | bytes) -> None:
    """Write a command's output to a file, packed if its name says so, or else to standard output."""
    if path:
        from pybridge.core.output import write_atomically

        suffix = path.suffix.lower()
        content = content.encode() if isinstance(content, str) else content
        return write_atomically(path, packer(suffix).compress(content) if suffix in PACKERS else content)
    left = memoryview(content.encode(sys.stdout.encoding, "backslashreplace") if isinstance(content, str) else content)
    try:
        while left:  # without a buffer, a write may take only a part
            left = left[sys.stdout.buffer.write(left) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it exits
        if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and sys.platform == "win32"):
            sys.exit(1)  # the reader has seen enough, as `head` does
        raise InputError(f"Cannot write to standard output: {error.strerror}.") from None
