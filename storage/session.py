"""What query functions run their SQL on: the database itself, a transaction or a batch."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import aiosqlite

from storage.errors import StorageDamaged, StorageUnavailable, means_damage

Parameters = Sequence[Any] | Mapping[str, Any]
Row = sqlite3.Row
# A row that is read only by name.
Columns = Row | Mapping[str, Any]


@contextmanager
def faults_named() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if means_damage(error):
            raise StorageDamaged(str(error)) from error
        if not isinstance(error, sqlite3.OperationalError):
            raise
        if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
            raise  # A mistake in the SQL, not a fault of the machine.
        raise StorageUnavailable(str(error)) from error


class Session:
    """Runs SQL. Query functions take one, so they work alone or inside a transaction."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        with faults_named():
            return list(await self._connection.execute_fetchall(sql, parameters))

    async def row(self, sql: str, parameters: Parameters = ()) -> Row | None:
        rows = await self.rows(sql, parameters)
        return rows[0] if rows else None

    async def by_key(self, sql: str, parameters: Parameters) -> list[Row]:
        """For a query that only follows primary keys."""
        return await self.rows(sql, parameters)

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        row = await self.row(sql, parameters)
        return row[0] if row else None

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Run a statement that changes data, and give its RETURNING rows."""
        return await self.rows(sql, parameters)

    async def insert(self, table: str, columns: Mapping[str, Any]) -> int:
        """Add a row and give its id. Names come from our code; only values are data."""
        names, slots = ", ".join(columns), ", ".join(f":{name}" for name in columns)
        sql = f"INSERT INTO {table} ({names}) VALUES ({slots}) RETURNING id"
        return int((await self.write(sql, columns))[0][0])

    async def recall(self, key: str) -> str | None:
        value: str | None = await self.value("SELECT value FROM meta WHERE key = ?", (key,))
        return value

    async def note(self, key: str, value: str) -> None:
        await self.write("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


class Transaction(Session):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self.callbacks: list[Callable[[], None]] = []

    def after_commit(self, callback: Callable[[], None]) -> None:
        """It is never called if the transaction is rolled back."""
        self.callbacks.append(callback)


class BriefTransaction(Transaction):
    """Its statements run on the event loop, which has the connection to itself until it ends."""

    async def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        with faults_named():
            return self._connection._conn.execute(sql, parameters).fetchall()


class Recorder(Session):
    """Notes writes for later. It cannot read, and its writes give no rows."""

    def __init__(self) -> None:
        self.statements: list[tuple[str, Parameters]] = []

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        self.statements.append((sql, parameters))
        return []


def assignments(columns: Mapping[str, Any]) -> str:
    """The SET list of an UPDATE, for named parameters."""
    return ", ".join(f"{name} = :{name}" for name in columns)
