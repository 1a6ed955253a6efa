"""A well 30-year-old woman with every question answered, to be changed by each test."""

from hypothesis import strategies as st
from msgspec.structs import replace

from dvt_desktop.assessments.embolism import questions
from dvt_desktop.assessments.embolism.assess import assess
from dvt_desktop.assessments.embolism.model.strategy import Facilities
from dvt_desktop.assessments.embolism.questions import SCAN_FINDINGS, Alert, Answers, Suspicion
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import Wait
from dvt_desktop.core.d_dimer import Laboratory, Reported
from dvt_desktop.core.patient import Sex
from tests.charts import NOON

NOW = NOON
_ASKED = (*questions.WELLS_FINDINGS, questions.MOST_LIKELY, *questions.PERC_FINDINGS)


def patient(present="", unanswered="", absent="", **changes):
    findings = {question.key: Answer.NO for question in _ASKED}
    findings |= dict.fromkeys(absent.split(), Answer.NO)
    findings |= dict.fromkeys(present.split(), Answer.YES)
    findings |= dict.fromkeys(unanswered.split(), Answer.UNKNOWN)
    well = Answers(30, Sex.FEMALE, frozenset(), 80, 98, findings, Suspicion.MODERATE)
    return replace(well, **{"dosed_before_d_dimer": Answer.NO, **changes})


def assessed(answers, network=None, laboratory=None, **facilities):
    return assess(answers, network, laboratory or Laboratory(), Facilities(**facilities))


_MOSTLY_NO = st.sampled_from([Answer.NO, Answer.NO, Answer.YES])
anyone = st.builds(
    Answers,
    age=st.integers(18, 100),
    sex=st.sampled_from(Sex),
    alerts=st.sampled_from([frozenset(), frozenset(), frozenset({Alert.LONG_SYMPTOMS})]),
    pulse=st.integers(50, 130),
    spo2=st.none() | st.integers(91, 100),
    findings=st.fixed_dictionaries(
        {question.key: _MOSTLY_NO for question in _ASKED},
        optional={q.key: st.sampled_from(Answer) for q in questions.FINDINGS if q not in _ASKED},
    ),
    suspicion=st.sampled_from(Suspicion),
    d_dimer=st.none() | st.sampled_from(Reported),
    dosed_before_d_dimer=_MOSTLY_NO,
    scans=st.dictionaries(
        st.sampled_from([scan.key for scan in questions.SCANS]),
        st.sampled_from(SCAN_FINDINGS),
        max_size=2,
    ),
    earlier_findings=st.none() | st.frozensets(st.sampled_from([q.key for q in _ASKED])),
    first_suspicion=st.none() | st.sampled_from(Suspicion),
    worse=st.sampled_from([Answer.NO, Answer.YES]),
    retested=st.fixed_dictionaries({q.key: _MOSTLY_NO for q in questions.RETESTED.values()}),
    d_dimer_wait=st.none() | st.sampled_from(Wait),
    is_dosed=st.booleans(),
)
