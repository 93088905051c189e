"""The files of R, SPSS, Stata and SAS."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pybridge.errors import InputError
from pybridge.inputs.options import plain

if TYPE_CHECKING:
    import pandas as pd

R_FILES = (".rds", ".rda", ".rdata")
LABELLED_FILES = {
    ".sav": "read_sav",
    ".zsav": "read_sav",
    ".por": "read_por",
    ".dta": "read_dta",
    ".sas7bdat": "read_sas7bdat",
    ".xpt": "read_xport",
}


def read_r_frames(path: Path) -> dict[str, pd.DataFrame]:
    """The data frames in a file, by name. A matrix counts if it is the only table."""
    import pandas as pd
    import rdata

    standard = rdata.conversion.DEFAULT_CLASS_MAP

    def data_frame(columns: Any, attributes: Mapping[str, Any]) -> Any:
        # scale() leaves a matrix of one column.
        flat = {name: x[:, 0] if getattr(x, "shape", ())[1:] == (1,) else x for name, x in columns.items()}
        return standard["data.frame"](flat, attributes)

    classes = {
        **standard,
        "data.frame": data_frame,
        "Date": lambda days, _: pd.to_datetime(pd.Series(days, dtype=float), unit="D").to_numpy(),
        "POSIXct": lambda seconds, _: pd.to_datetime(pd.Series(seconds, dtype=float), unit="s", utc=True).array,
    }
    read = rdata.read_rds if path.suffix.lower() == ".rds" else rdata.read_rda
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about classes that it has no type for, whose values it keeps
            content = read(path, constructor_dict=classes)
    except (ValueError, NotImplementedError, AssertionError) as error:
        raise InputError(
            f"It cannot be read ({error!r}). If it holds models or functions, save the data frame alone with saveRDS."
        ) from error
    objects = {path.stem: content} if read is rdata.read_rds else content
    frames = {str(name): x for name, x in objects.items() if isinstance(x, pd.DataFrame)}
    matrices = {str(name): x for name, x in objects.items() if getattr(x, "ndim", 0) == 2}
    if not matrices:
        raise InputError("It holds no data frame.")
    return frames or {
        name: x.to_pandas() if hasattr(x, "to_pandas") else pd.DataFrame(x).rename(columns=lambda j: f"V{j + 1}")
        for name, x in matrices.items()
    }


def read_labelled(path: Path, numeric: Sequence[str] | None) -> pd.DataFrame:
    """With value labels in place of the codes, except in the `numeric` columns; with None, nowhere."""
    import pandas as pd

    try:
        import pyreadstat
    except ImportError:
        raise InputError("SPSS, Stata and SAS files need a reader: pip install pyreadstat") from None
    frame, meta = getattr(pyreadstat, LABELLED_FILES[path.suffix.lower()])(path)
    for name, labels in meta.variable_value_labels.items() if numeric is not None else ():
        codes, values = sorted(labels), frame[name].dropna()
        if not values.isin(codes).all():
            frame.attrs[name] = _stray_code(values, labels)
        elif plain(name) not in map(plain, numeric or ()):
            # Two codes such as 1 = yes, 2 = no say nothing about which is the higher.
            ordered = len(codes) > 2 or codes == [0, 1]
            levels = list(dict.fromkeys(labels[code] for code in codes))
            frame[name] = pd.Categorical(frame[name].map(labels), levels, ordered)
    return frame


def _stray_code(values: Any, labels: Mapping[Any, str]) -> str | None:
    """A labelled code far outside the measurements, such as 99 = "refused", which must not count as a score."""
    measured = values[~values.isin(list(labels))]
    if values.dtype.kind not in "if" or measured.nunique() < 3:
        return None
    reach = measured.max() - measured.min()
    far = values[(values > measured.max() + reach) | (values < measured.min() - reach)]
    return f"{far.iloc[0]:g}, labelled {labels[far.iloc[0]]!r}" if len(far) else None
