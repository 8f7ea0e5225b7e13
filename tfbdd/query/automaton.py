"""Deciding a regex on a text with holes, by following every way in which the holes can be filled.

The regex becomes a finite automaton. One that cannot, such as one that looks ahead, is left undecided.
"""

import re
import string
import warnings
from collections.abc import Callable, Iterable
from functools import lru_cache
from re import _constants as op  # type: ignore[attr-defined]
from re import _parser  # type: ignore[attr-defined]
from typing import Any, Literal

from tfbdd.model.text import Hole, Text

How = Literal["match", "search", "fullmatch"]
States = frozenset[int]

_MAX_STATES = 2_000
_MAX_SETS = 500
# Beside those that the regex names, these stand for all the characters that it treats alike.
_CHARACTERS = string.printable + "\0é٣\u2003€"
_CATEGORIES = {
    getattr(op, f"CATEGORY_{'NOT_' * negated}{name}"): re.compile(
        f"\\{letter.upper() if negated else letter}"
    )
    for name, letter in (("DIGIT", "d"), ("WORD", "w"), ("SPACE", "s"))
    for negated in (False, True)
}
_START, _END = "start", "end"
_ANCHORS = {op.AT_BEGINNING: _START, op.AT_BEGINNING_STRING: _START, op.AT_END_STRING: _END}


class _Unsupported(Exception):
    pass


@lru_cache(maxsize=4096)
def decide(source: str, case_sensitive: bool, text: Text, how: How = "match") -> bool | None:
    """Return the answer that every filling of the holes gives, or else None."""
    automaton = _automaton(source, case_sensitive, how)
    try:
        answers = automaton.answers(text) if automaton else set()
    except _Unsupported:
        return None
    return answers.pop() if len(answers) == 1 else None


@lru_cache(maxsize=256)
def _automaton(source: str, case_sensitive: bool, how: How) -> "_Automaton | None":
    try:
        with warnings.catch_warnings(action="error"):
            return _Automaton(_parser.parse(source), case_sensitive, how)
    except (_Unsupported, re.error, Warning, RecursionError, OverflowError):
        return None


