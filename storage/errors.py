"""What can go wrong with the database file, as opposed to mistakes in our SQL."""

import sqlite3


class UnusableDatabase(Exception):
    """The file cannot be opened or copied, and was left as it was."""


class StorageUnavailable(Exception):
    """The disk is full, or the file is locked or unreadable. Nothing was written."""


class StorageBusy(StorageUnavailable):
    """The write waited too long behind our own other writes."""


class StorageDamaged(StorageUnavailable):
    """The file is corrupt, or was deleted or replaced while open. Waiting will not mend it."""


def result_code(error: BaseException) -> int | None:
    """SQLite's primary result code, if the error came from SQLite itself."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return None if code is None else code & 0xFF


def means_damage(error: BaseException) -> bool:
    if isinstance(error, sqlite3.OperationalError) and result_code(error) is None:
        return "decode" in str(error)  # Python found stored text that is not UTF-8.
    return result_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
