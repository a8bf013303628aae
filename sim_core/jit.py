"""How every kernel is compiled: once, cached on disk, and run with the GIL released."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic, register_jitable

from sim_core import kernel_cache

Function = TypeVar("Function", bound=Callable[..., Any])

_FAST: dict[str, Any] = {
    "forceinline": True,
    "error_model": "numpy",
    # Reordering sums lets LLVM vectorise them; NaN and infinity keep their meaning.
    "fastmath": {"reassoc", "contract", "arcp", "nsz"},
}
_LEAN = _FAST | {"_nrt": False, "no_rewrites": True, "no_cfunc_wrapper": True}
# Not numba's folder in the user's home: for one who has none, it makes a folder named "~".
_LOCATORS = "UserProvidedCacheLocator,InTreeCacheLocator"
_config: Any = numba.config
_configuring = threading.Lock()


def kernel(function: Function) -> Function:
    return _compiled(function, _FAST)


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so is spared counting references to every slice."""
    return _compiled(function, _LEAN)


def inner_kernel(function: Function) -> Function:
    """Part of a lean kernel. With no way in from Python, it compiles in a fraction of the time."""
    return cast(Function, cast(Any, register_jitable)(**_LEAN)(function))


def kernel_part(function: Function) -> Function:
    """An inner kernel with loops of its own. It is called and not copied, to compile less."""
    return cast(Function, cast(Any, register_jitable)(**_LEAN | {"forceinline": False})(function))


def exact_kernel(function: Function) -> Function:
    """A kernel that does its arithmetic in the order written."""
    return _compiled(function, {})


@cast(Callable[[Any], Callable[[Any], int]], intrinsic)
def take_next(_context: Any, counter: Any) -> Any:
    """In a kernel: add 1 to `counter[0]` and return what it was. No two threads get one number."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(counter)(context, builder, arguments[0]).data
        return builder.atomic_rmw("add", data, context.get_constant(counter.dtype, 1), "monotonic")

    return counter.dtype(counter), generate


def _compiled(function: Function, options: dict[str, Any]) -> Function:
    """Cached in NUMBA_CACHE_DIR, or beside its source, or in the spare folder, or not at all."""
    # numba names its files after this, so it never opens those of other code.
    function.__qualname__ += f"_{kernel_cache.fingerprint(function.__module__)}"
    options = options | {"nogil": True, "no_cfunc_wrapper": True}
    return cast(
        Function,
        _cached(function, options, _config.CACHE_DIR)
        or _cached(function, options, kernel_cache.spare_folder())
        or numba.njit(**options)(function),
    )


def _cached(function: Function, options: dict[str, Any], folder: str | None) -> object:
    """None if neither that folder nor the source's can be written."""
    with _configuring:  # the settings are put back, for the sake of the user's own numba code
        usual = _config.CACHE_DIR, _config.CACHE_LOCATOR_CLASSES
        _config.CACHE_DIR, _config.CACHE_LOCATOR_CLASSES = folder, _LOCATORS
        try:
            return numba.njit(cache=True, **options)(function)
        except RuntimeError:
            return None
        finally:
            _config.CACHE_DIR, _config.CACHE_LOCATOR_CLASSES = usual
