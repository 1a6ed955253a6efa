"""Turns markup, tick boxes and tables into the plain sentences that the reader understands."""

from dvt_desktop.assessments.foot.model.layout.boxes import read_boxes
from dvt_desktop.assessments.foot.model.layout.markup import strip_markup
from dvt_desktop.assessments.foot.model.layout.rewriting import Rewritten
from dvt_desktop.assessments.foot.model.layout.shorthand import spell_out
from dvt_desktop.assessments.foot.model.layout.tables import read_tables


def as_sentences(text: str) -> Rewritten:
    note = Rewritten(text)
    for step in (strip_markup, read_tables, read_boxes, spell_out):
        step(note)
    return note
