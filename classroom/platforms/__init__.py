"""Learning platforms. Each module here defines one as `PLATFORM`; subpackages are helpers."""

from importlib import import_module
from pkgutil import iter_modules

from dashpot.classroom.platform import Export, Platform
from dashpot.classroom.tables import Table

HOME_MADE = Export()
_MODULES = sorted(module.name for module in iter_modules(__path__) if not module.ispkg)
PLATFORMS: list[Platform] = [import_module(f"{__name__}.{name}").PLATFORM for name in _MODULES]


def platform_named(name: str) -> Platform:
    return next((platform for platform in PLATFORMS if platform.name == name), Platform())


def all_exports() -> list[Export]:
    exports = (export for platform in PLATFORMS for export in platform.exports)
    return sorted(exports, key=lambda export: export.rank)


def export_of(table: Table) -> Export:
    return next((export for export in all_exports() if export.fits(table)), HOME_MADE)
