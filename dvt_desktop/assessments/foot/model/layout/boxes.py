"""Tick boxes: what is ticked is said, and an empty box says nothing, least of all "no"."""

import re
from collections.abc import Iterator

from msgspec import Struct

from dvt_desktop.assessments.foot.model.layout.answers import (
    ANSWER,
    EMPTY,
    FLAGS,
    SIDE,
    TICKED,
    answered,
    has,
    is_question,
)
from dvt_desktop.assessments.foot.model.layout.rewriting import Rewritten
from dvt_desktop.assessments.foot.model.vocabulary import DOUBTFUL, UNANSWERED, Role

_ANY_MARK = re.compile(r"[\[({_]")  # a quick way past most notes
_CHOICE = rf"(?:{ANSWER}|{SIDE}|[0-4]\+?)(?![\w/])"
# These are bullets too, so they are boxes only beside a short answer.
_ROUND = re.compile(rf"[○◯⚪●◉⚫■◼⬛🔘](?=\ *{_CHOICE}\ *(?:$|[\t|○◯⚪●◉⚫■◼⬛🔘□]))", FLAGS | re.M)
_BOX = re.compile(rf"({TICKED}|[✓✔√]|{EMPTY})", re.VERBOSE)
_TICK = re.compile(rf"{TICKED}|[✓✔√]", re.VERBOSE)
_OPTION_BELOW = re.compile(
    rf"""\n\s{{0,20}}(?:[-*•]\ )?(?=(?:{_BOX.pattern})\ *{_CHOICE}\ *(?:$|[,(-]|{_BOX.pattern})
    |{_CHOICE}\ *{_BOX.pattern})""",
    FLAGS | re.MULTILINE,
)
_LINE = re.compile(r"[^\n]+")
_PURE = re.compile(_CHOICE, FLAGS)
_LAST_CHOICE = re.compile(rf"(?<![\w/]){_CHOICE}$", FLAGS)
_BREAK = re.compile(r"[.;](?!\d)|[\t|]|\ \ |,|\ -\ |\ (?=[A-Z][a-z\ ]{0,30}[:?]\ *$)")
_LAST_BREAK = re.compile(r".*(?:[.;](?!\d)|[\t|])")
_WRITTEN_IN = re.compile(r"\d\ ?[cm]m\b")
_SIDES = re.compile(rf"\b{SIDE}\b|:", FLAGS)
_UNWELCOME = ("reduced", "absent", "untested", Role.NEGATION)
_PADDING = " \t|/,;*-"


class _Question(Struct):
    label: str
    last: str = ""  # the option that was added last
    ticked: list[str] = []
    empty: list[str] = []

    def add(self, box: str, option: str) -> None:
        self.last = option.strip(_PADDING)
        (self.ticked if _TICK.fullmatch(box) else self.empty).append(self.last)


def read_boxes(note: Rewritten) -> None:
    if note.text.isascii() and not _ANY_MARK.search(note.text):
        return
    note.replace(_ROUND, lambda mark: "☐" if mark[0] in "○◯⚪" else "☑")
    note.replace(_OPTION_BELOW, _joined_to_its_question)
    note.replace(_LINE, lambda line: _line(line[0]))


def _joined_to_its_question(line_break: re.Match[str]) -> str:
    below = line_break.string[line_break.end() : line_break.end() + 100].partition("\n")[0]
    return line_break[0] if is_question(below) else " "


def _line(line: str) -> str:
    parts = _BOX.split(line)
    texts, boxes = [text.strip(_PADDING) for text in parts[::2]], parts[1::2]
    if not boxes:
        return line
    first, last = texts[0], texts[-1]
    ends_in_choice = _LAST_CHOICE.search(first[-30:]) and not _PURE.fullmatch(last)
    if not last.strip(".") or (ends_in_choice and not has(first[-6:], "side") and len(boxes) > 1):
        questions = _boxes_after(texts, boxes)
    elif _is_item(first) and (_is_item(texts[1]) or not texts[1]):
        if not all(map(_TICK.fullmatch, boxes)):
            # In "Ulcer [x] Callus [ ] Corn", a box may belong to the word on either side.
            return "".join(answered(text, DOUBTFUL) for text in texts)
        questions = _boxes_after(texts, boxes)
    else:
        questions = _boxes_before(texts, boxes)
    return "".join(sentence for question in questions for sentence in _sentences(question))


