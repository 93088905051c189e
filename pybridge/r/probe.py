"""Print the versions of R and of the named packages, a line each. `pybridge doctor` runs this."""

import sys

from pybridge.errors import RUnavailableError
from pybridge.r.session import package_version

if __name__ == "__main__":
    try:
        print("\n".join(package_version(name) or "" for name in ("R", *sys.argv[1:])))
    except RUnavailableError as error:
        sys.exit(" ".join(str(error).split()).partition(" Run `pybridge doctor`")[0])
