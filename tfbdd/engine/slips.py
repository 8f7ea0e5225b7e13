"""Asking of each clean scenario whether it could have failed this plan at all."""

from collections.abc import Iterable, Iterator, Sequence
from fnmatch import filter as matching

from msgspec.structs import replace

from tfbdd.engine.masking import Masker
from tfbdd.engine.runner import run_scenarios
from tfbdd.engine.selection import Stage
from tfbdd.model.caching import cached_property
from tfbdd.model.declarations import Kind
from tfbdd.model.errors import TfbddError
from tfbdd.model.node import Node, top
from tfbdd.model.resource import Plan, Resource
from tfbdd.policy.scenario import Action, Scenario
from tfbdd.providers.schemas import Facts
from tfbdd.query.keys import Key
from tfbdd.query.lookup import occurrences
from tfbdd.slips.key_readings import IsSecret, entry_readings, is_found, key_readings
from tfbdd.slips.names import kind_of, successor_of, type_meant
from tfbdd.slips.slip import About, Placed, Slip, located
from tfbdd.slips.value_readings import value_readings, values_of
from tfbdd.slips.values import can_hide
from tfbdd.slips.variety import Inventories
from tfbdd.slips.walk import Walked

_MOST_ABSENT_TYPES = 20
"""Reading the schemas of more would slow the run for the sake of notices, which `lint` gives too."""


