"""REDCap spreads one record over a row for each event or repeated form. This joins them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.tables.columns import AGE, ID, NAME, NOTES, Column
from dvt_desktop.tables.header import Header
from dvt_desktop.tables.names import bare
from dvt_desktop.tables.sources import combined

# A row's number, its cells, its text for each column, and why a column has none, by its key.
# A row with the wrong number of cells has no texts.
Line = tuple[int, Sequence[str], Sequence[str], Mapping[str, str]]

_EVENT_COLUMNS = frozenset(
    prefix + name
    for prefix in ("", "redcap")
    for name in ("eventname", "repeatinstrument", "repeatinstance")
)


def has_events(header: Header) -> bool:
    return not _EVENT_COLUMNS.isdisjoint(map(bare, header.names))


def join_events(lines: Iterable[Line], header: Header, columns: Sequence[Column]) -> Iterator[Line]:
    """A scan in a later row must count for the case. Rows that are each a whole case stay apart."""
    keys = [column.key for column in columns]
    answers = [p for p, key in enumerate(keys) if key not in (ID.key, NAME.key, NOTES.key)]
    # What only a whole case has: its required answers, or else its age or its note.
    core = [p for p in answers if columns[p].required] or [
        p for p in answers if keys[p] == AGE.key or columns[p].is_text
    ]
    # REDCap's own record number comes first. A hospital's number may be in one event only.
    ids = [index for index, column in header.found if column.key == ID.key]
    first_is_unknown = 0 not in header.matches and bare(header.names[0]) not in _EVENT_COLUMNS
    record_at = 0 if first_is_unknown and bare(header.names[1]) in _EVENT_COLUMNS else min(ids)
    records: dict[str | int, list[Line]] = defaultdict(list)
    for line in lines:
        number, cells, texts, _causes = line
        if not texts:
            raise Refusal(
                _(
                    "Row {row} has too many or too few cells, and may hold part of any record."
                ).format(row=number)
            )
        records[cells[record_at].strip() or number].append(line)

    def filled(line: Line, places: list[int]) -> list[bool]:
        return [keys[p] in line[3] or not columns[p].is_blank(line[2][p].strip()) for p in places]

    for record in records.values():
        answered = [line for line in record if any(filled(line, answers))]
        if core and answered[1:] and all(all(filled(line, core)) for line in answered):
            yield from answered
        else:
            yield _joined(record, columns)


def _joined(record: list[Line], columns: Sequence[Column]) -> Line:
    causes = {key: cause for line in record for key, cause in line[3].items()}
    texts = []
    for place, column in enumerate(columns):
        try:
            texts.append(combined(column, (line[2][place] for line in record)))
        except Refusal as refusal:
            rows = _("Its rows are {rows}.").format(rows=", ".join(str(r[0]) for r in record))
            texts.append("")
            causes[column.key] = f"{refusal} {rows}"
    return record[0][0], record[0][1], texts, causes
