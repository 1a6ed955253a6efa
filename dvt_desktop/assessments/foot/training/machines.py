"""Fits the three support-vector machines."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from dvt_desktop.assessments.foot.model.classifier import CLASSES, covariate, of_component
from dvt_desktop.assessments.foot.model.findings import findings
from dvt_desktop.assessments.foot.model.grades import UNCLEAR
from dvt_desktop.assessments.foot.model.layout import as_sentences
from dvt_desktop.assessments.foot.model.sections import examination
from dvt_desktop.assessments.foot.questions import Component
from dvt_desktop.assessments.foot.training.corpus import Note

SEED, NOTES = 2008, 12_000
Covariates = Callable[[str], dict[Component, set[str]]]


def scoped_covariates(text: str) -> dict[Component, set[str]]:
    text = as_sentences(text).text
    found = [f for f in findings(text, examination(text)) if f.state != UNCLEAR]
    return {c: set(map(covariate, of_component(found, c))) for c in Component}


def fit(notes: Sequence[Note], covariates: Covariates) -> dict[str, Any]:
    """Plain arrays for each component's Machine. The complexity is 1, as in the paper."""
    present = [covariates(note.text) for note in notes]
    content = {}
    for component in Component:
        names = DictVectorizer(sparse=False)
        inputs = names.fit_transform([dict.fromkeys(each[component], 1) for each in present])
        classes = [CLASSES.index(note.labels[component]) for note in notes]
        machine = LinearSVC(C=1, dual=False).fit(inputs, classes)
        content[component.value] = {
            "covariates": list(names.feature_names_),
            "weights": np.ascontiguousarray(machine.coef_.T.round(3)),
            "biases": machine.intercept_.round(3),
        }
    return content