class Review:
    """A slip refuses the run if the plan has what the rule was probably meant for. Else it is a notice."""

    def __init__(self, walked: Walked, facts: Facts, plan: Plan, masker: Masker) -> None:
        self._plan = plan
        self._walked = walked
        self._facts = facts
        self._masker = masker
        self._suggested: dict[tuple[int, Action, bool], tuple[object, list[Slip]]] = {}
        self._inventories = Inventories()

    def of(self, scenario: Scenario, stages: Sequence[Stage]) -> tuple[list[str], TfbddError | None]:
        """Return the notices about a scenario, and why it is refused, if it is."""
        is_clean = not _has_failures(stages)
        notices, refusal = [], None
        for placed in self._slips(scenario, stages):
            items = self._items(placed.action, placed.position, stages)
            refused = self._refusal(placed, scenario, items) if is_clean else None
            # Disproving searches every item, so it comes last.
            if not (refused or placed.slip.sure) or self._is_disproved(placed, items):
                continue
            if refused:
                refusal = refusal or refused
            else:
                notices.append(f"{placed.step.where}: {placed.slip.cause}. {placed.slip.remedy}")
        if is_clean and refusal is None:
            refusal = next(self._misreadings(scenario, stages), None)
        return notices, refusal

    def _slips(self, scenario: Scenario, stages: Sequence[Stage]) -> Iterable[Placed]:
        selects_nothing = len(stages) == 1 and stages[0].skips and not scenario.steps[0].action.keys
        if selects_nothing and self._lacks_many_types and not self._names_removed(scenario.steps[0].action):
            return self._walked.walker.type_slips(scenario)
        return self._walked.slips_of(scenario)

    def _names_removed(self, given: Action) -> bool:
        return self._removes(each.value.text.lower() for each in given.written if each.role == "type")

    def _removes(self, patterns: Iterable[str]) -> bool:
        return any(matching(self._removed_types, each) for each in patterns)

    @cached_property
    def _removed_types(self) -> set[str]:
        return {each.type for each in self._plan.removed}

    @cached_property
    def _lacks_many_types(self) -> bool:
        givens = {scenario.steps[0].action for scenario in self._walked.scenarios}
        named = {each.value.text for given in givens for each in given.written if each.role == "type"}
        return len(named - self._plan.by_type.keys()) > _MOST_ABSENT_TYPES

    def _items(self, action: Action, position: int, stages: Sequence[Stage]) -> Sequence[Node]:
        """Return what reached a step. For a Given, that is one resource of each type."""
        if action.mark.kind is Kind.SELECT:
            return self._one_of_each_type if action.keys else ()
        if not 0 < position <= len(stages):
            return ()
        stage = stages[position - 1]
        return [*stage.items, *(item for item, _ in stage.undecided)] if stage.undecided else stage.items

    @cached_property
    def _one_of_each_type(self) -> list[Node]:
        return [top(each[0]) for each in self._plan.by_type.values() if each]

    @cached_property
    def _types(self) -> set[str]:
        plan = self._plan
        return {
            *plan.by_type,
            *(each.type for each in (*plan.removed, *plan.drifted(), *plan.declared("data"))),
        }

    def _is_disproved(self, placed: Placed, items: Sequence[Node]) -> bool:
        """The plan may come from a provider that is older or newer than the facts."""
        slip, action = placed.slip, placed.action
        if slip.about is About.TYPE:
            types = {*self._plan.by_type, *self._removed_types}
            is_data = any(each.role == "data type" for each in action.written)
            return bool(matching(map(str.lower, self._types if is_data else types), slip.written.lower()))
        if slip.about is About.KEY and slip.key is not None:
            return _has_key(items, slip.key) or not self._has_facts(items)
        if slip.about is About.VALUE:
            leaves = (leaf for node in values_of(action, items) for leaf in node.leaves())
            return any(leaf.is_text and leaf.scalar not in ("", "true", "false") for leaf in leaves)
        return False

    def _has_facts(self, items: Sequence[Node]) -> bool:
        owners = (item.owner for item in items[:1] if item.owner)
        return all(self._facts.has_facts(each.metadata.get("provider_name") or "aws") for each in owners)

    def _refusal(self, placed: Placed, scenario: Scenario, items: Sequence[Node]) -> TfbddError | None:
        slip, is_alternative = placed.slip, placed.action is not placed.step.action
        if slip.about is About.TYPE:
            meant = slip.meant if slip.meant in self._types else type_meant(slip.written, self._types)
            if meant is None or self._walked.is_named(meant, scenario):
                return None
            remedy = slip.remedy if meant == slip.written else f"The plan has {meant}."
            return TfbddError(slip.cause, remedy, placed.step.where)
        has_subject = bool(items) or self._removes(slip.removed_types)
        if not has_subject or (not can_hide(placed.action) and placed.step.action.mark.keyword != "then"):
            return None
        if is_alternative:
            is_dead = slip.sure and can_hide(placed.action) is (placed.step.action.mark.keyword == "then")
        elif not slip.sure or (slip.about is About.READING and slip.start is not None):
            is_dead = self._fails_as_meant(slip, scenario, placed.position)
        else:
            is_dead = True
        return placed.as_error() if is_dead else None

    def _misreadings(self, scenario: Scenario, stages: Sequence[Stage]) -> Iterator[TfbddError]:
        hides_values = scenario.directives.secret
        for position, (step, stage) in enumerate(zip(scenario.steps, stages, strict=False)):
            action = step.action
            is_selecting = action.mark.kind is Kind.SELECT
            if not can_hide(action) or (is_selecting and not stage.skips):
                continue
            before = stages[position - 1] if position else None
            identity = (id(before), action, hides_values)
            if identity not in self._suggested:
                is_secret = (lambda _: True) if hides_values else self._masker.holds_secret
                items = self._items(action, position, stages)
                self._suggested[identity] = before, list(self._readings(action, items, is_secret))
            for slip in self._suggested[identity][1]:
                if slip.about is not About.READING or self._fails_as_meant(slip, scenario, position):
                    yield TfbddError(slip.cause, slip.remedy, step.where)

    def _readings(self, action: Action, items: Sequence[Node], is_secret: IsSecret) -> Iterator[Slip]:
        if action.mark.kind is Kind.SELECT:
            yield from self._successors(action)
        if action.compared and "changes" in action.needs:  # a new resource has no earlier value
            items = [item for item in items if item.owner and not _is_new(item.owner)]
        if not items or any(key.query for key in action.keys):
            return
        found = values_of(action, items) if action.compared and action.mark.compares else []
        if action.compared and action.compared.comparison.scope not in ("null", "whole") and found:
            yield from value_readings(action, found, is_secret)
        yield from entry_readings(action, items, is_secret)
        for key in action.keys if not any(map(is_found, found)) else ():
            if (action, key) not in self._walked.walker.listed and not _has_key(items[:1], key):
                readings = list(key_readings(action, key, items, self._inventories, is_secret))
                if readings and not _has_key(items, key):
                    yield from readings

    def _successors(self, given: Action) -> Iterator[Slip]:
        for argument in (each for each in given.written if each.role == "type"):
            name = argument.value.text
            meant = successor_of(name, self._types_by_kind.get(kind_of(name), ()), self._facts)
            if meant and meant != name and not self._walked.is_named(meant):
                cause = f"{name} is of an older provider, and the plan has {meant}"
                remedy = f"Write {meant}, or select both."
                yield located(Slip(About.READING, cause, remedy, name, meant, sure=False), argument)

    @cached_property
    def _types_by_kind(self) -> dict[tuple[str, str], list[str]]:
        by_kind: dict[tuple[str, str], list[str]] = {}
        for each in self._plan.by_type:
            by_kind.setdefault(kind_of(each), []).append(each)
        return by_kind

    def _fails_as_meant(self, slip: Slip, scenario: Scenario, position: int) -> bool:
        if not slip.sure and self._walked.is_named(slip.meant, scenario):
            return False  # its author tells the two apart
        step = scenario.steps[position]
        sentence = slip.corrected(step.action.sentence)
        try:
            if sentence is None:
                return False
            steps = list(scenario.steps)
            steps[position] = replace(step, action=step.action.reworded(sentence))
            [(meant, stages)] = run_scenarios([replace(scenario, steps=tuple(steps))], self._plan)
        except TfbddError:
            return False  # the second reading is no step
        # Whoever gets a key wrong may well get its value wrong too.
        return _has_failures(stages) or (slip.about is About.KEY and any(self._misreadings(meant, stages)))


def _has_failures(stages: Sequence[Stage]) -> bool:
    return any(not problem.undecided for stage in stages for problem in stage.problems)


def _is_new(resource: Resource) -> bool:
    return "create" in resource.verbs and "replace" not in resource.verbs


def _has_key(items: Sequence[Node], key: Key) -> bool:
    return any(is_found(node) for item in items for node in occurrences(item, key))
