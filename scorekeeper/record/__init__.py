"""The JSON record of a game, to and from the rules' values."""

from .archive import Archive, Copy, read_archive
from .decoding import decode, encode
from .faults import BadRecord
from .reading import Record, read_deal, read_record
from .report import report_of
from .writing import write_deal, write_record

__all__ = [
    "Archive",
    "BadRecord",
    "Copy",
    "Record",
    "decode",
    "encode",
    "read_archive",
    "read_deal",
    "read_record",
    "report_of",
    "write_deal",
    "write_record",
]
