"""Writing the reports that the flags ask for, whatever becomes of the run."""

import argparse
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from tfbdd.cli.console import wants_colour, write_out
from tfbdd.cli.faults import as_error
from tfbdd.cli.writing import discard, is_stream, write_files
from tfbdd.model.errors import TfbddError
from tfbdd.model.report import Report
from tfbdd.report.formats import check_format, render
from tfbdd.report.not_judged import not_judged_report
from tfbdd.report.style import Style

# No report is written in any of these languages.
_INPUT_NAME = r"\.(?:feature|py|toml|ya?ml|template|cfn|tfstate|(?:tf|tofu|tfvars)(?:\.json)?)\Z"


class Reports:
    """The reports that the flags ask for. None of them is ever written over an input."""

    def __init__(self, given: argparse.Namespace) -> None:
        self._given = given
        self._formats: dict[str, str] = {}
        self._has_begun = False

    @contextmanager
    def replaced_on_error(self, plans: Sequence[str], inputs: Iterable[str]) -> Iterator[None]:
        """Check the flags before any work is done. After any fault, no earlier verdict is left standing."""
        try:
            faults = self._choose_files([*plans, *inputs])
            check_format(self._given.format)
            if faults:
                raise faults[0]
            yield
        except BaseException as fault:
            error = as_error(fault)
            self._write_not_judged(plans, error)
            raise error from None

    def spare(self, inputs: Iterable[str]) -> None:
        """Refuse to go on if a report would overwrite one of these files, which were found on the way."""
        places = set(map(os.path.realpath, inputs)) if self._formats else set()
        clashes = [path for path in self._formats if os.path.realpath(path) in places]
        errors = [_would_overwrite(self._formats.pop(path), "an input", path) for path in clashes]
        if errors:
            raise errors[0]

    def write(self, report: Report) -> None:
        self._has_begun = True
        write_files({path: self._render(report, name) for path, name in self._formats.items()})
        write_out(self._render(report, self._given.format, wants_colour(self._given.no_ansi)))

    def _choose_files(self, inputs: Sequence[str]) -> list[TfbddError]:
        """Keep each sound request, also beside a faulty one, so that its file can say "not judged"."""
        faults = []
        for request in self._given.report:
            try:
                self._add(request, inputs)
            except TfbddError as error:
                faults.append(error)
        return faults

    def _add(self, request: str, inputs: Sequence[str]) -> None:
        name, _, path = request.partition("=")
        if not path:
            remedy = "Write --report NAME=FILE, as in json=report.json."
            raise TfbddError(f"--report {request} names no file", remedy)
        check_format(name)
        if _is_input(path, inputs):
            raise _would_overwrite(name, "an input", path)
        for other, its_name in self._formats.items():
            if os.path.realpath(other) == os.path.realpath(path) and not is_stream(path):
                raise _would_overwrite(name, f"the {its_name} report", path)
        self._formats[path] = name

    def _write_not_judged(self, plans: Sequence[str], error: TfbddError) -> None:
        """A stream cannot be taken back, so one that may have had its report gets no second one."""
        report = not_judged_report(plans, str(error))
        for path, name in self._formats.items():
            try:
                if not (self._has_begun and is_stream(path)):
                    write_files({path: self._render(report, name)})
            except Exception:
                discard(path)
        if not self._has_begun and self._given.format != "text":
            with suppress(TfbddError):
                write_out(self._render(report, self._given.format))

    def _render(self, report: Report, name: str, colour: bool = False) -> str:
        word = os.environ.get("TFC_ERROR") or "Failure"
        return render(report, name, Style(colour, self._given.verbose, self._given.silent, word))


def _identity(path: str) -> tuple[int, int] | None:
    """Return what is the same for a file under any name, and for standard input redirected from it."""
    try:
        status = os.stat(0 if path == "-" else path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def _is_input(path: str, inputs: Sequence[str]) -> bool:
    real = os.path.realpath(path)
    if re.search(_INPUT_NAME, real.lower()):
        return True
    if not os.path.isfile(path):
        return not is_stream(path) and real in map(os.path.realpath, inputs)
    from tfbdd.plan.folders import is_plan_or_template

    # A nested template or a plan's snapshot is on no command line, so only its content tells.
    return _identity(path) in map(_identity, inputs) or (not is_stream(path) and is_plan_or_template(path))


def _would_overwrite(name: str, what: str, path: str) -> TfbddError:
    return TfbddError(f"the {name} report would overwrite {what}", "Give it another file.", path)
