"""Filling in an outline's `<columns>` and a policy's `${variables}`, each in one pass."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from tfbdd.model.errors import TfbddError, nearest

Variables = Mapping[str, str | Sequence[str]]

_PLACEHOLDER = r"(?<!\(\?P)(?<!\(\?)<([^<>]+)>"
_VARIABLE = r"(?<!\\)\$\{([A-Za-z0-9_]+)\}"
_MISWRITTEN = r"""(?<![\\$])\$\{(?:\w+(?=[\s,"']|$)(?![^{}]*\})| +\w+ *\}|\w+ +\})"""


class UndefinedVariable(TfbddError):
    pass


def fill_columns(text: str, cells: Mapping[str, str] | None) -> str:
    return re.sub(_PLACEHOLDER, lambda found: cells.get(found[1], found[0]), text) if cells else text


def check_placeholders(text: str, cells: Mapping[str, str] | None) -> None:
    """Refuse a `<name>` that nothing fills. As text it would make a negative step always pass."""
    for found in re.finditer(_PLACEHOLDER, text) if "<" in text else ():
        if found[1] in (cells or ()) or not re.fullmatch(r"[\w -]+", found[1]):
            continue
        before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
        meant = nearest(found[1].strip(), cells or (), 0.75)
        if meant or not (before + after).strip() or (cells and before == after == '"'):
            remedy = (
                f"Did you mean <{meant}>?"
                if meant
                else "Add the column under Examples of a Scenario Outline."
            )
            raise TfbddError(f"no column fills {found[0]}", remedy)


def fill_variables(text: str, variables: Variables) -> str:
    def value_of(found: re.Match[str]) -> str:
        value = _defined(found[1], variables)
        if isinstance(value, str):
            return value
        return ",".join(
            f'"{item}"' if "," in item or " or " in item or item != item.strip() or not item else item
            for item in value
        )

    if "${" not in text:
        return text
    if slip := re.search(_MISWRITTEN, text):
        raise TfbddError(
            f"{slip[0]} is not a variable, so it would be compared as text",
            r"Write ${name}, closed and without spaces. For the text, write \${ in a regex.",
        )
    return re.sub(_VARIABLE, value_of, text)


def fill_table(cells: Sequence[str], variables: Variables) -> tuple[str, ...]:
    """Fill each cell. One that is just a list variable becomes a row for each item."""
    filled: list[str] = []
    for cell in cells:
        whole = re.fullmatch(_VARIABLE, cell)
        value = _defined(whole[1], variables) if whole else fill_variables(cell, variables)
        filled += [value] if isinstance(value, str) else value
    return tuple(filled)


def _defined(name: str, variables: Variables) -> str | Sequence[str]:
    if name not in variables:
        meant = nearest(name, variables)
        remedy = (
            f"Did you mean ${{{meant}}}?"
            if meant
            else f"Give it with --var {name}=VALUE, --vars or @constant({name}: VALUE)."
        )
        raise UndefinedVariable(f"the variable ${{{name}}} is not defined", remedy)
    return variables[name]


def as_variables(given: Mapping[str, Any]) -> Variables:
    """Turn strings, numbers, booleans and lists of them into the text that steps take."""

    def spelled(name: str, value: Any) -> str:
        if not isinstance(value, str | int | float):
            raise TfbddError(
                f"the variable {name} is not text, a number, a boolean or a list of them",
                'Write it as name = "value".',
            )
        return str(value).lower() if isinstance(value, bool) else str(value)

    for name in given:
        if not re.fullmatch(r"[A-Za-z0-9_]+", name):
            raise TfbddError(f'"{name}" is not a variable name', "Use letters, digits and _.")
    return {
        name: [spelled(name, item) for item in value]
        if isinstance(value, list | tuple)
        else spelled(name, value)
        for name, value in given.items()
    }
