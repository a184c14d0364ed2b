"""Compiling search code, and what the searches share.

Numba is loaded by the first use of a name below, so `limits` and `cache` can be had without it.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from klondike.kernels.compiling import hot_step, is_compiled, kernel, step
    from klondike.kernels.intrinsics import bit_length, popcount, prefetch, trailing_zeros

_COMPILING = ("hot_step", "is_compiled", "kernel", "step")

__all__ = [
    "bit_length",
    "hot_step",
    "is_compiled",
    "kernel",
    "popcount",
    "prefetch",
    "step",
    "trailing_zeros",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "compiling" if name in _COMPILING else "intrinsics"
    return getattr(import_module(f"{__name__}.{module}"), name)
