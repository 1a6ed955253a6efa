"""One consultation of any kind, frozen: what a page hands over to be printed or saved."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from dvt_desktop.core.advice import Urgency
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.cautions import Cautions
from dvt_desktop.core.document import Document
from dvt_desktop.core.visit import Visit


class Consultation(Struct, frozen=True):
    """Everything outside `answers` and `result` means the same in every assessment."""

    kind: str  # a key of the registry
    visit: Visit
    version: int  # of the layout of `answers` and `result`, which their assessment owns
    answers: dict[str, Any]
    result: dict[str, Any]
    documents: dict[str, Document] = {}  # "report", "patient_sheet", "referral", once complete
    next_step: str = ""  # the headline of the advice; empty while the form is incomplete
    due: datetime | None = None  # set while something is outstanding
    physician_suspects: Answer = Answer.UNKNOWN
    system_positive: Answer = Answer.UNKNOWN
    urgency: Urgency | None = None
    reason: str = ""  # for the next step
    patient_step: str = ""  # the next step as the patient sheet puts it; empty after a departure
    cautions: Cautions = Cautions()
    carried: frozenset[str] = frozenset()  # the answers and alerts that came from other assessments
    heeded: frozenset[str] = frozenset()  # those of them that were another's caution
