"""Tells English, however terse, from other languages."""

import re
from functools import lru_cache

from dvt_desktop.assessments.foot.model.sections import Span
from dvt_desktop.assessments.foot.model.vocabulary import Role
from dvt_desktop.assessments.foot.model.words import term_of

_LETTERS = re.compile(r"[^\W\d_]{2,}")
# Common words of Spanish, Portuguese, French, Italian, German and Dutch notes that English lacks.
_FOREIGN_WORDS = """
    el los las del una con sin por para que se en de la es al su ambos ambas pie pies piel pulso
    pulsos pedio pedios pedia presentes ausentes ausente palpables conservada conservados derecho
    izquierdo derecha izquierda sensibilidad disminuida disminuidos monofilamento úlcera úlceras
    ulcera ulceras lesiones uñas dedo dedos paciente exploración examen físico física normales
    extremidades miembros inferiores hay tiene niega refiere años dolor callos talón llenado
    com sem não uma dos pé pés pele sensibilidade direito esquerdo exame preservada pediosos
    les des du et est avec sans pas une pied pieds pouls gauche droit sensibilité perçus plaie
    il di della senza piede piedi polsi sinistro destro sensibilità presenti nessuna esame
    der das und ist mit ohne keine kein nicht fuß füße fuss fußpulse links rechts beidseits tastbar
    sensibilität het een geen niet voet voeten beiderzijds"""
_ENGLISH_WORDS = """
    this that it as we they who him you not year old day week daily mg medication pain blood
    well take taking visit follow doing continue diabetes plan history presents male female man
    woman review physical objective subjective soft regular alert seen refill mr mrs ms htn hld
    ckd cad rtc yo pt mo metformin insulin"""
# Spelt alike in several languages, these show nothing.
_SHARED = frozenset({"no", "normal", "edema", "bilateral", "palpable", "plantar", "distal", "cm"})
_NAMES = re.compile(r"\b(?:del?|de l[ao]s?|di) (?=[A-Z][a-z])|(?<=\w )[A-Z][a-z]*[áéíóúñü]\w*")
_FOREIGN, _ENGLISH = frozenset(_FOREIGN_WORDS.split()), frozenset(_ENGLISH_WORDS.split())
_SENTENCE = re.compile(r"[^.;\s][^.;\n]*")
_AFTER_LATIN = "\u0370"  # Greek, Cyrillic, Arabic, Chinese and the rest
_SAMPLE = 60  # words
_A_PASSAGE = 10  # different foreign words: more than names and places account for
_ENOUGH_TO_TELL = 5
_LEAST_KNOWN = 0.2


def is_english(text: str) -> bool:
    opening = _LETTERS.findall(_NAMES.sub("", text[: _SAMPLE * 10]).lower())[:_SAMPLE]
    sample = [word for word in opening if word not in _SHARED]
    if len(_foreign_words(text)) >= _A_PASSAGE:
        return False
    foreign = sum(word in _FOREIGN or not word.isascii() for word in sample)
    known = sum(
        word in _ENGLISH or term_of(word)[0] is not Role.UNKNOWN
        for word in sample
        if word.isascii() and word not in _FOREIGN
    )
    if foreign and foreign >= known:
        return False
    return len(sample) < _ENOUGH_TO_TELL or known >= _LEAST_KNOWN * len(sample)


@lru_cache(maxsize=1)  # asked twice for each note
def _foreign_words(text: str) -> frozenset[str]:
    return _FOREIGN.intersection(text.lower().replace(".", " ").split())


def foreign_sentences(text: str) -> list[Span]:
    """Those within a note that is otherwise in English."""
    if text.isascii() and len(_foreign_words(text)) < 2:
        return []
    return [s.span() for s in _SENTENCE.finditer(text) if _is_foreign(s[0])]


def _is_foreign(sentence: str) -> bool:
    spelt = set(_LETTERS.findall(_NAMES.sub("", sentence).lower()))
    is_another_script = any(min(word) >= _AFTER_LATIN for word in spelt)
    return is_another_script or sum(word in _FOREIGN or not word.isascii() for word in spelt) > 1
