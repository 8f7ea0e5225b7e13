"""The answers for a feature file that is being edited. Each comes from the compiler, lint or the facts."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tfbdd.api import Options, load_facts
from tfbdd.authoring.advice import Advice
from tfbdd.authoring.editor.wordings import Wordings, words_of
from tfbdd.authoring.lint import advice_on
from tfbdd.authoring.reference import markdown_of
from tfbdd.model.caching import cached_property
from tfbdd.model.errors import TfbddError
from tfbdd.policy.compiler import Policy, compile_feature
from tfbdd.policy.drafts import Draft, DraftStep, FeatureFile
from tfbdd.policy.frameworks import tag_faults
from tfbdd.policy.gherkin import parse_feature
from tfbdd.policy.modules import load_registry
from tfbdd.policy.substitution import as_variables
from tfbdd.policy.tidy import tidy_sentence, without_comment
from tfbdd.query.keys import METADATA
from tfbdd.slips.keys import Place
from tfbdd.slips.shapes import Shapes
from tfbdd.slips.walk import MODES, place_after

_CURSOR = "_"
"""Stands at the end of a line that is being typed, so that a keyword alone is a step."""

Sort = Literal["words", "type", "key"]


class Offer(NamedTuple):
    text: str
    sort: Sort
    replaces: int
    """The number of characters before the cursor that it takes the place of."""


class Assistant:
    def __init__(self, options: Options, steps: Sequence[str]) -> None:
        self._registry = load_registry(steps)
        self._variables = as_variables(options.get("variables", {}))
        self._shapes = Shapes(load_facts(**options))
        self._wordings = Wordings(self._registry)

    def _compiled(self, path: str, feature: FeatureFile) -> Policy:
        return compile_feature(path, feature, self._registry, self._variables)

    def advice(self, path: str, text: str) -> list[Advice]:
        """Return what lint would say if the file held this text."""
        try:
            policy = self._compiled(path, parse_feature(text, path))
            errors = [*policy.errors, *tag_faults(policy.tagged, ())]
            return sorted({*map(Advice.of, errors), *advice_on(policy.scenarios, self._shapes.facts)})
        except TfbddError as error:
            return [Advice.of(error)]

    def documentation(self, path: str, lines: Sequence[str], line: int) -> str | None:
        """Return the reference of the step on a line, which counts from 1, as Markdown."""
        found = _step_at(path, lines, line)
        if found is None:
            return None
        step = found[2]
        try:
            match = self._registry.match(step.kind, without_comment(tidy_sentence(step.text)))
        except TfbddError:
            return None
        parts = [each for each in (match, match and match.comparison) if each]
        return "\n\n".join(markdown_of(each.pattern.function) for each in parts) or None

    def offers(self, path: str, lines: Sequence[str], line: int, column: int) -> list[Offer]:
        """Return what can be typed at a place: the next words of a step, a type or a key."""
        typing = [*lines[: line - 1], lines[line - 1][:column] + _CURSOR, *lines[line:]]
        found = _step_at(path, typing, line)
        if found is None:
            return []
        feature, draft, step = found
        *typed, last = words_of(step.text)
        begun = last.removesuffix(_CURSOR)
        stretches, roles = self._wordings.after(step.kind, typed)
        offers = [Offer(each, "words", len(begun)) for each in stretches]
        name = begun.lstrip("\"'")
        for role in roles & MODES.keys():
            offers += (Offer(each, "type", len(name)) for each in self._types[MODES[str(role)]])
        if "metadata" in roles:
            offers += (Offer(each, "key", len(name)) for each in sorted(METADATA))
        if "key" in roles:
            earlier = replace(draft, steps=draft.steps[: draft.steps.index(step)])
            offers += self._keys(self._place(path, feature, earlier), name.rpartition(",")[2])
        lowered = begun.lower()
        fitting = {
            each.text: each for each in offers if lowered[len(begun) - each.replaces :] in each.text.lower()
        }
        return sorted(fitting.values(), key=lambda each: not each.text.lower().startswith(lowered))

    @cached_property
    def _types(self) -> dict[str, list[str]]:
        facts = self._shapes.facts
        return {
            mode: [name for each in facts.providers() for name in self._shapes.spellings(each, mode).values()]
            for mode in MODES.values()
        }

    def _place(self, path: str, feature: FeatureFile, draft: Draft) -> Place:
        """Return where a scenario's steps lead. In an outline, those of its first row."""
        draft = replace(draft, rows=draft.rows[:1] if draft.rows else None)
        scenarios = self._compiled(path, replace(feature, drafts=[draft], prose=[])).scenarios
        return place_after(scenarios[0], self._shapes) if scenarios else Place()

    def _keys(self, place: Place, begun: str) -> Iterator[Offer]:
        *path, last = begun.split(".")
        shape, types = place.shape, place.types
        for part in (each.partition("[")[0].partition("(")[0] for each in path):
            linked = self._shapes.type_named(part) if types else None
            if part.lower() in shape.names:
                shape, types = shape.field(part.lower()), ()
            elif linked:
                shape, types = self._shapes.of(linked), [linked]
            else:
                return
        yield from (Offer(name, "key", len(last)) for name in sorted(shape.names.values()))
        for type_ in types[:1]:
            yield from (Offer(name, "type", len(last)) for name in self._shapes.neighbours(type_))


def _step_at(path: str, lines: Sequence[str], line: int) -> tuple[FeatureFile, Draft, DraftStep] | None:
    """What stands below the line may be half written, and is then left out."""
    for tried in (lines, [*lines[:line], "Scenario: "], lines[:line]):
        try:
            feature = parse_feature("\n".join(tried), path)
        except TfbddError:
            continue
        found = (
            (feature, draft, step) for draft in feature.drafts for step in draft.steps if step.line == line
        )
        return next(found, None)
    return None
