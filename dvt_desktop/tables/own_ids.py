"""Whether a column that is not read may hold the file's own ids, whatever it is called."""

import re
from collections.abc import Iterable, Sequence

from dvt_desktop.tables.cells import folded, is_missing
from dvt_desktop.tables.lookalikes import words_of

SAMPLED_ROWS = 1000
_NO_IDS = frozenset(
    words_of(
        "date time datetime timestamp dob year month day days hours duration age weight height bmi "
        "kg cm score site centre center ethnicity race comment comments outcome wells fecha hora "
        "año edad peso talla centro etnia comentarios"
    )
)
_ID_WORDS = frozenset(
    words_of(
        "patient pt subject participant record case chart hosp no nr num number ref serial sn "
        "paciente caso ficha número"
    )
)
_DATE_OR_TIME = re.compile(
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ](?:\d\d?|[^\W\d]{3,})[-/. ]\d{4}|\d\d?/\d\d?/\d\d)"
    r"(?:[ T].*)?|\d\d?:\d\d.*"
)
_MOST_WORDS = 3  # as in "Case no. 12"; more make a remark


def is_named_like_an_id(name: str) -> bool:
    return "#" in name or not _ID_WORDS.isdisjoint(words_of(name))


def may_hold_ids(name: str, cells: Iterable[str], is_whole: bool = True) -> bool:
    """`is_whole` is false if the column goes on beyond these cells."""
    if not (_NO_IDS.isdisjoint(words_of(name)) or is_named_like_an_id(name)):
        return False
    filled = [cell for cell in map(str.strip, cells) if not is_missing(cell)]
    if not filled:
        return not is_whole and bool(name.strip())
    return not _are_ticks(filled) and any(map(_is_like_an_id, filled))


def _are_ticks(cells: Sequence[str]) -> bool:
    return len(cells) > 2 and set(map(folded, cells)) <= {"0", "1"}


def _is_like_an_id(cell: str) -> bool:
    is_short = len(cell.split()) <= _MOST_WORDS
    return is_short and any(map(str.isdigit, cell)) and not _DATE_OR_TIME.fullmatch(cell)