def _is_item(text: str) -> bool:
    return not text.endswith((":", "?", ".")) and is_question(text)


def _boxes_before(texts: list[str], boxes: list[str]) -> list[_Question]:
    """As in "Ulcer: [x] Yes [ ] No". What follows an option is the next question's label."""
    questions = [_Question(texts[0])]
    for box, text in zip(boxes, texts[1:], strict=True):
        question = questions[-1]
        choice, gap = _PURE.match(text), _BREAK.search(text)
        cut = gap.start() if gap else len(text)
        is_choosing = _PURE.fullmatch(question.last)
        if choice and is_choosing:
            cut = choice.end()
        option, rest = text[:cut], text[cut:].strip(_PADDING + ".")
        if rest and not is_question(rest) and not has(rest, "side") and not rest.endswith(":"):
            option, rest = f"{option}, {rest}", ""  # a remark on the option
        question.add(box, option)
        if choice and is_choosing and not question.label and is_question(rest):
            question.label = rest  # "[x] Yes [ ] No  Ulcer"
            questions.append(_Question(""))
        elif rest:
            is_other_side = not is_question(rest) and _LAST_CHOICE.fullmatch(rest.rstrip(":"))
            questions.append(_Question(_for_side(question.label, rest) if is_other_side else rest))
    return questions


def _boxes_after(texts: list[str], boxes: list[str]) -> list[_Question]:
    """As in "Ulcer: Yes [x] No [ ]", or "Ulcer [x] Callus [ ]"."""
    questions = [_Question("")]
    for box, text in zip(boxes, texts, strict=False):
        text = text.rstrip(":")
        choice = _LAST_CHOICE.search(text, max(0, len(text) - 30))
        gap = _LAST_BREAK.match(text)
        cut = choice.start() if choice else max(text.rfind(":") + 1, gap.end() if gap else 0)
        label, option = text[:cut].strip(_PADDING), text[cut:]
        if label and not is_question(label) and has(label, "side"):
            label = _for_side(questions[-1].label, label)
        if label:
            questions.append(_Question(label))
        elif not option:
            option = questions[-1].last  # a box for each foot
        questions[-1].add(box, option)
    return [*questions, _Question(texts[-1])]


def _for_side(label: str, side: str) -> str:
    return f"{_SIDES.sub('', label[-100:]).strip()} {side}"


def _sentences(question: _Question) -> Iterator[str]:
    label = question.label
    if not (question.ticked or question.empty):
        yield f"{label}. " if label else ""
        return
    if before := _LAST_BREAK.match(label):  # sentences that merely share the line
        yield f"{before[0]} "
        label = label[before.end() :]
    is_asked = is_question(label)
    if label and not is_asked:
        yield f"{label.rstrip(':')}: "
    own = label if is_asked else ""
    for option in question.ticked:
        if is_asked and has(label, Role.LESION) and is_question(option):
            yield answered(label, "yes") if not has(option, Role.NEGATION) else ""
        if is_question(option):
            yield answered(option, "yes") if has(option, Role.MEASURE) else f"{option}. "
        else:
            is_side = has(option, "side") and not has(option, Role.QUALIFIER, Role.NEGATION)
            yield answered(own, f"{option} yes" if is_side or not option else option)
    if is_asked and not question.ticked:
        yield answered(label, UNANSWERED)
    for option in question.empty:
        said = f"{own.rstrip(':?')} {option}"
        is_part = is_question(option) or has(option, "side") or not option
        if _WRITTEN_IN.search(option):
            yield answered(said, DOUBTFUL)
        elif is_part and has(said, Role.MEASURE) and not has(said, Role.LESION, *_UNWELCOME):
            yield answered(said, UNANSWERED)  # "[x] Right DP felt [ ] Left DP felt"
