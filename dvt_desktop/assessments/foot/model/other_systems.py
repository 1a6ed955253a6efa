"""Passes over the neck, the lungs and the like, which take up most of an examination."""

import re
from collections.abc import Iterator
from functools import lru_cache

from dvt_desktop.assessments.foot.model.dangers import is_suspect
from dvt_desktop.assessments.foot.model.sections import Span
from dvt_desktop.assessments.foot.model.vocabulary import NEAR_THE_FOOT, TERMS
from dvt_desktop.assessments.foot.model.words import term_of

# Whole sentences under a heading of one word, as far as the next such heading.
_SECTION = re.compile(r"(?<=[.:,] )([A-Za-z]++):[^:\n]*\. +(?=([A-Za-z]++):)")
_LETTERS = re.compile(r"[^\W\d_]+|\d+")
_STARTS_OF_PHRASES = frozenset(
    first
    for groups in TERMS.values()
    for group in NEAR_THE_FOOT & groups.keys()
    for phrase in groups[group].split()
    if "_" in phrase
    for first in phrase.partition("_")[0].split("|")
) - {"to", "all"} | {"knee", "over", "pt", "pulses"}


def worth_reading(text: str, passage: Span) -> Iterator[Span]:
    """The last of several such sections is kept, since its heading governs what follows."""
    start, end = passage
    for section in _SECTION.finditer(text, start, end):
        is_far = all(term_of(heading.lower())[1] == "body" for heading in section.groups())
        if is_far and not any(map(_may_matter, section[0].split())):
            if start < section.start():
                yield start, section.start()
            start = section.end()
    yield start, end


@lru_cache(maxsize=50_000)
def _may_matter(chunk: str) -> bool:
    return is_suspect(chunk) or any(
        word in _STARTS_OF_PHRASES or term_of(word)[1] in NEAR_THE_FOOT
        for word in _LETTERS.findall(chunk.lower())
    )
