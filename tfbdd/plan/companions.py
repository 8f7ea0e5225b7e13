"""Folding the settings that companions hold into their owners, over the owners' stale copies."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec

from tfbdd.model.partial import one_of
from tfbdd.model.plain import Path
from tfbdd.model.values import NO_VALUE, UNSET, Rest, Unknown, Value, best, untraceable
from tfbdd.plan.ownership import Ownership
from tfbdd.plan.resource import Pool, ReadPlan, ReadResource, Values
from tfbdd.providers.companions import Companion, companions_of
from tfbdd.providers.stale import fresh_copies

_MAX_POSSIBLE = 16
"""Of more entries than this that may belong to an owner, nothing is kept but that there may be some."""


class _Given(msgspec.Struct, frozen=True):
    """What one companion says about one setting."""

    companion: ReadResource
    kind: Companion
    setting: str
    value: Any
    only_if: Unknown | None = None
    """Set unless it surely applies to the owner."""


class _Held(msgspec.Struct):
    """The companions of one owner."""

    sure: list[tuple[ReadResource, Companion]] = []
    possible: list[_Given] = []
    former: list[tuple[Companion, Values]] = []
    """The earlier values of those that it had before the change."""


class Companions:
    def __init__(self, plan: ReadPlan, ownership: Ownership) -> None:
        self._plan = plan
        self._ownership = ownership
        self._held: dict[str, dict[ReadResource, _Held]] = {}

    def settled(self, owner: ReadResource, values: Values) -> Values:
        """Return an owner's values with what its companions say."""
        if owner.type not in self._held:
            self._held[owner.type] = self._held_by_type(owner.type)
        held = self._held[owner.type].get(owner)
        if held is None:
            return values
        fresh = fresh_copies(values, held.former, [kind for _, kind in held.sure])
        values = values | {name: copy for name, copy in fresh.items() if not owner.is_written(name)}
        owner.lent = {}
        for given in (*(each for held_by in held.sure for each in _given_by(*held_by)), *held.possible):
            if given.kind.repeats:
                _add_entry(values, given, owner.lent)
            elif given.companion.actions != ("no-op",) or not owner.sets_anew(given.setting):
                _replace(values, given, owner.lent)  # else only the owner's value is applied
        return values

    def _held_by_type(self, owner_type: str) -> dict[ReadResource, _Held]:
        held: dict[ReadResource, _Held] = defaultdict(_Held)
        undecided: dict[Pool, list[_Given]] = {}
        for kind in companions_of(owner_type):
            if not (kind.setting or kind.copied_to or kind.replaces):
                continue
            for companion in self._plan.managed(kind.type):
                for owners in self._ownership.of(companion, kind):
                    if owners.sure and companion.exists_if is None:
                        for owner in owners.pool.resources:
                            held[owner].sure.append((companion, kind))
                    else:
                        undecided.setdefault(owners.pool, []).extend(_given_by(companion, kind, False))
            self._add_former(held, kind)
        for pool, possible in undecided.items():
            possible = _without_repeats(possible)
            for owner in pool.resources:
                held[owner].possible += [_as_owner_sees(each, owner) for each in possible]
        return held

    def _add_former(self, held: dict[ReadResource, _Held], kind: Companion) -> None:
        deleted = (each for each in self._plan.deleted() if each.type == kind.type)
        for companion in (*self._plan.managed(kind.type), *deleted):
            if companion.actions != ("create",) and (before := companion.last_values):
                for owner in self._ownership.former(before, kind):
                    held[owner].former.append((kind, before))


def _given_by(companion: ReadResource, kind: Companion, sure: bool = True) -> Iterator[_Given]:
    own = companion.own
    settings = kind.settings_for(own) if type(own) is dict else kind.settings
    only_if = None
    if not sure or len(settings) > 1:
        note = "the plan does not say which resource it belongs to"
        only_if = companion.exists_if or untraceable(note, [f"{companion.address}.{kind.argument}"])
    for setting in settings:
        value = kind.translate(own) if type(own) is dict else own.inside()  # type: ignore[union-attr]
        yield _Given(companion, kind, setting, value, only_if)


def _as_owner_sees(given: _Given, owner: ReadResource) -> _Given:
    """A companion under the same condition as its owner is there whenever the owner is."""
    is_together = owner.exists_if is not None and given.only_if is owner.exists_if
    return msgspec.structs.replace(given, only_if=None) if is_together else given


def _without_repeats(possible: list[_Given]) -> list[_Given]:
    by_setting: dict[str, dict[str, _Given]] = {}
    for given in possible:
        is_known = Value.of(given.value).wholly_known
        likeness = repr(given.value) if is_known else given.companion.address
        by_setting.setdefault(given.setting, {}).setdefault(likeness, given)
    kept: list[_Given] = []
    for alike in by_setting.values():
        first = next(iter(alike.values()))
        is_too_many = len(alike) > _MAX_POSSIBLE and first.only_if is not None
        kept += [msgspec.structs.replace(first, value=first.only_if)] if is_too_many else alike.values()
    return kept


def _either(one: Any, other: Value, only_if: Unknown) -> Any:
    return one_of([Value.of(best(one)), other], Value(only_if)).plain()


def _replace(values: Values, given: _Given, lent: dict[Path, ReadResource]) -> None:
    place, value = (given.setting,), given.value
    rival = lent.get(place)
    if given.only_if is not None:
        value = _either(value, Value.of(best(values.get(given.setting, UNSET))), given.only_if)
    elif rival is not None and values[given.setting] != value:
        note = "several resources set it, and the last to be applied wins"
        only_if = untraceable(note, [rival.address, given.companion.address])
        value = _either(value, Value.of(best(values[given.setting])), only_if)
    values[given.setting] = value
    if rival is None or given.companion.own_marks():
        lent[place] = given.companion


def _add_entry(values: Values, given: _Given, lent: dict[Path, ReadResource]) -> None:
    setting = given.setting
    if (setting, -1) not in lent:  # the list is still shared with the owner's own values
        values[setting] = _as_list(best(values.get(setting)))
        lent[setting, -1] = given.companion
    lent[setting, len(values[setting])] = given.companion
    values[setting].append(
        given.value if given.only_if is None else _either(given.value, NO_VALUE, given.only_if)
    )


def _as_list(entries: Any) -> list[Any]:
    if type(entries) is Unknown:
        return [entries if entries.shape is not None else entries.with_shape(Rest())]
    return list(entries) if type(entries) is list else [entries] if entries else []
