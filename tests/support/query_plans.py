"""What SQLite does for the statements that the bot really runs."""

import re
import sqlite3
from contextlib import closing

from storage.schema import open_read_only

# Each holds only running or unfinished things, however large its table grows.
_SMALL_INDEXES = ("matches_playing", "matches_alarm", "tournaments_active")


async def trace(db):
    """A list that fills with the statements that this database runs."""
    statements = []
    for session in (db, db._writer):
        await session._connection.set_trace_callback(statements.append)
    db._direct.set_trace_callback(statements.append)
    return statements


def plans(path, statements):
    """The plan of each kind of query, by its text with the values left out."""
    found = {}
    with closing(open_read_only(path)) as connection:
        for sql in statements:
            shape = re.sub(r"'[^']*'|-?\b\d[\d.e+]*", "?", " ".join(sql.split()))
            if shape not in found and re.match("SELECT|UPDATE|DELETE", shape):
                try:
                    found[shape] = [
                        row[3] for row in connection.execute(f"EXPLAIN QUERY PLAN {sql}")
                    ]
                except sqlite3.Error as error:
                    raise AssertionError(sql) from error
    return found


def scans(plan):
    """The steps that read a whole table, or a whole index that grows with history."""
    return [
        step
        for step in plan
        if (step.startswith("SCAN") or "AUTOMATIC" in step)
        and not re.search(r"VIRTUAL TABLE|subquery|CONSTANT ROW", step)
        and not step.endswith(_SMALL_INDEXES)
    ]
