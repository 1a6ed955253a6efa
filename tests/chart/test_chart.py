from dvt_desktop.chart.chart import Chart, separate_charts
from dvt_desktop.chart.values import Allergy, Identity, SamePatient, Status, StatusChanged
from dvt_desktop.core.patient import Patient
from tests.review.room import Room


def test_a_correction_replaces_its_entry_and_a_retraction_removes_both():
    room = Room()
    slip = room.record(Allergy("Latex"))
    corrected = room.later(1).record(Allergy("Eliquis"), replaces=slip)
    assert room.patient.chart().entries == [corrected]
    room.later(1).retract(corrected)
    assert room.patient.chart().entries == []


def test_a_case_can_be_closed_and_reopened():
    room = Room().see("dvt").close("dvt")
    assert room.review.tasks == ()
    room.record(StatusChanged(Status.OPEN), "dvt")
    assert list(room.tasks) == ["d_dimer"]


def test_joins_make_one_chart_until_they_are_retracted_and_each_patient_keeps_their_name():
    rooms = first, second, third = Room(), Room().later(1), Room().later(2)
    for room, name in zip(rooms, "ABC", strict=True):
        room.record(Identity(Patient(f"Example {name}")))
    second.record(SamePatient(first.patient.id))
    wrong = third.record(SamePatient(second.patient.id))
    third.record(SamePatient("a patient whose entries have not arrived"))

    def charts():
        return separate_charts(entry for room in rooms for entry in room.patient.entries())

    (joined,) = map(Chart, charts())
    assert joined.identity().name == "Example C"
    assert joined.identity(first.patient.id).name == "Example A"
    third.later(1).retract(wrong)
    assert [Chart(entries).identity().name for entries in charts()] == ["Example B", "Example C"]
