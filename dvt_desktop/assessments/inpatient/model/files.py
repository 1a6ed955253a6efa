"""A model's JSON file, and the one that this login uses at the bedside."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from dvt_desktop.assessments.inpatient.model.split import FORMAT, FORMAT_VERSION, Model
from dvt_desktop.core.errors import ModelUnavailable, Refusal
from dvt_desktop.core.language import _
from dvt_desktop.system.paths import data_folder
from dvt_desktop.tables.cells import shortened
from dvt_desktop.tables.writing import not_saved, save

MOST_MEGABYTES = 2  # a tree with a leaf for every possible group takes under a quarter of this
_CHOSEN = "model"  # in the settings: the version of the model in use


class _Label(Struct):
    format: str
    format_version: int


def load_model(path: Path) -> Model:
    most = MOST_MEGABYTES * 1_000_000
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise ModelUnavailable(
            _("{file} cannot be opened: {cause}").format(file=path, cause=error.strerror)
        ) from error
    if len(content) > most:
        text = _("{file} is over {most} MB, so it is not an inpatient model.")
        raise ModelUnavailable(text.format(file=path, most=MOST_MEGABYTES))
    try:
        written = content.decode("utf-8-sig")
        label = msgspec.json.decode(written, type=_Label)
    except (UnicodeError, msgspec.DecodeError, RecursionError):
        label = None
    if label is None or label.format != FORMAT:
        text = _("{file} is not an inpatient model, or is cut short.")
        raise ModelUnavailable(text.format(file=path))
    if label.format_version != FORMAT_VERSION:
        text = _("{file} needs another version of this app. Update the app, or train again.")
        raise ModelUnavailable(text.format(file=path))
    try:
        return msgspec.json.decode(written, type=Model)
    except msgspec.DecodeError as error:
        text = _("The model in {file} is damaged: {cause}")
        raise ModelUnavailable(text.format(file=path, cause=shortened(str(error)))) from error


def bedside_file() -> Path:
    return data_folder() / "inpatient-model.json"


def bedside_model(options: Mapping[str, Any]) -> Model | None:
    """None if none was chosen. A file that is not the very one chosen is refused."""
    if _CHOSEN not in options:
        return None
    model = load_model(bedside_file())
    if model.version != options[_CHOSEN]:
        text = _("The model in {file} is not the one that was chosen in Settings.")
        raise ModelUnavailable(text.format(file=bedside_file()))
    return model


def install(model: Model) -> dict[str, Any]:
    """Returns the settings that put it to use."""
    try:
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise not_saved(bedside_file(), error) from error
    save(bedside_file(), model.as_json())
    return {_CHOSEN: model.version}


def uninstall() -> None:
    try:
        bedside_file().unlink(missing_ok=True)
    except OSError as error:
        text = _("{file} cannot be deleted: {cause}")
        raise Refusal(text.format(file=bedside_file(), cause=error.strerror)) from error
