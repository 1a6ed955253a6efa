"""An example patient who has been seen many times, for timing an answer."""

from datetime import timedelta
from itertools import cycle

from dvt_desktop import registry
from dvt_desktop.chart.entries import AnyEntry
from dvt_desktop.chart.open_visit import Unsaved
from dvt_desktop.chart.values import Note, Status, StatusChanged
from dvt_desktop.review.current_patient import CurrentPatient, Draft
from dvt_desktop.review.recording import Recording
from dvt_desktop.shell.patient_view import PatientView
from dvt_desktop.system import clock

_OPEN_CASES = 3


def show_a_long_chart(view: PatientView, entries: int) -> None:
    """A case every two months, of each kind in turn, and today a new one about the leg."""
    patient_id, pathways = Unsaved().patient, view.patient.pathways
    examples = {
        k: registry.load(k, "page.page").Page(view.patient).example() for k in registry.KINDS
    }
    stored: list[AnyEntry] = []
    for place, kind in enumerate(cycle(examples)):
        if len(stored) >= entries:
            break
        then = clock.now() - timedelta(days=61 * (place + 1))
        patient = CurrentPatient(pathways, (), Draft(Unsaved(patient_id)))
        patient.fill(kind, pathways[kind].values(examples[kind]), then)
        patient.put(kind, "note", Note("An example note."), then)
        recording = Recording(patient, kind, then)
        recording.has_no_other_condition()
        recording.add_names("allergies", "", is_complete=True)
        recording.add_names("medicines", "", is_complete=True)
        if place >= _OPEN_CASES:
            patient.visit.add(StatusChanged(Status.CLOSED), then, patient.case(kind))
        stored += patient.entries()
    view.show_patient(stored, Draft(Unsaved(patient_id)))
    view.is_example = True  # so that it is never saved
    view.page.show_example()
