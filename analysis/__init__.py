"""The pandas side: rules, runs, estimates, studies, plots and reports."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any


class _Moved(ModuleType):
    """A module that copied notebooks still import. Its names are in `reports/aliases.py`."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.reports.aliases"), name)


for _path in ("bench", "findings", "reports.sections"):
    sys.modules[f"{__name__}.{_path}"] = _Moved(f"{__name__}.{_path}")
