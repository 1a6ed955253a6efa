"""The form's own words in Spanish, which a file may use whatever the language of the app."""

from functools import cache
from gettext import GNUTranslations, NullTranslations

from dvt_desktop.system.paths import RESOURCES


@cache
def _catalogue() -> NullTranslations:
    catalogue = NullTranslations()
    for path in sorted((RESOURCES / "translations" / "es").glob("*.mo")):
        with path.open("rb") as file:
            catalogue.add_fallback(GNUTranslations(file))
    return catalogue


def in_both_languages(spellings: str) -> list[str]:
    """The spellings between the bars, then the Spanish of those that the app shows."""
    given = list(filter(None, spellings.split("|")))
    return [*given, *map(_catalogue().gettext, given)]
