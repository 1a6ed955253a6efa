"""Findings: each keyword with the site and the qualifier that are in its scope.

The paper takes any qualifier within five words, and names that as its main source of error. Here
the scope is the clause, widened along lists ("no ulcer, callus or corn") and under headings.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dvt_desktop.assessments.foot.model.clauses import Clause, sentences
from dvt_desktop.assessments.foot.model.dangers import (
    LOOKED_FOR,
    sentences_with_dangers,
    unexplained,
)
from dvt_desktop.assessments.foot.model.denials import Proof, Proofs
from dvt_desktop.assessments.foot.model.english import foreign_sentences
from dvt_desktop.assessments.foot.model.grades import ABNORMAL, NORMAL, UNCLEAR, UNTESTED
from dvt_desktop.assessments.foot.model.measurements import LIMITS
from dvt_desktop.assessments.foot.model.other_systems import worth_reading
from dvt_desktop.assessments.foot.model.places import Place, nearest_foot
from dvt_desktop.assessments.foot.model.sections import Span
from dvt_desktop.assessments.foot.model.statements import Statement, observed_clauses, statements_of
from dvt_desktop.assessments.foot.model.states import state_of
from dvt_desktop.assessments.foot.model.vocabulary import (
    COMPONENTS_OF,
    NEAR_THE_FOOT,
    OF_THE_FOOT,
    Role,
)
from dvt_desktop.assessments.foot.model.words import TARGETS, Word, words

MENTIONED = "mentioned"  # the site of a danger that may be the foot's
_ONE_OF_EACH = ("skin", "sensation", "pulse")
_COUNTED = frozenset({*COMPONENTS_OF, "foot"})


class Finding(Struct, frozen=True):
    keyword: str
    site: str
    state: str
    span: Span


def findings(text: str, passages: Sequence[Span]) -> list[Finding]:
    found: list[Finding] = []
    elsewhere = False
    for passage in passages:
        place = Place()
        all_words = [word for part in worth_reading(text, passage) for word in words(text, part)]
        proven = Proofs(text, all_words, is_examination=True)
        for heading, body in sentences(text, all_words):
            if heading:
                place.enter(heading, has_text=bool(body))
            if not LOOKED_FOR.isdisjoint([word.name for word in heading + body]):
                found += _dangers(text, heading + body, proven, place.site(None))
            found += _in_sentence(heading, body, place, proven)
        elsewhere = elsewhere or any(w.name in ("body", "arm", "limbs") for w in all_words)
    if not elsewhere and any(finding.site == "foot" for finding in found):
        # An examination of the feet and nothing else need not name them each time.
        found = [replace(f, site="implied") if f.site == "unsaid" else f for f in found]
    is_about_feet = any(finding.site == "foot" for finding in found)
    for span in foreign_sentences(text):
        found += [Finding(keyword, "foot", UNCLEAR, span) for keyword in _ONE_OF_EACH]
    return found + list(_beyond_examination(text, passages, is_about_feet))


def _beyond_examination(
    text: str, passages: Sequence[Span], is_about_feet: bool
) -> Iterator[Finding]:
    """Gangrene in the plan, or a low toe pressure among the results, must not pass unseen."""
    edges = [0, *(edge for passage in passages for edge in passage), len(text)]
    for rest in zip(edges[::2], edges[1::2], strict=True):
        for span in sentences_with_dangers(text, rest):
            all_words = words(text, span)
            proven = Proofs(text, all_words, is_examination=False)
            for heading, body in sentences(text, all_words):
                around = "unsaid" if is_about_feet else "body"
                yield from _dangers(text, [*heading, *body], proven, around)
                if any(word.name in LIMITS for word in (*heading, *body)):
                    place = Place()
                    if heading:
                        place.enter(heading, has_text=True)
                    measured = _in_sentence(heading, body, place, proven)
                    yield from (f for f in measured if f.keyword in LIMITS and f.state == ABNORMAL)


def _dangers(text: str, sentence: list[Word], proven: Proofs, around: str) -> Iterator[Finding]:
    for word, clause in unexplained(text, sentence, proven, around):
        yield Finding(
            "infection" if word.name == "discharge" else word.name, MENTIONED, UNCLEAR, clause
        )


def _in_sentence(
    heading: list[Word], body: list[Word], place: Place, proven: Proofs
) -> Iterator[Finding]:
    if not body:
        return
    # "Heart:" must not outrank the "peripheral" of the pulses that follow it.
    sentence = [*(w for w in heading if w.role is not Role.JOIN and w.name != "body"), *body]
    names = {word.name for word in sentence}
    is_far = place.site(None) == "body" and names.isdisjoint(NEAR_THE_FOOT)
    if is_far or (not place.subject and names.isdisjoint(_COUNTED)):
        place.follow(sentence)
        return
    observed = observed_clauses(sentence)
    yield from _strays(observed, place)
    statements = statements_of(observed, place)
    for index, statement in enumerate(statements):
        if not statement.targets or statement.targets[0].role is Role.OTHER:
            continue
        said = _site(statements, index)
        for target in {target.name: target for target in statement.targets}.values():
            if state := state_of(target, statements, index):
                own = nearest_foot(statement.sites)
                site = place.site(said)
                if target.name in OF_THE_FOOT and own not in ("arm", "body"):
                    site = "arm" if site == "arm" == place.heading else "foot"
                elif any(t.name == "upper_pulse" for t in statement.targets):
                    site = "foot" if own == "foot" else "body"
                finding = Finding(target.name, site, state, (statement.start, statement.end))
                is_lesion = target.role is Role.LESION
                yield _by_proof(finding, proven.of(target)) if is_lesion else finding
    place.follow(sentence)
    if last := next((s.targets for s in reversed(statements) if s.targets), None):
        place.subject = last if last[0].role is Role.MEASURE else []


def _by_proof(lesion: Finding, proof: Proof | None) -> Finding:
    """A lesion counts as absent only if the sentence and the proof agree that it is."""
    if lesion.state == UNTESTED:
        return lesion
    if proof is Proof.PAST:
        return replace(lesion, keyword="change", state=ABNORMAL)
    if proof is Proof.NOT_A_FINDING:
        return replace(lesion, keyword="change", state=UNTESTED)
    if lesion.state == NORMAL and proof is None:
        return replace(lesion, state=UNCLEAR)
    return lesion


def _strays(observed: list[Clause], place: Place) -> Iterator[Finding]:
    """Unknown words that may take back a finding, or describe one: "left heel looks angry"."""
    subject = place.subject
    for clause in observed:
        if clause.targets:
            subject = clause.targets
        elif clause.unknown:
            span = clause.words[0].start, clause.words[-1].end
            is_sided = "side" in clause.names
            if "foot" in clause.names and (is_sided or "hedge" in clause.names):
                yield Finding("skin", "foot", UNCLEAR, span)
            if is_sided or "hedge" in clause.names or clause.join in ("but", "except"):
                for target in subject[:1]:
                    if target.name in COMPONENTS_OF and target.name != "upper_pulse":
                        said = "foot" if target.name in OF_THE_FOOT else nearest_foot(clause.sites)
                        yield Finding(target.name, place.site(said), UNCLEAR, span)


def _site(statements: list[Statement], index: int) -> str | None:
    """Its own; or that of its list; or that which the sentence began with."""
    own = statements[index]
    if own.sites:
        return nearest_foot(own.sites)
    for later in statements[index + 1 :]:
        if later.clause.join in ("but", "except") or later.clause.negation:
            break
        is_listed = later.components == own.components and (
            later.denied
            or not (later.clause.grades and own.clause.grades)
            or not later.clause.targets
        )
        if not (is_listed or later.denied or later.clause.join in ("and", "run_on", "with")):
            break
        if later.sites or (is_listed and later.clause.names & {"toenail", "monofilament"}):
            return nearest_foot(later.sites) or "foot"
    for earlier in reversed(statements[:index]):
        is_lead = earlier is statements[0] and earlier.clause.words[0].role not in TARGETS
        if earlier.sites and (is_lead or earlier.components in (own.components, None)):
            return None if "motor" in earlier.clause.names else nearest_foot(earlier.sites)
        if earlier.components == own.components and earlier.clause.names & OF_THE_FOOT:
            return None if "pedal_pulse" in earlier.clause.names else "foot"
    return None
