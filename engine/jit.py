"""How the hot path is compiled, and where the compiled code is kept."""

import hashlib
import io
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit  # Its stubs lack the options used here.
_PACKAGE = Path(__file__).parent
# Compiled code allocates nothing, so it can do without numba's reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "fastmath": True}
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def _cache_homes() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield _PACKAGE / "__pycache__"
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
    if user_cache.is_absolute():
        yield user_cache / "paper-soccer"
    shared = Path(tempfile.gettempdir()) / f"paper-soccer-{_user_id()}"
    try:
        shared.mkdir(mode=0o700, exist_ok=True)
    except OSError:
        return
    # The cache is code that gets run, so a directory that someone else made will not do.
    if shared.lstat().st_uid == _user_id():
        yield shared


def _user_id() -> int:
    return os.getuid() if hasattr(os, "getuid") else 0


def _cache_directory() -> Path | None:
    """A writable directory named after the source, or None if nothing can be written.

    numba notices a change to a function's own file, but not to the files that it calls into.
    """
    digest = hashlib.sha256()
    for path in sorted(_PACKAGE.rglob("*.py")):
        if b"from engine.jit import" in (source := path.read_bytes()):
            digest.update(source)
    for home in _cache_homes():
        directory = home / f"engine-{digest.hexdigest()[:12]}"
        try:
            directory.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=directory).close()
        except OSError:
            continue
        return directory
    return None


@contextmanager
def _write_with_checksum(open_for_write: Callable[[str], Any], path: str) -> Iterator[io.BytesIO]:
    """numba's files are pickles, so it never reads as far as the checksum at their end."""
    content = io.BytesIO()
    yield content
    with open_for_write(path) as file:
        file.write(content.getvalue() + hashlib.sha256(content.getvalue()).digest())


def _is_whole(path: Path) -> bool:
    try:
        data = path.read_bytes()
    except OSError:
        return False
    return hashlib.sha256(data[:-_CHECKSUM_BYTES]).digest() == data[-_CHECKSUM_BYTES:]


def _discard_damaged_files(cache: Path) -> None:
    """numba would crash on them, or run damaged machine code. What is missing, it compiles."""
    if damaged := [path for path in cache.rglob("*.nb[ic]") if not _is_whole(path)]:
        print(f"The engine's cache in {cache} is damaged: compiling again.", file=sys.stderr)
    for path in damaged:
        with suppress(OSError):
            path.unlink()


_CACHE = _cache_directory()
if _CACHE:
    _discard_damaged_files(_CACHE)


def compiled(function: Function) -> Function:
    """Compile a function that Python calls, and cache it on disk."""
    usual = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    numba.config.CACHE_DIR = str(_CACHE)  # type: ignore[attr-defined]
    try:
        dispatcher = _njit(cache=_CACHE is not None, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual  # type: ignore[attr-defined]
    if _CACHE and dispatcher is not function:  # NUMBA_DISABLE_JIT leaves the function as it is.
        files = dispatcher._cache._cache_file  # numba has no public hook for writing its cache.
        files._open_for_write = partial(_write_with_checksum, files._open_for_write)
        # `load_overload` first starts the whole compiler: 35 MB that cached code never uses.
        dispatcher._cache.load_overload = dispatcher._cache._load_overload
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, _njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Like `inner`, for a small function whose vectors must stay in registers."""
    decorate = _njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(Function, decorate(function))
