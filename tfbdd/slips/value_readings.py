"""Second readings of a comparison, suggested by the values that a plan holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tfbdd.model.node import Node
from tfbdd.model.plain import as_number
from tfbdd.policy.scenario import Action, Compared
from tfbdd.query.lookup import occurrences
from tfbdd.query.regexes import Regex
from tfbdd.query.versions import version_in
from tfbdd.slips.key_readings import IsSecret, is_found, key_reading, spelled
from tfbdd.slips.likeness import is_another_spelling, is_part_of, is_same_version, resembling
from tfbdd.slips.slip import About, Slip
from tfbdd.slips.values import kind_slip, reworded, second_reading, texts_in
from tfbdd.slips.variety import one_for_each_value

_WORDS_FOR_EMPTY = ("blank", "unset", "missing", "absent", "undefined", "nil", "[]", "{}")
_TEXTS_TRIED_ALONE = 3
"""Each reading runs the scenario again, so the others are tried all at once."""
_PORT_RANGE = r"([0-9]{1,5})-([0-9]{1,5})"


def values_of(action: Action, items: Sequence[Node]) -> list[Node]:
    """Return what a step's comparison is applied to."""
    if action.mark.compares == "value":
        return one_for_each_value(items, None)
    keys = [each.value for each in action.written if each.role == "metadata"] or action.keys
    unlike = ((item, key) for key in action.keys for item in one_for_each_value(items, key))
    found = [node for item, key in unlike for node in occurrences(item, key)]
    if keys and (action.mark.or_metadata or not action.keys) and not any(map(is_found, found)):
        facts = (each.metadata for each in {item.resource: None for item in items if item.resource})
        return [Node(each[name]) for each in facts for name in keys[0].names_in(each)] or found
    return found


def value_readings(action: Action, found: Sequence[Node], is_secret: IsSecret) -> Iterator[Slip]:
    compared = action.compared
    assert compared is not None
    name = action.keys[0].text if action.keys else "the value"
    leaves = {leaf.scalar: leaf for node in found for leaf in node.leaves() if leaf.scalar not in (None, "")}
    keeps_matches = action.mark.keyword == "when" and not compared.form.negated
    yield from _null_taken_for_false(action, compared, name, found)
    yield from _null_taken_for_zero(action, compared, name, found)
    yield from _port_in_a_range(action, compared, leaves.values(), is_secret)
    yield from _word_for_empty(action, compared, name, found)
    blocks = [each for node in found if not node.blank and not node.unknown for each in node.elements()]
    if keeps_matches and blocks and all(each.is_map for each in blocks):
        yield from _entry_meant(action, compared, blocks, is_secret)
    if not leaves:
        yield from _plural_meant(action, found)
    elif not any(map(compared.comparison.holds, leaves)):
        yield from _kind_slips(action, compared, name, list(leaves.values()))
        texts = {value: leaf for value, leaf in leaves.items() if isinstance(value, str)}
        yield from _regex_meant(action, compared, name, list(texts), keeps_matches)
        yield from _text_meant(action, compared, name, texts, is_secret)
        if keeps_matches and compared.form.suggests_part and compared.mark.part == "whole":
            yield from _search_meant(action, compared, name, list(texts))


def _kind_slips(action: Action, compared: Compared, name: str, leaves: Sequence[Node]) -> Iterator[Slip]:
    if all(type(leaf.scalar) is bool for leaf in leaves):
        yield from filter(None, [kind_slip(action, name, ["bool"])])
    elif any(each.role == "number" for each in compared.written):
        reads_versions = compared.comparison.holds_for_version is not None
        if any(
            as_number(each.scalar) is not None or (reads_versions and version_in(each)) for each in leaves
        ):
            return
        if any(re.search(r"[0-9]", each.text()) for each in leaves):
            cause = f"{name} holds text with digits in it, so it can never {compared.comparison.wanted}"
            yield Slip(About.VALUE, cause, 'Compare it as text, with "one of A,B" or a regex.')


