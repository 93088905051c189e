"""Values as R code. Whatever a text holds, it stays one string."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np


class RList(dict[str, Any]):
    """A named list, where a plain dict is a named vector."""


def r_literal(value: Any) -> str:
    if isinstance(value, RList):
        return f"list({', '.join(f'{name} = {r_literal(item)}' for name, item in value.items())})"
    if isinstance(value, bool | np.bool_):
        return str(value).upper()
    if isinstance(value, str):
        plain = (
            c
            if c.isascii() and c.isprintable() and c not in '"\\'
            else f"\\{c}"
            if c in '"\\'
            else f"\\U{{{ord(c):x}}}"
            for c in value
        )
        return f'"{"".join(plain)}"'
    if isinstance(value, Mapping):
        return f"stats::setNames({r_literal(list(value.values()))}, {r_literal(list(value))})"
    if np.ndim(value) == 0:
        number = repr(float(value))
        return {"nan": "NA", "inf": "Inf", "-inf": "-Inf"}.get(number, number.removesuffix(".0"))
    cells = np.asarray(value) * 1 if np.asarray(value).dtype == bool else np.asarray(value, dtype=object)
    listed = f"c({', '.join(map(r_literal, cells.ravel(order='F')))})"
    return listed if cells.ndim == 1 else f"matrix({listed}, {len(cells)})"
