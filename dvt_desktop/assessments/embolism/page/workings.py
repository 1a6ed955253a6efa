"""Under the advice: the network's estimate, Wells and PERC, and the ranking of the tests."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from dvt_desktop.assessments.embolism.assess import Assessment
from dvt_desktop.assessments.embolism.model.network import Network
from dvt_desktop.assessments.embolism.model.strategy import CONFIRM_OVER, EXCLUDE_UNDER, TESTS
from dvt_desktop.assessments.embolism.wording import findings
from dvt_desktop.core.language import _
from dvt_desktop.core.numbers import percent_text
from dvt_desktop.widgets.basics import (
    Folding,
    button,
    column,
    frame,
    heading,
    label,
    row,
    set_look,
    show_text,
)
from dvt_desktop.widgets.gauge import EffectBars, Gauge

_FIRST_EFFECTS, _MOST_EFFECTS = 5, 50
_NO_MARGINS = (0, 0, 0, 0)


class Ranking(QFrame):
    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setHorizontalSpacing(12)
        grid.setColumnStretch(0, 1)
        titles = (_("Test"), _("Doubt removed"), _("Cost"))
        self.lines = [[label(wrap=False) for _title in titles] for _test in TESTS]
        for place, line in enumerate(
            [[label(t, "small", wrap=False) for t in titles], *self.lines]
        ):
            for position, cell in enumerate(line):
                if position:
                    cell.setAlignment(Qt.AlignmentFlag.AlignRight)
                grid.addWidget(cell, place, position)
        self._note = label(look="small")
        self.setLayout(column(heading(_("What each test would tell")), grid, self._note, gap=2))

    def show_for(self, assessment: Assessment) -> None:
        estimate, ranking = assessment.estimate, findings.ranking_shown(assessment)
        self.setVisible(bool(ranking) or findings.needs_angiography(assessment))
        dear, pointer = False, _("Do now") if assessment.step else _("provisional")
        for place, line in enumerate(self.lines):
            texts, ordered = ("", "", ""), False
            if estimate and place < len(ranking):
                ranked = ranking[place]
                ordered = ranked.test == assessment.next_test
                starred = not (ranked.worth_its_cost or ordered)
                dear |= starred
                texts = (
                    findings.ranked_name(ranked) + f"  ← {pointer}" * ordered,
                    f"{findings.doubt_removed(ranked, estimate):.0%}",
                    f"{'* ' * starred}{ranked.cost}",
                )
            for cell, text in zip(line, texts, strict=True):
                show_text(cell, text)
                set_look(cell, "strong" if ordered else "quiet")
        if estimate:
            star = " * " + _("Costly at this probability.") if dear else ""
            self._note.setText(findings.ranking_note(assessment) + star)


class Workings(QFrame):
    def __init__(self, network: Network | None, fault: str) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._network = network
        self._moved: list[tuple[str, float]] = []
        self.percent, self.meaning = label(look="figure", wrap=False), label(look="strong")
        self.gauge, self.effects = Gauge(), EffectBars(_MOST_EFFECTS, full_scale=12)
        self._effect_height = self.effects.height() // _MOST_EFFECTS
        self._all = button(_("Show all"), self._show_effects, "small")
        self._all.setCheckable(True)
        estimate = Folding(
            column(heading(_("Network estimate")), self.percent, self.gauge, None, gap=0),
            column(
                row(heading(_("What moved the odds")), None, self._all), self.effects, None, gap=2
            ),
            shares=(2, 3),
            gap=10,
        )
        caveat = label(_(findings.NOT_VALIDATED), "small")
        self._estimate = frame(column(estimate, self.meaning, caveat, gap=2), "", _NO_MARGINS)
        self.wells, self._working = label(look="strong"), label(look="small")
        self.ranking = Ranking()
        self.settings_fault = label(look="problem")
        scores = column(self.wells, self._working, gap=0)
        layout = column(self._estimate, scores, self.ranking, self.settings_fault, gap=7)
        layout.setContentsMargins(14, 9, 14, 10)
        self.setLayout(layout)
        if fault:
            layout.insertWidget(
                0, label(f"{fault} {_('Wells and the pathway still work.')}", "problem")
            )

    def show_for(self, assessment: Assessment, typed_wrongly: bool) -> None:
        answers, estimate = assessment.answers, assessment.estimate
        known = assessment.shows_scores and not typed_wrongly
        self.setVisible(known or self._network is None)
        self._estimate.setVisible(known and estimate is not None)
        wells = working = ""
        if known and assessment.wells is not None:
            wells = findings.wells_text(assessment.wells)
            working = f"{findings.wells_working(answers)}. {findings.perc_text(assessment.perc)}"
        show_text(self.wells, wells)
        show_text(self._working, working)
        if not (known and estimate and self._network):
            self.ranking.hide()
            self._all.setChecked(False)
            return
        self.percent.setText(percent_text(estimate.probability))
        self.meaning.setText(findings.beside_do_now(assessment))
        marks = [(at, f"{at:.0%}") for at in (EXCLUDE_UNDER, CONFIRM_OVER)]
        self.gauge.show_value(estimate.probability, marks, self.percent.text())
        self._moved = findings.what_moved_it(assessment, self._network)
        self._show_effects()
        self.ranking.show_for(assessment)

    def _show_effects(self) -> None:
        everything = self._all.isChecked()
        self._all.setText(_("Show fewer") if everything else _("Show all"))
        self._all.setVisible(len(self._moved) > _FIRST_EFFECTS)
        self.effects.show_effects(self._moved if everything else self._moved[:_FIRST_EFFECTS])
        self.effects.setFixedHeight(len(self.effects.effects) * self._effect_height)
