"""Patterns: `parse` formats in which `(a|b)` gives alternatives and `{name:Type}` passes an argument."""

import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from tfbdd.model.caching import cached_property
from tfbdd.model.declarations import Mark, VerbForm

FIELD = re.compile(r"\{(\w+)(?::(\w+))?\}")
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")

COMPARISON_TYPES = {"Must": ("be ", "not be "), "Be": ("", "not "), "Is": ("is ", "is not ")}
"""The argument types that stand for any comparison, as it reads after "must", after "be" and after a key.

Each has its words for "be" and "not be".
"""

_IRREGULAR = {
    "be": (
        VerbForm("is"),
        VerbForm("is not", negated=True),
        *(VerbForm(words, suggests_part=True) for words in ("has", "includes", "contains")),
        VerbForm("has not", negated=True, suggests_part=True),
        *(
            VerbForm(f"does not {verb}", negated=True, suggests_part=True)
            for verb in ("have", "include", "contain")
        ),
    ),
    "have": (VerbForm("has"), VerbForm("does not have", negated=True)),
}


class Pattern:
    """One wording of a step or comparison, with no alternatives left in it."""

    def __init__(self, text: str, mark: Mark, function: Callable[..., Any], built_in: bool) -> None:
        self.text = text
        self.mark = mark
        self.function = function
        self.built_in = built_in
        self.parser: Any = None
        self.words = {word for word in text.lower().split() if "{" not in word and "}" not in word}

    @cached_property
    def fields(self) -> dict[str, str]:
        return {name: type_ or "Text" for name, type_ in FIELD.findall(self.text)}

    @cached_property
    def pieces(self) -> list[str]:
        """What stands between its fields, in lower case. `parse` reads a doubled brace as one."""
        return [
            piece for piece in FIELD.split(self.text.lower())[::3] if "{" not in piece and "}" not in piece
        ]

    @cached_property
    def slot(self) -> str | None:
        """The field that takes a comparison."""
        return next((name for name, type_ in self.fields.items() if type_ in COMPARISON_TYPES), None)

    @cached_property
    def weight(self) -> int:
        """How much of a sentence it spells out. Words beat a free key or value."""
        return len(FIELD.sub("", self.text))

    @property
    def verb(self) -> str:
        return self.text.partition(" ")[0].lower()

    @property
    def verb_forms(self) -> tuple[VerbForm, ...]:
        declared = self.mark.verb_forms
        return _conjugated(self.verb) if declared is None else declared

    @property
    def where(self) -> str:
        code = self.function.__code__
        return "built in" if self.built_in else f"{code.co_filename}:{code.co_firstlineno}"


def wordings(pattern: str) -> Iterator[str]:
    pieces = _CHOICE.split(pattern)
    choices = [piece.split("|") if position % 2 else [piece] for position, piece in enumerate(pieces)]
    return ("".join(chosen) for chosen in product(*choices))


def _conjugated(verb: str) -> tuple[VerbForm, ...]:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if not verb.isalpha():
        return ()
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")):
        third_person = f"{verb}es"
    elif verb.endswith("y") and verb[-2:-1] not in "aeiou":
        third_person = f"{verb[:-1]}ies"
    else:
        third_person = f"{verb}s"
    return VerbForm(third_person), VerbForm(f"does not {verb}", negated=True)


def parameters(function: Any) -> list[str]:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    return list(function.__code__.co_varnames[: function.__code__.co_argcount])
