"""`dvt train --kind inpatient --cases FILE -o M`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from dvt_desktop.assessments.inpatient.model.files import load_model
from dvt_desktop.assessments.inpatient.training.hospital import train_on
from dvt_desktop.assessments.inpatient.wording.model_card import training_report
from dvt_desktop.core.errors import ModelUnavailable, Refusal
from dvt_desktop.core.language import _
from dvt_desktop.documents.text import as_text
from dvt_desktop.system.progress_bar import progress_bar
from dvt_desktop.tables.writing import check_target, save


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--cases",
        type=Path,
        metavar="FILE",
        required=True,
        help=_("the hospital's own admissions, with outcomes, as CSV or XLSX; -o is needed too"),
    )


def train(arguments: Namespace, target: Path) -> str:
    if arguments.output is None:  # the target would be among the models that ship with the app
        raise Refusal(_("A hospital's model is never bundled. Say where to save it, with -o."))
    check_target(target, (target.suffix.lower(),), arguments.cases)
    if target.exists() and target.stat().st_size:
        try:
            load_model(target)
        except ModelUnavailable as error:  # only a model gives way to a model
            text = _("{file} exists already. Choose another name.")
            raise Refusal(text.format(file=target)) from error
    with progress_bar() as progress:
        trained = train_on(arguments.cases, progress)
    save(target, trained.model.as_json())
    report = training_report(trained.model, trained.about_the_file)
    return f"{as_text(report)}\n{_('Saved as {file}.').format(file=target)}"
