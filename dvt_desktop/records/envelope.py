"""What is kept around a Consultation of any kind. These are stored: add fields, never rename."""

import zlib
from datetime import datetime
from enum import StrEnum
from typing import NewType, TypeVar

import msgspec
from msgspec import Struct

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.consultation import Consultation
from dvt_desktop.core.patient import Patient

# Random, so that an id held across an erasure or a restore can never mean someone else.
RecordId = NewType("RecordId", str)
PatientId = NewType("PatientId", str)


class Status(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    WITHDRAWN = "withdrawn"


class Opinions(Struct, frozen=True):
    physician_suspects: Answer
    system_positive: Answer


class Record(Struct, frozen=True):
    """A saved consultation as it now stands: one row of a list."""

    id: RecordId
    patient_id: PatientId
    kind: str
    revision: int  # the latest, counted from 1
    patient: Patient
    physician: str
    seen_at: datetime
    next_step: str  # empty while the form is incomplete
    due: datetime | None
    first_opinions: Opinions | None = None  # those of the first complete revision
    status: Status = Status.OPEN
    outcome: Answer = Answer.UNKNOWN  # confirmed (YES) or excluded (NO), once closed
    diagnosis: str = ""
    reason: str = ""  # for closing or withdrawing
    departed: bool = False  # the physician did not follow `next_step`
    earlier_step: str = ""  # the last advice given, while a return visit is unfinished

    @property
    def parked(self) -> bool:
        return self.status is Status.OPEN and not self.next_step

    @property
    def outstanding(self) -> bool:
        return self.parked or (self.status is Status.OPEN and self.due is not None)

    def overdue(self, now: datetime) -> bool:
        return self.outstanding and self.due is not None and seconds(self.due) < seconds(now)


class Revision(Struct, frozen=True):
    number: int
    author: str
    at: datetime
    consultation: Consultation


class Action(StrEnum):
    CLOSED = "closed"
    WITHDRAWN = "withdrawn"
    REOPENED = "reopened"
    JOINED = "joined"  # moved to the history of an existing patient
    SEPARATED = "separated"  # taken out of one


class Event(Struct, frozen=True):
    action: Action
    author: str
    at: datetime
    outcome: Answer = Answer.UNKNOWN
    diagnosis: str = ""
    reason: str = ""


class Draft(Struct, frozen=True):
    consultation: Consultation
    record_id: RecordId | None = None
    patient_id: PatientId | None = None


UNREADABLE = (zlib.error, msgspec.DecodeError)  # what `unpack` raises for damaged bytes
_Stored = TypeVar("_Stored", Consultation, Draft)


def seconds(moment: datetime) -> int:
    return int(moment.timestamp())


def pack(value: Consultation | Draft) -> bytes:
    """Equal content gives equal bytes."""
    encoded = msgspec.json.encode(value, order="deterministic")
    try:
        msgspec.json.decode(encoded, type=type(value))
    except msgspec.ValidationError as error:  # such as a NaN in a plot, which JSON writes as null
        raise TypeError("This could be saved but never read back.") from error
    return zlib.compress(encoded)


def unpack(packed: bytes, kind: type[_Stored]) -> _Stored:
    return msgspec.json.decode(zlib.decompress(packed), type=kind)


decode_record = msgspec.json.Decoder(Record).decode
