"""Uncertain intervals, reliability, agreement and reclassification, natively and through R.

The public names are listed in `__init__.pyi`, and imported on first use: `import pybridge` loads no numerical library.
"""

import lazy_loader

from pybridge.version import __version__ as __version__

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
