"""The open database: one connection that writes, and others that read without waiting for it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from storage.schema import migrate, open_read_only

Parameters = Sequence[Any] | Mapping[str, Any]
Row = sqlite3.Row

# Short, so that a player hears of a locked database instead of waiting on it.
_BUSY_SECONDS = 1.0
_QUEUE_SECONDS = 8.0


class StorageUnavailable(Exception):
    """The disk is full, or the file is locked or unreadable. Nothing was written."""


@contextmanager
def _faults_named() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
            raise  # A mistake in the SQL, not a fault of the machine.
        raise StorageUnavailable(str(error)) from error


def _commit_together(
    connection: sqlite3.Connection, statements: list[tuple[str, Parameters]]
) -> list[list[Row] | Exception]:
    """A fault of the machine undoes them all. Any other error is its own statement's result."""
    results: list[list[Row] | Exception] = []
    with _faults_named(), connection:
        connection.execute("BEGIN IMMEDIATE")
        for statement in statements:
            try:
                with _faults_named():
                    results.append(connection.execute(*statement).fetchall())
            except (sqlite3.Error, OverflowError, UnicodeError) as error:
                results.append(error)
    return results


class Session:
    """Runs SQL. Query functions take one, so they work alone or inside a transaction."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        with _faults_named():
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


def assignments(columns: Mapping[str, Any]) -> str:
    """The SET list of an UPDATE, for named parameters."""
    return ", ".join(f"{name} = :{name}" for name in columns)


class Database(Session):
    """Reads see only what is committed. A lone `write` commits before it returns."""

    def __init__(
        self, reader: aiosqlite.Connection, writer: aiosqlite.Connection, direct: sqlite3.Connection
    ) -> None:
        super().__init__(reader)
        self._direct = direct
        self._writer = Session(writer)
        self._turn = asyncio.Lock()
        self._waiting: dict[asyncio.Future[list[Row]], tuple[str, Parameters]] = {}
        self._commits: set[asyncio.Task[None]] = set()
        self.on_fault: Callable[[], None] = lambda: None

    @classmethod
    async def open(cls, path: Path) -> "Database":
        await asyncio.to_thread(migrate, path)
        direct = open_read_only(path, timeout=0)
        direct.row_factory = Row
        return cls(await _connect(path, "query_only = ON"), await _connect(path), direct)

    async def close(self) -> None:
        await asyncio.gather(*self._commits)
        self._direct.close()
        await self._connection.close()
        await self._writer._connection.close()

    async def by_key(self, sql: str, parameters: Parameters) -> list[Row]:
        """On the event loop, since the read is quicker than handing it to a thread."""
        try:
            return self._direct.execute(sql, parameters).fetchall()
        except sqlite3.OperationalError:  # Only the thread may wait for a lock.
            return await self.rows(sql, parameters)

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        answer: asyncio.Future[list[Row]] = asyncio.get_running_loop().create_future()
        self._waiting[answer] = sql, parameters
        if len(self._waiting) == 1:
            commit = asyncio.create_task(self._commit_waiting())
            self._commits.add(commit)
            commit.add_done_callback(self._commits.discard)
        return await answer

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        """All or nothing. Other writers wait meanwhile, so do nothing slow inside."""
        async with self._writing():
            try:
                await self._writer.write("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.write("COMMIT")
            except BaseException:
                await asyncio.shield(self._writer._connection.rollback())
                raise

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would otherwise linger."""
        async with self._writing():
            await self._writer.write("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _commit_waiting(self) -> None:
        """Writes that have queued up share one commit, so a crowd costs one wait for the disk."""
        batch = self._waiting
        results: Sequence[list[Row] | BaseException]
        try:
            async with self._writing():
                self._waiting = {}
                # aiosqlite has no public way to run several statements in one visit to its thread.
                writer: Any = self._writer._connection
                results = await writer._execute(_commit_together, writer._conn, [*batch.values()])
        except Exception as error:
            if self._waiting is batch:
                self._waiting = {}
            results = [error] * len(batch)
        for answer, result in zip(batch, results, strict=True):
            if answer.cancelled():
                continue
            if isinstance(result, BaseException):
                answer.set_exception(result)
            else:
                answer.set_result(result)

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(_QUEUE_SECONDS if self._turn.locked() else None):
                await self._turn.acquire()
        except TimeoutError as error:
            self.on_fault()
            raise StorageUnavailable("writes are queueing") from error
        try:
            yield
        except StorageUnavailable:
            self.on_fault()
            raise
        finally:
            self._turn.release()


async def _connect(path: Path, *pragmas: str) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
    connection.row_factory = Row
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", *pragmas):
        await connection.execute_fetchall(f"PRAGMA {pragma}")
    return connection
