"""How entries and drafts are stored: as compressed JSON."""

import zlib
from datetime import datetime

import msgspec

from dvt_desktop.chart.entries import AnyEntry, Entry
from dvt_desktop.chart.values import Value
from dvt_desktop.review.current_patient import Draft

UNREADABLE = (zlib.error, msgspec.DecodeError)  # what unpacking raises for damaged bytes
_ENTRY = msgspec.json.Decoder(Entry[Value])


def pack(value: AnyEntry | Draft) -> bytes:
    return zlib.compress(msgspec.json.encode(value, order="deterministic"))


def unpack_entry(packed: bytes) -> AnyEntry:
    return _ENTRY.decode(zlib.decompress(packed))


def unpack_draft(packed: bytes) -> Draft:
    return msgspec.json.decode(zlib.decompress(packed), type=Draft)


def sortable(moment: datetime) -> float:
    """For a column by which rows are sorted or compared."""
    return moment.timestamp()
