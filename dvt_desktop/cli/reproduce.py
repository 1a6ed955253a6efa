"""`dvt reproduce`: the DVT paper's tables, beside its published figures."""

import os
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.core.visit import Paper
from dvt_desktop.documents.text import as_text
from dvt_desktop.system.files import replace_file
from dvt_desktop.system.settings import load_settings

_SEEDS = range(2**32)  # what scikit-learn accepts


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--quick", action="store_true", help=_("a small run that only shows that every step works")
    )
    parser.add_argument(
        "--seed", type=int, default=2020, metavar="N", help=_("the same seed gives the same cases")
    )
    parser.add_argument(
        "--jobs",
        type=int,
        default=os.cpu_count() or 1,
        metavar="N",
        help=_("how many fits run at once (default: one for each core)"),
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.pdf", help=_("also write a PDF, with the curves")
    )


def _check(arguments: Namespace) -> None:
    """Before minutes of work, not after."""
    if arguments.seed not in _SEEDS:
        raise Refusal(_("--seed must be from 0 to {most}.").format(most=_SEEDS[-1]))
    if arguments.jobs < 1:
        raise Refusal(_("--jobs must be 1 or more."))
    if (path := arguments.output) is None:
        return
    if path.suffix.lower() != ".pdf" or os.path.isdir(path):  # noqa: PTH112 - never raises
        raise Refusal(_("{file} is not the name of a PDF file.").format(file=path))
    if not (os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)):  # noqa: PTH112
        raise Refusal(_("The folder {folder} is missing or read-only.").format(folder=path.parent))


def run(arguments: Namespace) -> int:
    _check(arguments)

    # These load scikit-learn and ReportLab.
    from tqdm import tqdm

    from dvt_desktop.assessments.dvt.training.paper.experiments import FULL, QUICK, reproduce
    from dvt_desktop.assessments.dvt.training.paper.report import reproduction
    from dvt_desktop.documents.pdf import as_pdf

    paper = load_settings().paper or Paper.A4
    progress = partial(tqdm, desc=_("Fitting"), unit="")
    size = QUICK if arguments.quick else FULL
    document = reproduction(reproduce(arguments.seed, size, arguments.jobs, progress))
    print(as_text(document), end="")
    if arguments.output:
        try:
            replace_file(arguments.output, as_pdf(document, paper))
        except OSError as error:
            message = _("{file} could not be written: {cause}")
            raise Refusal(message.format(file=arguments.output, cause=error.strerror)) from error
    return 0
