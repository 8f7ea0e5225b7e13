"""Following a scenario through the provider facts, step by step, without a plan."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from msgspec.structs import replace

from tfbdd.model.caching import cached_property
from tfbdd.model.declarations import Kind
from tfbdd.policy.neighbours import with_alternatives
from tfbdd.policy.rules import Rule, rules_of
from tfbdd.policy.scenario import Action, Argument, Scenario
from tfbdd.providers.schemas import Facts
from tfbdd.query.keys import Key
from tfbdd.slips.earlier import earlier_type_slips
from tfbdd.slips.keys import Lookup, Place, actions_slip, metadata_slip
from tfbdd.slips.names import action_slip, type_slip
from tfbdd.slips.shapes import ANYTHING, Shape, Shapes, union
from tfbdd.slips.slip import About, Placed, Slip, located
from tfbdd.slips.type_names import is_bundled
from tfbdd.slips.values import kind_slip, list_slip, texts_in

MODES = {"type": "managed", "data type": "data"}
_MOST_TYPES = 100
_CHANGES = frozenset({"create", "update", "delete", "forget", "no-op"})


class Walked:
    """The slips of a policy. A scenario is followed through the facts when it is first asked about."""

    def __init__(self, scenarios: Sequence[Scenario], facts: Facts) -> None:
        self.scenarios = scenarios
        self.walker = Walker(Shapes(facts))
        self._fitting: dict[Scenario, set[tuple[Action, Key | None]]] = {}

    @cached_property
    def _rules(self) -> dict[Scenario, Rule]:
        return {row: rule for rule in rules_of(self.scenarios) for row in rule}

    @cached_property
    def _all_names(self) -> set[str]:
        return set(_names_in(self.scenarios))

    @property
    def slips(self) -> dict[Scenario, list[Placed]]:
        """Those of each scenario that has any."""
        return {each: slips for each in self.scenarios if (slips := self.slips_of(each))}

    def slips_of(self, scenario: Scenario) -> list[Placed]:
        """A key that an outline's rows share has to fit only one of them."""
        slips = list(self.walker.slips(scenario))
        if scenario.example is None or all(each.slip.key is None for each in slips):
            return slips
        fitting = self._fitting_somewhere(self._rules[scenario])
        return [each for each in slips if (each.action, each.slip.key) not in fitting]

    def _fitting_somewhere(self, rule: Rule) -> set[tuple[Action, Key | None]]:
        if rule[0] not in self._fitting:
            fitting = self._fitting[rule[0]] = set()
            for row in rule if len(rule) > 1 else ():
                slips = self.walker.slips(row)
                unfitting = {(each.action, each.slip.key) for each in slips if each.slip.about is About.KEY}
                actions = with_alternatives([step.action for step in row.steps])
                fitting |= {(action, key) for action in actions for key in action.keys} - unfitting
        return self._fitting[rule[0]]

    def is_named(self, name: str, beside: Scenario | None = None) -> bool:
        """Tell whether the author knows a type or key: in one rule, or else anywhere in the policy."""
        names = set(_names_in(self._rules.get(beside, ()))) if beside else self._all_names
        lower = name.lower()
        return lower in names or any(fnmatchcase(lower, each) for each in names if _is_pattern(each))


def _is_pattern(name: str) -> bool:
    return "*" in name and bool(name.strip("*"))


def _names_in(scenarios: Sequence[Scenario]) -> Iterator[str]:
    actions = {step.action for scenario in scenarios for step in scenario.steps}
    for action in with_alternatives(list(actions)):
        named = (each for each in action.written if each.role in MODES or each.role == "key")
        yield from (item.text.lower() for each in named for item in each.items)


def walk(scenarios: Sequence[Scenario], facts: Facts) -> Walked:
    return Walked(scenarios, facts)


def place_after(scenario: Scenario, shapes: Shapes) -> Place:
    """Return where a scenario stands after its last step."""
    walker = Walker(shapes)
    for _ in walker.slips(scenario):
        pass
    return walker.reached