def _null_taken_for_false(
    action: Action, compared: Compared, name: str, found: Sequence[Node]
) -> Iterator[Slip]:
    """A switch that is left out is null in a plan, and usually false after apply."""
    is_ban_or_filter = compared.form.negated is (action.mark.keyword == "then")
    if not is_ban_or_filter or [each.lower() for each in texts_in(compared)] != ["false"]:
        return
    defaults = (node.by_default() for node in found if node.is_null and node.resource is not None)
    if any(each.unknown or each.scalar is False for each in defaults):
        cause = f"{name} is left out, and so is null, which is not false"
        yield reworded(action, cause, "true", opposite=True, otherwise='To let null pass, write "false".')


def _null_taken_for_zero(
    action: Action, compared: Compared, name: str, found: Sequence[Node]
) -> Iterator[Slip]:
    """A number that is left out is null in a plan, and usually 0 after apply."""
    is_ban_or_filter = compared.form.negated is (action.mark.keyword == "then")
    is_numeric = "0" in texts_in(compared) or any(each.role == "number" for each in compared.written)
    if not (is_ban_or_filter and is_numeric and compared.comparison.holds(0)):
        return
    nulls = (node for node in found if node.is_null and node.resource is not None)
    defaults = (node.by_default() for node in nulls if not str(node.key).lower().endswith("version"))
    if any(each.unknown or each.scalar == 0 for each in defaults):
        cause = f"{name} is left out, and so is null, which the provider may store as 0"
        advice = (
            f'Say what it must be, as in "at least 1". To let null pass, add "When its {name} is not null".'
        )
        yield reworded(action, cause, "null", remedy=advice)


def _word_for_empty(action: Action, compared: Compared, name: str, found: Sequence[Node]) -> Iterator[Slip]:
    said = [each for each in texts_in(compared) if each.lower() in _WORDS_FOR_EMPTY]
    is_equality = compared.mark.part == "whole" and compared.comparison.literal is not None
    if is_equality and (said or compared.comparison.literal == "") and any(each.blank for each in found):
        cause = f"{name} is empty, but is compared with the text {compared.written[0].text}"
        yield reworded(action, cause, "empty", otherwise="")


def _port_in_a_range(
    action: Action, compared: Compared, leaves: Iterable[Node], is_secret: IsSecret
) -> Iterator[Slip]:
    ports = [int(each) for each in texts_in(compared) if each.isdecimal() and len(each) < 6]
    holding = []
    for leaf in leaves if ports and compared.mark.part in ("whole", "any") else ():
        bounds = re.fullmatch(_PORT_RANGE, leaf.text())
        if bounds and "port" in str(leaf.path[-2:]).lower() and not is_secret(leaf):
            holding += [(port, bounds[0]) for port in ports if int(bounds[1]) <= port <= int(bounds[2])]
    for port, first in holding[:1]:
        cause = f"port {port} lies in the range {first}, but is compared with it as text"
        advice = f'For ranges, write "it must not be open to the internet on port {port}", or quote it.'
        yield reworded(action, cause, _any_of([text for _, text in holding]), remedy=advice)


def _any_of(texts: Sequence[str]) -> str:
    quoted = [f'"{text}"' for text in dict.fromkeys(texts)]
    return f"one of {','.join(quoted)}" if len(quoted) > 1 else quoted[0]


def _regex_meant(
    action: Action, compared: Compared, name: str, texts: Sequence[str], keeps_matches: bool
) -> Iterator[Slip]:
    regex: Regex
    for regex in (each.value for each in compared.written if each.role == "regex"):
        source = regex.source
        is_deliberate = regex.is_about_the_start or source.endswith(".*")
        if keeps_matches and not is_deliberate and any(map(regex.occurs_in, texts)):
            cause = f'"{source}" is matched only at the start of {name}'
            yield reworded(action, cause, f'".*(?:{source})" regex', otherwise="To mean the start, add ^.")
        # Other languages put a regex between slashes, and lists have commas and spaces.
        bare = re.sub(r"^/(.+)/i?$", r"\1", source)
        bare = bare if "{" in bare or "[" in bare else re.sub(r" *[,|] *", "|", bare)
        if bare != source:
            cause = f'the slashes, commas or spaces in "{source}" are matched as they stand'
            yield reworded(action, cause, f'"{bare}" regex', otherwise="To mean them, put each in [].")


