"""Keeping values small enough to go through. A few lines of source can describe an enormous one."""

from collections.abc import Iterable

from tfbdd.model.text import Text
from tfbdd.model.values import Unknown, Value
from tfbdd.plan.terraform.hcl.errors import Gap
from tfbdd.plan.terraform.hcl.scope import MAX_TEXT, Budget

MAX_SIZE = 200_000
"""The parts of one value. A part that is used twice counts twice, and so does each 100 characters of text."""
MAX_LEVELS = 64
CHARACTERS_PER_PART = 100
_PARTS_PER_STEP = 4
_REMEMBERED_FROM = 50


def check_length(characters: int) -> None:
    if characters > MAX_TEXT:
        raise Gap(f"a text in it has more than {MAX_TEXT} characters")


def check_size(parts: int) -> None:
    if parts > MAX_SIZE:
        raise Gap(f"it has more than {MAX_SIZE} parts")


def size_of(value: Value, budget: Budget) -> int:
    """Return the number of its parts, or raise `Gap` if it is too large or too deep."""
    size, levels = _measure(value, budget)
    check_size(size)
    if levels > MAX_LEVELS:
        raise Gap(f"it is nested deeper than {MAX_LEVELS} levels")
    return size


def spend_on(values: Iterable[Value], budget: Budget) -> None:
    """Count the work of going through values."""
    budget.spend(sum(size_of(each, budget) for each in values) // _PARTS_PER_STEP)


def _measure(value: Value, budget: Budget) -> tuple[int, int]:
    data = value.data
    if type(data) is str:
        return 1 + len(data) // CHARACTERS_PER_PART, 0
    if type(data) is Unknown:
        if type(text := data.shape) is Text:
            return len(text.parts) + sum(map(len, text.known_parts)) // CHARACTERS_PER_PART, 0
    elif type(data) is not list and type(data) is not dict:
        return 1, 0
    if remembered := budget.sizes.get(id(data)):
        return remembered[:2]
    size = levels = 0
    for part in value.parts():
        part_size, part_levels = _measure(part, budget)
        size += part_size
        levels = max(levels, part_levels)
    if size >= _REMEMBERED_FROM:
        budget.sizes[id(data)] = (size + 1, levels + 1, data)
    return size + 1, levels + 1
