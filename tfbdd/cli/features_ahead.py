"""Parsing the features on another core, while the libraries and the steps load."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from tfbdd.cli.forks import Fork, is_worth_forking
from tfbdd.model.errors import TfbddError

if TYPE_CHECKING:  # the less is loaded before the copy is made, the less memory the two have to separate
    from tfbdd.plan.terraform.source.whereabouts import Sources
    from tfbdd.policy.drafts import FeatureFile

_Parsed = tuple[tuple[str, str], "FeatureFile"]


class FeaturesAhead:
    """Parses in a copy of the process, so that this one need not import behave. No thread may be running."""

    def __init__(self, specs: Sequence[str], with_framework: bool) -> None:
        self._parsed: dict[tuple[str, str], FeatureFile] = {}
        self._fork: Fork[_Parsed] | None = None
        if is_worth_forking() and not any(spec.startswith("git:") for spec in specs):
            with suppress(OSError):
                self._fork = Fork(partial(_parse_all, specs, with_framework))

    def take(self, real_path: str, path: str) -> "FeatureFile | None":
        """Return a file, unless the copy did not get that far. The ordinary read then says why."""
        coming = iter(self._fork or ())
        while (real_path, path) not in self._parsed and (parsed := next(coming, None)):
            self._parsed[parsed[0]] = parsed[1]
        return self._parsed.pop((real_path, path), None)

    def use_the_wait(self, plan: str, sources: "Sources") -> None:
        """Load the evaluator while the copy parses, if the plan has a source."""
        from tfbdd.plan.terraform.source.whereabouts import Whereabouts, may_have_source

        with suppress(TfbddError):  # the ordinary read meets it again, and reports it
            if self._fork is not None and may_have_source(Whereabouts.of(plan, sources)):
                import_module("tfbdd.plan.terraform.overlay.sourced")

    def close(self) -> None:
        if self._fork is not None:
            self._fork.close()
            self._fork = None


def _parse_all(specs: Sequence[str], with_framework: bool) -> Iterator[_Parsed]:
    from tfbdd.policy.gherkin import read_feature
    from tfbdd.policy.sources import files_in_order, open_source, with_baselines

    specs = with_baselines(specs) if with_framework else specs
    with ExitStack() as cleanup:
        for file, source in files_in_order([open_source(spec, None, cleanup) for spec in specs]):
            if os.path.isfile(file):  # a pipe can be read only once
                source.check_inside(file)
                paths = os.path.normpath(file), source.shown(file)
                yield paths, read_feature(*paths)
