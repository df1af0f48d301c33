"""The JSON record of a game, to and from the rules' values."""

from .archive import Archive, read_archive, write_archive
from .decoding import decode, encode
from .faults import BadRecord
from .reading import Record, read_deal, read_record
from .report import report_of
from .writing import write_deal, write_record

__all__ = [
    "Archive",
    "BadRecord",
    "Record",
    "decode",
    "encode",
    "read_archive",
    "read_deal",
    "read_record",
    "report_of",
    "write_archive",
    "write_deal",
    "write_record",
]