class Walker:
    def __init__(self, shapes: Shapes) -> None:
        self._shapes = shapes
        self._start = self.reached = Place()
        self.listed: set[tuple[Action, Key]] = set()
        """The keys that every version of a schema has, just where a step looks for them."""
        self._of_types: dict[Action, list[Slip]] = {}
        self._taken: dict[tuple[Place, Action], tuple[Place, list[Slip]]] = {}

    def slips(self, scenario: Scenario) -> Iterator[Placed]:
        place, drilled_at = self._start, 0
        for position, step in enumerate(scenario.steps):
            for action in (*step.action.alternatives, step.action):
                if action.mark.kind is Kind.SELECT:
                    place = self._start
                if (place, action) not in self._taken:
                    self._taken[place, action] = self._take(place, action)
                following, slips = self._taken[place, action]
                if action.reads_earlier:
                    slips = [*slips, *earlier_type_slips(action, scenario.steps[:position])]
                for slip in slips:
                    # A key can show that the drill-down before it was wrong.
                    is_of_drill = _is_of_drill(slip, place, action)
                    at = drilled_at if is_of_drill else position
                    own = scenario.steps[at]
                    yield Placed(slip, own, at, own.action if is_of_drill else action)
            if following is not place:
                drilled_at = position
            place = self.reached = following

    def type_slips(self, scenario: Scenario) -> Iterator[Placed]:
        """Yield only the types that do not exist. That needs the names of all types, and no schema."""
        for position, step in enumerate(scenario.steps):
            action = step.action
            if action not in self._of_types:
                self._of_types[action] = [
                    located(slip, each)
                    for each in action.written
                    if each.role in MODES
                    and not is_bundled(each.value.text, MODES[each.role])
                    and (slip := self._name_slip(each))
                ]
            for slip in self._of_types[action]:
                yield Placed(slip, step, position, action)

    def _take(self, place: Place, action: Action) -> tuple[Place, list[Slip]]:
        slips = [
            located(slip, argument) for argument in action.written if (slip := self._name_slip(argument))
        ]
        mark = action.mark
        if mark.kind is Kind.SELECT:
            return self._selected(action), slips
        found = ANYTHING
        types: Sequence[str] = ()
        if argument := action.key_argument:
            for key in action.keys:
                lookup = Lookup(key, action, place, self._shapes)
                found, types = lookup.found, lookup.types
                if found.is_listed and found.versions >= place.shape.versions:
                    self.listed.add((action, key))
                if lookup.slip and (key.query or not argument.quotes(key.text) or place.shape.is_scalar):
                    slips.append(located(lookup.slip, argument))
        slips += self._other_key_slips(action, place)
        slips += filter(None, [_value_slip(action, place, found), _change_slip(action, place)])
        types_compared = _types_compared(action, place)
        unknown = (each for each in types_compared if not self._shapes.type_named(each, "data"))
        slips += filter(None, (type_slip(each, "managed", self._shapes) for each in unknown))
        if mark.kind not in (Kind.DRILL, Kind.AGGREGATE) or mark.stays or mark.whole_plan:
            return place, slips
        return Place(found, types, place, action) if action.keys else Place(), slips

    def _other_key_slips(self, action: Action, place: Place) -> Iterator[Slip]:
        """A key in a comparison is looked for in the item, and then in the selected resource."""
        selected = place
        while selected.outer is not None:
            selected = selected.outer
        places = [place] if place.shape.names or (place.shape.is_free and action.keys) else []
        reading = replace(action, mark=replace(action.mark, lookup="deep", or_metadata=True))
        for argument in action.compared.written if action.compared else ():
            if argument.role == "key" and not argument.quotes(argument.value.text):
                slips = [
                    Lookup(argument.value, reading, each, self._shapes).slip for each in (*places, selected)
                ]
                if all(slips) and (slip := slips[0]):
                    start = action.compared.span[0] if action.compared else 0
                    yield replace(slip, start=max(action.sentence.rfind(slip.written, start), 0))

    def _name_slip(self, argument: Argument) -> Slip | None:
        if argument.role in MODES:
            return type_slip(argument.value.text, MODES[argument.role], self._shapes)
        if argument.role == "metadata":
            return metadata_slip(argument.value)
        return action_slip(argument.value) if argument.role == "action" else None

    def _selected(self, action: Action) -> Place:
        named = [(each.value.text, MODES[each.role]) for each in action.written if each.role in MODES]
        matches = [self._shapes.types_matching(pattern, mode) for pattern, mode in named]
        types = [name for found in matches for name in found]
        if not types or not all(matches) or len(types) > _MOST_TYPES:
            return Place()
        return Place(union([self._shapes.of(name, named[0][1]) for name in types]), types)


def _types_compared(action: Action, place: Place) -> list[str]:
    """Return the texts that a step compares with the `type` metadata of resources of any type."""
    compared = action.compared
    keys = [each.value for each in action.written if each.role == "metadata"] or action.keys
    if compared is None or compared.mark.part != "whole" or [key.lower for key in keys] != ["type"]:
        return []
    if place.outer is not None or place.shape.is_known:
        return []
    return [
        each for each in texts_in(compared) if re.fullmatch(r"[a-z0-9]+(?:_[a-z0-9]+)+|\w+::[\w:]+", each)
    ]


def _change_slip(action: Action, place: Place) -> Slip | None:
    """Where the types are not known, only the value shows that `actions` was meant as the metadata."""
    outer, drill, compared = place.outer, place.drill, action.compared
    if not (outer and drill and compared) or outer.outer or outer.types or action.mark.compares != "value":
        return None
    key, argument = drill.keys[0], drill.key_argument
    if key.lower != "actions" or (argument and argument.quotes(key.text)):
        return None
    texts = {each.lower() for each in texts_in(compared, quoted_too=True)}
    return actions_slip(key, outer) if texts and texts <= _CHANGES else None


def _is_of_drill(slip: Slip, place: Place, action: Action) -> bool:
    return place.drill is not None and slip.key in place.drill.keys and slip.key not in action.keys


def _value_slip(action: Action, place: Place, found: Shape) -> Slip | None:
    if action.compared is None:
        return None
    if action.mark.compares is None:
        return list_slip(action, "")
    is_key = action.mark.compares == "key" and action.keys
    name, shape = (action.keys[0].text, found) if is_key else (place.name, place.shape)
    # A filter compares the keys of a map, and not its leaves.
    is_leaf = shape.is_known and not shape.is_free and (not shape.names or action.mark.keyword == "then")
    has_kinds = is_leaf and (is_key or place.outer is not None)
    return kind_slip(action, name, shape.scalar_kinds if has_kinds else ()) or list_slip(action, name)