def _text_meant(
    action: Action, compared: Compared, name: str, texts: dict[str, Node], is_secret: IsSecret
) -> Iterator[Slip]:
    for written in texts_in(compared) if compared.mark.part else ():
        causes = {}
        has_versions = any(map(version_in, {each.key: each for each in texts.values()}.values()))
        for text in texts if has_versions else resembling(written, texts):
            leaf = texts[text]
            if text.lower() == written.lower() or '"' in text:
                continue  # the scenario is case-sensitive, or no sentence can quote it
            if is_another_spelling(written, text) or is_same_version(written, leaf):
                cause = f"no {name} is {written}, but one is {text}"
            elif is_part_of(written, leaf, any_boundary=compared.mark.part == "any"):
                cause = f"{written} is a part of {name}, but not where it is looked for"
            else:
                continue
            if not is_secret(leaf):
                causes[text] = cause
        for text, cause in islice(causes.items(), _TEXTS_TRIED_ALONE):
            yield reworded(action, cause, _any_of(_with_replaced(compared, written, text)))
        if len(causes) > _TEXTS_TRIED_ALONE:
            cause = f"no {name} is {written}, but {len(causes)} are like it, such as {next(iter(causes))}"
            advice = "Write them out, or write a regex. To mean the text, quote it."
            yield reworded(action, cause, _any_of(list(causes)), remedy=advice)


def _with_replaced(compared: Compared, written: str, meant: str) -> list[str]:
    """The other texts of a list stay, or the corrected rule would no longer look for them."""
    listed = texts_in(compared, quoted_too=True)
    if compared.mark.part != "whole" or any('"' in each for each in listed):
        return [meant]
    return [meant if each == written else each for each in listed]


def _search_meant(action: Action, compared: Compared, name: str, texts: Sequence[str]) -> Iterator[Slip]:
    parts = [each for each in texts_in(compared, quoted_too=True) if each[:1].isalpha()]
    if any(each.lower() in text.lower() for each in parts for text in texts):
        cause = f'"{compared.form.words}" compares the whole of {name}, and does not search it'
        yield second_reading(action, cause, parts, "any", otherwise='To mean all of it, write "is".')


def _plural_meant(action: Action, found: Sequence[Node]) -> Iterator[Slip]:
    """Some types take one value under a name, and several under its plural."""
    for node in found[:1] if len(action.keys) == 1 else ():
        written, name = action.keys[0].text, str(node.key)
        for other in (f"{name}s", f"{name}es", name.removesuffix("s"), name.removesuffix("es")):
            holders = (each.parent for each in found if each.parent is not None and other != name)
            if written.endswith(name) and any(
                other in each.names and not each.child(other).blank for each in holders
            ):
                meant = written.removesuffix(name) + other
                yield key_reading(
                    action, f"{written} is empty everywhere, but {meant} is set", written, meant
                )


def _entry_meant(
    action: Action, compared: Compared, maps: Sequence[Node], is_secret: IsSecret
) -> Iterator[Slip]:
    """A filter on a map compares its keys, but the value is that of an entry, or is `KEY=VALUE`."""
    argument = action.key_argument
    if argument is None or argument.start is None:
        return
    cause = f"a filter on {argument.text} compares its keys, and not its values"
    holds = compared.comparison.holds
    met = ((block, leaf) for block in maps for leaf in block.leaves() if leaf.spelling and holds(leaf.scalar))
    for block, leaf in islice(met, 1):
        names = [each for each in leaf.path[len(block.path) :] if isinstance(each, str)]
        if not is_secret(leaf):
            yield key_reading(action, cause, argument.text, spelled([argument.value.text, *names]))
    for written in texts_in(compared, quoted_too=True):
        pair = re.fullmatch(r"([\w-]+) ?[=:] ?([^\"]+)", written)
        if pair and any(pair[1] in each.names for each in maps):
            meant = f'{argument.value.text}.{pair[1]} {compared.be}"{pair[2]}"'
            whole = action.sentence[argument.start : compared.span[1]]
            yield Slip(About.READING, cause, f"Write: its {meant}", whole, meant, False, start=argument.start)
