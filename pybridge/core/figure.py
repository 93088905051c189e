"""A figure that a notebook can show although pyplot does not know of it."""

from __future__ import annotations

import io

from matplotlib import figure


class Figure(figure.Figure):
    def _repr_png_(self) -> bytes:
        out = io.BytesIO()
        self.savefig(out, format="png", dpi=110)
        return out.getvalue()
