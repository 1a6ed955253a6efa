"""Names and numbers as a search compares them. They are stored: a change needs a migration."""

import re
import unicodedata
from collections.abc import Iterable

from dvt_desktop.core.patient import Patient

# Letters that Unicode does not split into a base and an accent, and the forms of apostrophe.
_PLAIN = str.maketrans(
    "łøđðħŧ\N{LATIN SMALL LETTER DOTLESS I}’`\N{MODIFIER LETTER APOSTROPHE}", "loddhti'''"
) | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th", ",": " "})


def words(text: str) -> list[str]:
    split = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in split if not unicodedata.combining(c)).translate(_PLAIN).split()


def bare(text: str) -> str:
    """Letters and digits only, so that `AB-12 34` is `ab1234`."""
    return "".join(filter(str.isalnum, "".join(words(text))))


def bare_number(text: str) -> str:
    """Also without leading zeros, so that `000-4170` is `4170`."""
    return re.sub(r"^0+(?=.)", "", bare(text))


def searchable(identities: Iterable[Patient]) -> bytes:
    """Each word without its punctuation, so that `obrien` finds O'Brien, and each whole number."""
    found: set[str] = set()
    for patient in identities:
        found |= {*map(bare, words(patient.name)), bare(patient.number)}
    return " ".join(sorted(found)).encode()


def sought(text: str) -> list[str]:
    """What a search looks for. Punctuation parts a name: `Smith-Jones` finds Smith Jones too."""
    if not any(map(str.isalpha, text)):  # one number, however it is grouped
        return list(filter(None, [bare_number(text)]))
    found: list[str] = []
    for word in words(text):
        is_a_number = any(map(str.isdigit, word))
        found += [word] if is_a_number else re.split(r"[\W_]+", word.replace("'", ""))
    return list(filter(None, map(bare_number, found)))
