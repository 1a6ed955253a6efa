"""The short answers of a form, and what the label beside one asks about."""

import re
from functools import lru_cache

from dvt_desktop.assessments.foot.model.vocabulary import Role
from dvt_desktop.assessments.foot.model.words import words

SIDE = r"(?:(?:right|left|rt|lt|r|l)(?:\ (?:foot|leg|side))?|both(?:\ feet)?|bilateral)"
ANSWER = r"""(?:n/a|(?:not|non)[ -]?(?:palpable|felt|present|intact|tested|assessed|done|examined)
    |yes|no|y|n|none|nil|present|absent|normal|abnormal|intact|impaired|reduced|diminished
    |decreased|weak|strong|palpable|impalpable|felt|positive|negative|pos|neg|true|false|unknown)"""
# The characters from U+F000 are boxes of the Wingdings fonts, as Word pastes them.
TICKED = r"""[\[({]\ ?[xX✓✔√✗✘×*•●■]\ ?[\])}] | (?<!_)_++[xX✓✔]_+
    | [☑☒⊠✅🗹🗷\uf0fe\uf0fd\uf078\uf052\uf053]"""
EMPTY = r"""\[[\ _]{0,3}\] | \([\ _]{0,3}\) | \{\ \} | [☐□▢◻❏❑⬜\uf0a8\uf06f\uf071\uf0a3]
    | (?<!_)_{2,4}(?=\ ?(?i:yes|no|present|absent|(?:ab)?normal)\b)"""
FLAGS = re.IGNORECASE | re.VERBOSE
_LONGEST_LABEL = 120  # characters


@lru_cache(maxsize=2000)
def _terms(label: str) -> frozenset[Role | str]:
    return frozenset(term for w in words(label, (0, len(label))) for term in (w.role, w.name))


def has(label: str, *terms: Role | str) -> bool:
    """Whether any of the label's words has one of these roles, or is in one of these groups."""
    return not _terms(label[-_LONGEST_LABEL:]).isdisjoint(terms)


def is_question(label: str) -> bool:
    return has(label, Role.MEASURE, Role.LESION)


def answered(label: str, answer: str) -> str:
    """A sentence of its own, so that no denial runs on into the next answer."""
    label, answer = label.strip(" \t:?|-=.,;"), answer.strip(" \t|.,;")
    return f"{label}: {answer}. " if label else f"{answer}. "
