"""The open database: one connection that writes, and others that read without waiting for it."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

import aiosqlite

from storage.backups import daily_folder, rescue
from storage.connections import Progress, open_read_only
from storage.damage import Inspector
from storage.errors import StorageBusy, StorageDamaged, StorageUnavailable
from storage.schema import explain, migrate
from storage.session import (
    BriefTransaction,
    Parameters,
    Recorder,
    Row,
    Session,
    Transaction,
    faults_named,
)

log = logging.getLogger(__name__)

# Statements that are saved all together or not at all.
_Writes = Sequence[tuple[str, Parameters]]

# Short, so that a player hears of a locked database instead of waiting on it.
_BUSY_SECONDS = 1.0
_QUEUE_SECONDS = 8.0
# How long `check` waits for a full check, which then goes on without it.
_CHECK_SECONDS = 2.0
# Before each try to empty the write-ahead log. Together they outlast a player's query.
_SCRUB_PAUSES = (0, 0.02, 0.05, 0.2)


def _require_file(inspector: Inspector) -> None:
    if reason := inspector.lost_file():
        raise StorageDamaged(reason)


def _run_whole(connection: sqlite3.Connection, writes: _Writes) -> list[Row]:
    if len(writes) == 1:  # SQLite itself undoes a statement that fails.
        return connection.execute(*writes[0]).fetchall()
    connection.execute("SAVEPOINT batch")
    try:
        for statement in writes:
            connection.execute(*statement).fetchall()
    except Exception:
        if connection.in_transaction:  # A full disk, say, has already undone everything.
            connection.execute("ROLLBACK TO batch")
        raise
    finally:
        if connection.in_transaction:
            connection.execute("RELEASE batch")
    return []


def _commit_together(
    connection: sqlite3.Connection, waiting: list[_Writes], inspector: Inspector
) -> list[list[Row] | Exception]:
    """A fault of the machine undoes them all. Any other error goes only to its own caller."""
    results: list[list[Row] | Exception] = []
    with faults_named(), connection:
        connection.execute("BEGIN IMMEDIATE")
        for writes in waiting:
            try:
                with faults_named():
                    results.append(_run_whole(connection, writes))
            except (sqlite3.Error, OverflowError, UnicodeError) as error:
                results.append(error)
        _require_file(inspector)
    return results


def _empty_log(connection: sqlite3.Connection) -> bool:
    """Whether it could be done at once. SQLite would wait for readers with the write lock held."""
    with faults_named():
        connection.execute("PRAGMA busy_timeout = 0").fetchall()
        try:
            return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
        finally:
            connection.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}").fetchall()


class Database(Session):
    """Reads see only what is committed. A lone `write` commits before it returns."""

    def __init__(
        self,
        path: Path,
        reader: aiosqlite.Connection,
        writer: aiosqlite.Connection,
        direct: sqlite3.Connection,
    ) -> None:
        super().__init__(reader)
        self.path = path
        # While this is set, writes are refused. Only `check` clears it.
        self.damaged = False
        # Called when a write fails for a fault of the machine, and whenever damage is found.
        self.on_fault: Callable[[], None] = lambda: None
        # Called when a write is given up for the queue ahead of it.
        self.on_busy: Callable[[], None] = lambda: None
        self._direct = direct
        self._writer = Session(writer)
        self._inspector = Inspector(path.absolute())
        self._turn = asyncio.Lock()
        self._waiting: dict[asyncio.Future[list[Row]], _Writes] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._checking: asyncio.Task[None] | None = None
        self._rescuing: asyncio.Task[None] | None = None
        self._closing = threading.Event()
        self._scrub_owed = False

    @classmethod
    async def open(cls, path: Path) -> "Database":
        await _migrate(path)
        async with AsyncExitStack() as opened:
            try:
                reader = await _connect(opened, path, "query_only = ON")
                writer = await _connect(opened, path)
                direct = open_read_only(path, timeout=0)
            except sqlite3.Error as error:
                raise explain(path, error) from error
            opened.pop_all()
        direct.row_factory = Row
        return cls(path, reader, writer, direct)

    async def close(self) -> None:
        if not self._closing.is_set() and (reason := self._inspector.lost_file()):
            self._note_damage(reason)  # The last chance to rescue it.
        self._closing.set()
        while unfinished := [task for task in self._tasks if not task.done()]:
            await asyncio.wait(unfinished)
        self._direct.close()
        await self._connection.close()
        await self._writer._connection.close()

    async def check(self) -> None:
        """Look for damage now, or see whether it has gone. Never raises."""
        if self._closing.is_set():
            return
        if not self._checking or self._checking.done():
            self._checking = self._spawn(self._check())
        await asyncio.wait([self._checking], timeout=_CHECK_SECONDS)

    def report_damage(self, reason: str) -> None:
        """Refuse writes from now on, and tell the operator once."""
        self._note_damage(reason)
        self.on_fault()

    async def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        try:
            return await super().rows(sql, parameters)
        except StorageDamaged as error:
            self.report_damage(str(error))
            raise

    async def by_key(self, sql: str, parameters: Parameters) -> list[Row]:
        """On the event loop, since the read is quicker than handing it to a thread."""
        try:
            return self._direct.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError:  # Only the thread may wait for a lock. It names faults too.
            return await self.rows(sql, parameters)

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return await self._queue([(sql, parameters)])

    @asynccontextmanager
    async def batch(self) -> AsyncIterator[Session]:
        """Writes that need no answers. All of them are saved as the block ends, or none.

        Unlike a transaction, it keeps no other writer waiting, so a crowd can use it at once.
        """
        recorder = Recorder()
        yield recorder
        if recorder.statements:
            await self._queue(recorder.statements)

    def _queue(self, writes: _Writes) -> asyncio.Future[list[Row]]:
        answer: asyncio.Future[list[Row]] = asyncio.get_running_loop().create_future()
        self._waiting[answer] = writes
        if len(self._waiting) == 1:
            self._spawn(self._commit_waiting())
        return answer

    @asynccontextmanager
    async def transaction(self, *, brief: bool = False) -> AsyncIterator[Transaction]:
        """All or nothing. Other writers wait meanwhile, so do nothing slow inside.

        A `brief` one only follows indexes to a few rows. On a busy loop, handing each of its
        statements to a thread and back would keep every other writer waiting many times as long.
        """
        tx = (BriefTransaction if brief else Transaction)(self._writer._connection)
        async with self._writing():
            try:
                await self._writer.write("BEGIN IMMEDIATE")
                yield tx
                _require_file(self._inspector)
                await self._writer.write("COMMIT")
            except BaseException:
                await asyncio.shield(self._writer._connection.rollback())
                raise
        for callback in tx.callbacks:
            callback()

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would otherwise linger.

        A reader prevents that. Other writers go on meanwhile, and if the reader is a long one, such
        as a backup, a later `check` finishes the job.
        """
        self._scrub_owed = True
        for pause in _SCRUB_PAUSES:
            await asyncio.sleep(pause)
            async with self._writing():
                self._scrub_owed = not await self._on_writer_thread(_empty_log)
            if not self._scrub_owed:
                return

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _on_writer_thread(self, job: Callable[..., Any], *arguments: object) -> Any:
        # aiosqlite has no public way to run several statements in one visit to its thread.
        writer: Any = self._writer._connection
        return await writer._execute(job, writer._conn, *arguments)

    def _note_damage(self, reason: str) -> None:
        if not self.damaged:
            self.damaged = True
            log.error(
                "the database %s is damaged (%s), so nothing more is saved: stop the bot, move the "
                "file and its -wal and -shm away, put a backup from %s in its place, and start it",
                self.path,
                reason,
                daily_folder(self.path),
            )
        if not self._rescuing and self._inspector.lost_file():
            self._rescuing = self._spawn(self._rescue())

    async def _rescue(self) -> None:
        async with self._turn:
            await self._on_writer_thread(rescue, self.path)

    async def _check(self) -> None:
        inspector, was_damaged = self._inspector, self.damaged
        try:
            reason = inspector.lost_file()
            if not reason and was_damaged:
                reason = await asyncio.to_thread(inspector.look_fully, Progress(self._closing))
            elif not reason:
                reason = await asyncio.to_thread(inspector.look_quickly)
            if reason:
                self.report_damage(reason)
            elif was_damaged:
                await self._resume_writing()
            elif self._scrub_owed:
                await self.scrub()
        except Exception as error:  # A lock, say, proves neither damage nor soundness.
            if not self._closing.is_set():
                log.warning("could not check the database: %s", error)
        if self._rescuing:
            await asyncio.wait([self._rescuing])

    async def _resume_writing(self) -> None:
        # The connections may have cached pages from while the file was damaged.
        self._direct.execute("PRAGMA shrink_memory")
        for session in (self, self._writer):
            await session.rows("PRAGMA shrink_memory")
        self.damaged, self._rescuing = False, None
        log.warning("the database %s passed a full check, so saving goes on", self.path)

    async def _commit_waiting(self) -> None:
        """Writes that have queued up share one commit, so a crowd costs one wait for the disk."""
        batch = self._waiting
        results: Sequence[list[Row] | BaseException]
        try:
            async with self._writing():
                self._waiting = {}
                results = await self._on_writer_thread(
                    _commit_together, [*batch.values()], self._inspector
                )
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
            async with asyncio.timeout(_QUEUE_SECONDS) if self._turn.locked() else nullcontext():
                await self._turn.acquire()
        except TimeoutError as error:
            self.on_busy()
            raise StorageBusy("writes are queueing") from error
        try:
            if self.damaged:
                raise StorageDamaged("the database is damaged")
            yield
        except StorageDamaged as error:
            self.report_damage(str(error))
            raise
        except StorageUnavailable:
            self.on_fault()
            raise
        finally:
            self._turn.release()


async def _migrate(path: Path) -> None:
    """On a thread, which is stopped and waited for if this is cancelled."""
    stop = threading.Event()
    job = asyncio.get_running_loop().run_in_executor(None, migrate, path, stop)
    try:
        await asyncio.shield(job)
    except asyncio.CancelledError:
        stop.set()
        await asyncio.gather(job, return_exceptions=True)
        raise


async def _connect(opened: AsyncExitStack, path: Path, *pragmas: str) -> aiosqlite.Connection:
    connection = await opened.enter_async_context(
        aiosqlite.connect(
            path, isolation_level=None, timeout=_BUSY_SECONDS, check_same_thread=False
        )
    )
    connection.row_factory = Row
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", *pragmas):
        await connection.execute_fetchall(f"PRAGMA {pragma}")
    # The first read opens the write-ahead log, which the inspector watches too.
    await connection.execute_fetchall("SELECT 1 FROM meta LIMIT 1")
    return connection
