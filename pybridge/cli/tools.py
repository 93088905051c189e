"""The commands that are not analyses."""

import platform
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import pybridge as pb
from pybridge.cli.apply import apply
from pybridge.cli.running import R_UNAVAILABLE
from pybridge.cli.source import Decimal, Encoding, Missing, Real, Sheet, Source, Spellings
from pybridge.core.progress import working
from pybridge.errors import InputError

_R_PACKAGES = {
    "UncertainInterval": "the cut-point methods",
    "psych": "icc, kappa and mi_agreement",
    "lme4": "icc",
    "pROC": "roc, youden, cutpoint, compare_auc and compare_rocs",
    "epiR": "diagnostic_accuracy",
    "Hmisc": "reclassification and compare_markers",
    "rms": "calibration and compare_markers",
    "irr": "panel_agreement",
    "DescTools": "bland_altman",
}


def explore(
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="Your data; without it, two adjustable distributions.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, help="On 127.0.0.1; 0 takes a free one.")] = 0,
    browser: Annotated[bool, Option(help="Open the page in a browser.")] = True,
    sheet: Sheet = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    missing: Missing = None,
    real: Real = None,
    spellings: Spellings = "auto",
) -> None:
    """Try the methods in a browser, on this computer only."""
    try:
        from pybridge.explorer.server import serve
    except ModuleNotFoundError as error:
        raise InputError(f"The explorer needs Shiny ({error}): pip install shiny") from None
    from pybridge.explorer.distributions import distributions
    from pybridge.explorer.study import Study

    reader = Source(file, sheet, encoding, decimal, missing, real, spellings).reader() if file else None
    serve(Study(reader) if reader else distributions, port, browser)


def doctor() -> None:
    """Say what is installed, what is missing, and what to do about it."""
    from importlib import metadata

    from pybridge.r.session import r_home

    def installed(name: str) -> str | None:
        return next((found.version for found in metadata.distributions(name=name)), None)

    print(f"pybridge {pb.__version__} on Python {platform.python_version()}\n\nNative engine")
    for name in ("numpy", "scipy", "pandas", "statsmodels", "matplotlib"):
        _line(name, installed(name), f"pip install {name}")
    print("\nExtras")
    for name, use in (("pyreadstat", "SPSS, Stata and SAS files"), ("shiny", "pybridge explore")):
        _line(name, installed(name), f"for {use}: pip install {name}")
    print('\nR engine (only for engine="r" and for checks against R)')
    _line("R", r_home(), "install R, and put it on PATH or set R_HOME")
    _line("rpy2", installed("rpy2"), "conda install -c conda-forge rpy2, or with R present: pip install rpy2")
    # In a process of its own, since a broken R installation can take Python down with it.
    with working("loading R's packages"):
        command = [sys.executable, "-m", "pybridge.r.probe", *_R_PACKAGES]
        probe = subprocess.run(command, capture_output=True, text=True, check=False)
    versions = probe.stdout.split("\n")[-len(_R_PACKAGES) - 2 : -1]
    if probe.returncode:
        print(f"\nThe R engine cannot start. {probe.stderr.strip().rpartition(chr(10))[2] or 'R crashed.'}")
    else:
        _line("R version", versions[0], "")
        for (name, use), version in zip(_R_PACKAGES.items(), versions[1:], strict=True):
            _line(name, version, f'for {use}; in R: install.packages("{name}")')
    ready = not probe.returncode and all(versions)
    print("\nBoth engines are ready." if ready else "\nThe native engine needs none of R.")
    if not ready:
        raise typer.Exit(R_UNAVAILABLE)


def _line(name: str, found: str | None, advice: str) -> None:
    print(f"  {name:<18} {found or f'MISSING - {advice}'}")


COMMANDS: list[Callable[..., None]] = [apply, explore, doctor]
