"""The command line as a process of its own, which is short, and mostly imports libraries."""

import atexit
import gc
import os
import sys


def run() -> None:
    # Our matrices are small, and starting a pool of BLAS threads takes longer than any of them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator begins by clearing huge pages, which one reading of a file does not repay.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Searching the libraries' objects for garbage, as they load and again at the end, takes a fifth of the time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # statsmodels loads Polars if it can, though no command has a use for it.
    sys.modules.setdefault("polars", None)  # type: ignore[arg-type]
    from pybridge.cli import main

    main()


if __name__ == "__main__":
    run()
