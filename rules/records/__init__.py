"""Game records in kurnik's format, with extra headers for the variants."""

from rules.records.errors import MAX_RECORD_BYTES, BrokenRecord, Flaw
from rules.records.reader import read_records, scan_records
from rules.records.record import Record, to_match
from rules.records.selection import select_records
from rules.records.writer import write_match, write_records

__all__ = [
    "MAX_RECORD_BYTES",
    "BrokenRecord",
    "Flaw",
    "Record",
    "read_records",
    "scan_records",
    "select_records",
    "to_match",
    "write_match",
    "write_records",
]
