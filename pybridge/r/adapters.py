"""Every adapter, under the name of its public function."""

from pybridge.r import cutpoints, raters

ADAPTERS = {adapter.program: adapter for module in (cutpoints, raters) for adapter in module.ADAPTERS}
