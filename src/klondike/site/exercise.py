"""Running every kernel once, which shows the build what they take and what they import."""

import inspect
import pkgutil
from importlib import import_module
from types import ModuleType

from klondike.engine.rules import VARIANTS, Rules

KERNEL_PACKAGES = ("solver", "player")
# Only surveys use these modules.
_NOT_FOR_A_BROWSER = ("exits",)
_WARMERS = ("prepare", "warm_up")


def modules_of(package: str, but: tuple[str, ...] = ()) -> list[ModuleType]:
    """A module of klondike and all those under it, imported."""
    found = [top := import_module(f"klondike.{package}")]
    for child in pkgutil.iter_modules(getattr(top, "__path__", ())):
        if child.name not in but:
            found += modules_of(f"{package}.{child.name}", but)
    return found


def exercise_kernels() -> None:
    """Call each `prepare` and `warm_up` that needs no argument."""
    from klondike.solver import prepare

    modules = [
        module for name in KERNEL_PACKAGES for module in modules_of(name, _NOT_FOR_A_BROWSER)
    ]
    for variant in VARIANTS:
        prepare(Rules(variant))
    for module in modules:
        for warmer in filter(None, (getattr(module, name, None) for name in _WARMERS)):
            parameters = inspect.signature(warmer).parameters.values()
            if all(parameter.default is not parameter.empty for parameter in parameters):
                warmer()
