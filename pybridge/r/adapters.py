"""Every adapter, under the name of its public function."""

from pybridge.r import cutpoints, models, raters

ADAPTERS = {adapter.program: adapter for module in (cutpoints, raters, models) for adapter in module.ADAPTERS}
