"""The steps of one run, and which of them a sentence means."""

import re
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import Any

import msgspec
import parse

from tfbdd.model.declarations import Kind, Role, VerbForm, marks_of
from tfbdd.model.errors import TfbddError, nearest
from tfbdd.policy.patterns import COMPARISON_TYPES, FIELD, Pattern, wordings

KEYWORDS = ("given", "when", "then")


class Match(msgspec.Struct, frozen=True):
    pattern: Pattern
    texts: dict[str, str]
    spans: dict[str, tuple[int, int]]
    comparison: "Match | None" = None
    form: VerbForm = VerbForm("")
    """For a comparison, how its verb was written."""

    @property
    def weight(self) -> int:
        return self.pattern.weight + (self.comparison.weight if self.comparison else 0)

    @property
    def author(self) -> Pattern:
        """The pattern to name in an error: a team's own, if one takes part."""
        return self.comparison.pattern if self.comparison and self.pattern.built_in else self.pattern


class Registry:
    def __init__(self, built_in: Iterable[ModuleType], own: Iterable[ModuleType] = ()) -> None:
        self.patterns: dict[str, list[Pattern]] = {keyword: [] for keyword in (*KEYWORDS, "comparison")}
        self.converters: dict[str, Callable[..., Any]] = {}
        self.roles: dict[str, Role] = {}
        self._types = {name: _parse_type(".+") for name in COMPARISON_TYPES}
        seen: set[object] = set()
        for modules, is_built_in in ((built_in, True), (own, False)):
            for value in (value for module in modules for value in vars(module).values()):
                if marks_of(value) and value not in seen:
                    seen.add(value)
                    self._add(value, is_built_in)
        self._by_verb: dict[tuple[str, tuple[VerbForm, ...]], list[Pattern]] = {}
        for each in self.patterns["comparison"]:
            self._by_verb.setdefault((each.verb, each.verb_forms), []).append(each)
        verbs = (re.escape(form.words) for _, forms in self._by_verb for form in forms)
        self._types["Is"] = _parse_type(f"(?:{'|'.join(verbs)})(?: .+)?")

    def _add(self, function: Callable[..., Any], built_in: bool) -> None:
        for mark in marks_of(function):
            if mark.kind is not Kind.ARGUMENT:
                texts = (text for pattern in mark.patterns for text in wordings(pattern))
                self.patterns[mark.keyword] += [Pattern(text, mark, function, built_in) for text in texts]
            elif mark.keyword in self._types:
                where = Pattern("", mark, function, built_in).where
                raise TfbddError(
                    f"there is already an argument type {mark.keyword}", "Give it another name.", where
                )
            else:
                self.converters[mark.keyword] = function
                self.roles[mark.keyword] = mark.role
                self._types[mark.keyword] = _parse_type(mark.patterns[0])

    def match(self, keyword: str, sentence: str) -> Match | None:
        return _best(self._matches(self.patterns[keyword], sentence), sentence)

    def _matches(self, patterns: Iterable[Pattern], sentence: str) -> Iterator[Match]:
        lowered = sentence.lower()
        words = set(lowered.split())
        # Compiling a pattern is slow, so its words and its spelled-out pieces are looked for first.
        for pattern in (each for each in patterns if each.words <= words):
            if all(piece in lowered for piece in pattern.pieces) and (
                parsed := self._parser(pattern).parse(sentence)
            ):
                if pattern.slot is None:
                    yield Match(pattern, parsed.named, parsed.spans)
                    continue
                text = parsed.named[pattern.slot]
                if comparison := _best(self._comparisons(text, pattern.fields[pattern.slot]), text):
                    yield Match(pattern, parsed.named, parsed.spans, comparison)

    def _comparisons(self, text: str, type_: str) -> Iterator[Match]:
        if type_ != "Is":
            negated = text[:4].lower() == "not "
            plain = ("be " if type_ == "Be" else "") + (text[4:] if negated else text)
            for match in self._matches(self.patterns["comparison"], plain):
                yield msgspec.structs.replace(match, form=VerbForm("", negated))
            return
        opening = f"{text.lower()} "
        for (verb, forms), patterns in self._by_verb.items():
            if fitting := [form for form in forms if opening.startswith(f"{form.words.lower()} ")]:
                form = max(fitting, key=lambda each: len(each.words))
                for match in self._matches(patterns, verb + text[len(form.words) :]):
                    yield msgspec.structs.replace(match, form=form)

    def _parser(self, pattern: Pattern) -> Any:
        if pattern.parser is None:
            named = {*pattern.fields.values(), pattern.mark.cells or "Text"}
            if unknown := named - self._types.keys():
                raise TfbddError(
                    f"there is no argument type {min(unknown)}",
                    f"Use one of {', '.join(self._types)}.",
                    pattern.where,
                )
            typed = FIELD.sub(lambda field: f"{{{field[1]}:{pattern.fields[field[1]]}}}", pattern.text)
            pattern.parser = parse.compile(typed, self._types)
        return pattern.parser

    def wordings(self, keyword: str) -> Iterator[str]:
        """Yield every sentence shape of a keyword, with the comparisons written out."""
        for pattern in self.patterns[keyword]:
            if "Must" in pattern.fields.values():
                for comparison in self.patterns["comparison"]:
                    for modal in ("", "not "):
                        yield re.sub(r"\{\w+:Must\}", modal + comparison.text, pattern.text)
            else:
                yield re.sub(r"\{\w+:Is\}", "is {value}", pattern.text)

    def suggest(self, keyword: str, sentence: str) -> str:
        for other in KEYWORDS:
            if other != keyword and next(self._matches(self.patterns[other], sentence), None):
                return f"This step goes with {other.title()}, not {keyword.title()}."
        shapes = (
            FIELD.sub(lambda field: field[1].upper().rstrip("_"), wording)
            for wording in self.wordings(keyword)
        )
        meant = nearest(sentence[:200], shapes, 0)
        return f'The nearest step is "{keyword.title()} {meant}". `tfbdd steps` lists them all.'


def _best(matches: Iterable[Match], sentence: str) -> Match | None:
    found = sorted(matches, key=lambda match: -match.weight)
    if rivals := [match for match in found[1:] if _is_rival(found[0], match)]:
        both = (f'"{each.author.text}" ({each.author.where})' for each in (found[0], rivals[0]))
        raise TfbddError(f'two steps match "{sentence}": {" and ".join(both)}', "Reword one of the steps.")
    return found[0] if found else None


def _is_rival(best: Match, other: Match) -> bool:
    """A team's step may outspell a built-in one, but nothing may shadow it or tie."""
    if best.author.function is other.author.function:
        return False
    return best.weight == other.weight or not other.author.built_in


def _parse_type(regex: str) -> Any:
    groups = re.compile(regex).groups if re.search(r"\((?!\?[:!=<])", regex) else 0
    return parse.with_pattern(f"(?:{regex})", groups)(lambda text: text)
