"""The assessments, in the sidebar's order. Each part of one is imported when it is first used."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Literal

from dvt_desktop.core.visit import Clinic
from dvt_desktop.documents.tasks import KIND_LABELS
from dvt_desktop.review.pathway import AnyPathway

KINDS = KIND_LABELS
MAIN_KIND = "dvt"

Part = Literal[
    "case",
    "page.page",
    "page.settings",
    "batch",
    "wording.papers",
    "wording.model_card",
    "training.command",
]


class ClinicPathways(dict[str, AnyPathway]):
    """Each kind's rules under one clinic's settings. A model is loaded when it is first needed."""

    def __init__(self, clinic: Clinic, patient_is_present: bool = True) -> None:
        self.clinic, self._patient_is_present = clinic, patient_is_present

    def __missing__(self, kind: str) -> AnyPathway:
        pathway: AnyPathway = load(kind, "case").PATHWAY(self.clinic)
        pathway.patient_is_present = self._patient_is_present
        return self.setdefault(kind, pathway)


def load(kind: str, part: Part) -> ModuleType:
    return import_module(f"dvt_desktop.assessments.{kind}.{part}")


def has(kind: str, part: Part) -> bool:
    """Not every assessment has settings of its own, or a model to train."""
    try:
        return find_spec(f"dvt_desktop.assessments.{kind}.{part}") is not None
    except ModuleNotFoundError:  # nor the folder that the part would be in
        return False