class _Automaton:
    def __init__(self, parsed: Any, case_sensitive: bool, how: How) -> None:
        if parsed.state.flags & ~(re.UNICODE | re.IGNORECASE | re.DOTALL):
            raise _Unsupported
        self._ignores_case = not case_sensitive or bool(parsed.state.flags & re.IGNORECASE)
        self._has_dollar = False
        self._characters = set(_CHARACTERS)
        self._reads: list[list[tuple[Callable[[str], bool], int]]] = []
        self._skips: list[list[tuple[str | None, int]]] = []
        self._steps: dict[tuple[States, str], States] = {}
        self._closures: dict[States, States] = {}
        start = self._new()
        matched = self._sequence(parsed, self._anything(start) if how == "search" else start)
        self._final = matched if how == "fullmatch" else self._anything(matched)
        self._first = self._closure([start], _START)

    def _new(self, *sources: int, only_at: str | None = None) -> int:
        if len(self._reads) == _MAX_STATES:
            raise _Unsupported
        self._reads.append([])
        self._skips.append([])
        for source in sources:
            self._skips[source].append((only_at, len(self._reads) - 1))
        return len(self._reads) - 1

    def _reading(self, state: int, test: Callable[[str], bool]) -> int:
        self._reads[state].append((test, end := self._new()))
        return end

    def _anything(self, state: int) -> int:
        loop = self._new(state)
        self._reads[loop].append((lambda _: True, loop))
        return self._new(loop)

    def _sequence(self, parsed: Any, state: int) -> int:
        for kind, detail in parsed:
            state = self._part(kind, detail, state)
        return state

    def _part(self, kind: Any, detail: Any, state: int) -> int:
        if kind is op.SUBPATTERN and not detail[1] and not detail[2]:
            return self._sequence(detail[3], state)
        if kind is op.BRANCH:
            return self._new(*[self._sequence(each, self._new(state)) for each in detail[1]])
        if kind in (op.MAX_REPEAT, op.MIN_REPEAT):
            return self._repeat(state, *detail)
        if kind is op.AT and detail is op.AT_END:
            self._has_dollar = True
            return self._new(state, only_at=_END)
        if kind is op.AT and detail in _ANCHORS:
            return self._new(state, only_at=_ANCHORS[detail])
        items = detail if kind is op.IN else [(kind, detail)]
        is_negated = kind is op.NOT_LITERAL or items[0][0] is op.NEGATE
        tests = [self._test(*item) for item in items if item[0] is not op.NEGATE]
        return self._reading(state, lambda character: self._fits(tests, character) is not is_negated)

    def _repeat(self, state: int, least: int, most: int, parsed: Any) -> int:
        for _ in range(least):
            state = self._sequence(parsed, self._new(state))
        if most is op.MAXREPEAT:
            loop = self._new(state)
            self._skips[self._sequence(parsed, loop)].append((None, loop))
            return self._new(loop)
        ends = [state]
        for _ in range(most - least):
            ends.append(self._sequence(parsed, self._new(ends[-1])))
        return self._new(*ends)

    def _test(self, kind: Any, detail: Any) -> Callable[[str], object]:
        if kind is op.ANY:
            return lambda _: True
        if kind is op.CATEGORY:
            return _CATEGORIES[detail].match
        if kind not in (op.LITERAL, op.NOT_LITERAL, op.RANGE):
            raise _Unsupported
        low, high = map(chr, detail if kind is op.RANGE else (detail, detail))
        self._characters.update((low, high))
        return lambda character: low <= character <= high

    def _fits(self, tests: list[Callable[[str], object]], character: str) -> bool:
        spellings = (character, character.lower(), character.upper()) if self._ignores_case else (character,)
        return any(test(each) for test in tests for each in spellings)

    def _closure(self, states: Iterable[int], place: str | None = None) -> States:
        found = set(states)
        pending = list(found)
        while pending:
            for only_at, state in self._skips[pending.pop()]:
                if only_at in (None, place) and state not in found:
                    found.add(state)
                    pending.append(state)
        return frozenset(found)

    def _after(self, states: States, character: str) -> States:
        if (states, character) not in self._steps:
            reached = frozenset(
                end for state in states for test, end in self._reads[state] if test(character)
            )
            if reached not in self._closures:
                self._closures[reached] = self._closure(reached)
            self._steps[states, character] = self._closures[reached]
        return self._steps[states, character]

    def _through(self, possible: set[States], hole: Hole) -> set[States]:
        characters = [each for each in self._characters if hole.admits(each)]
        found = set(possible) if hole.form == "any" else set()
        pending = list(possible)
        while pending:
            states = pending.pop()
            new = {self._after(states, character) for character in characters} - found
            found |= new
            pending += new
            if len(found) > _MAX_SETS:
                raise _Unsupported
        return found

    def answers(self, text: Text) -> set[bool]:
        last = text.parts[-1]
        if self._has_dollar and (last.admits("\n") if isinstance(last, Hole) else last.endswith("\n")):
            # `$` also holds before a last line break, so only a start that cannot match settles it.
            return (
                {False}
                if not self._reaches(Text((text.prefix.removesuffix("\n"),))) - {frozenset()}
                else set()
            )
        answers = {self._final in self._closure(states, _END) for states in self._reaches(text)}
        # An empty text is at its start and its end at once, which the two closures take apart.
        return answers if text.is_never_empty or answers == {True} else set()

    def _reaches(self, text: Text) -> set[States]:
        possible = {self._first}
        for part in text.parts:
            if isinstance(part, Hole):
                possible = self._through(possible, part)
            for character in part if isinstance(part, str) else "":
                possible = {self._after(states, character) for states in possible}
        return possible
