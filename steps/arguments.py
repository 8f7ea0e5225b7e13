"""Argument types."""

import re

from tfbdd.stepapi import Key, Regex, TfbddError, argument, as_number, nearest, parse_key

_QUOTED = r""""\$.*?"|"[^"]*"|'[^']*'"""
_ITEM = r"""\s*("[^"]*"|'[^']*'|[^,]*?)\s*(?:,|$)"""
_WORDS_IN_LIST = r"(?:or|and|these:|the following:?) |.* or "

_COMPARISON_WORDS = (
    "one of",
    "any of",
    "none of",
    "all of",
    "at least",
    "at most",
    "between",
    "within",
    "greater than",
    "bigger than",
    "more than",
    "less than",
    "smaller than",
    "equal to",
    "empty",
    "null",
)
_ONLY_WITH_MORE = ("between", "within")
_LIKE_SYNTAX = re.compile(
    r"set|present|defined|configured|specified|changed|\S+ or \S+|"
    r"(?:no )?(?:\w+er|more|less) than .*|(?:above|below|over|under|exactly|greater|less) -?[0-9.]+|"
    r"(?:equals|set to|among|matching|(?:start|end)(?:s|ing)? with|open to the internet on) .*|"
    r"open to the internet|(?:inside|outside) \S+/[0-9]+|.* (?:and|or|if|unless) its? .*|"
    r"(?:empty|null|true|false|\".*\"|'.*')[.,;]|"
    r"(?:not|in|either|only) .*|in[\[(].*|[<>=!]=? ?[0-9.]+|.*[\"'] regex|.* regexp?|\[.*,.*\]",
)


def is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] in "\"'" and text[-1] == text[0]


@argument("Text")
def unquoted(text: str) -> str:
    """Any text, without the quotes around it."""
    if is_quoted(text):
        return text[1:-1]
    if text[:1] in ("'", '"') and text.count(text[0]) % 2:
        raise TfbddError(f"the quote in {text} is not closed", "Close it.")
    return text


def refuse_other_value(text: str, *wordings: str) -> None:
    """`its KEY` means another value only in the comparisons that are made for it."""
    if other := re.fullmatch(
        r"""(?:the (?:same as|value of) )?(its (?:\S+|".*"|'.*'))""", text, re.IGNORECASE
    ):
        written = " or ".join(f'"{each} {other[1]}"' for each in wordings)
        raise TfbddError(
            f'"{text}" would be compared as text',
            f"To compare with another value, write {written}. To mean the text, quote it.",
        )


@argument("Value", role="value")
def literal(text: str) -> str:
    """A value to compare with. Unquoted, it must not look like a mistyped comparison."""
    if re.fullmatch(r"""("[^"]*"|'[^']*')(,| or | and ).+""", text):
        raise TfbddError(f"{text} would be compared as one value", "Write: one of A,B")
    refuse_other_value(text, "be equal to")
    if not is_quoted(text):
        meant = _words_meant(text.lower())
        if meant or _LIKE_SYNTAX.fullmatch(text.lower()):
            hint = (
                f'Did you mean "{meant} ..."?'
                if meant and not text.lower().startswith(meant)
                else 'Write "one of A,B", "at least N" or: match the "RE" regex.'
            )
            raise TfbddError(
                f'"{text}" reads like part of the step, but would be compared as text',
                f"{hint} To mean the text, quote it.",
            )
    return unquoted(text)


@argument("Part", role="value")
def part_of_text(text: str) -> str:
    """The start or the end of a text. Unquoted words must not look like a comparison."""
    refuse_other_value(text, "begin with", "finish with")
    if " " in text and not is_quoted(text):
        try:
            literal(text)
        except TfbddError as error:
            remedy = 'For several, write: match the "A|B" regex. To mean the text, quote it.'
            raise TfbddError(error.cause, remedy) from None
    return unquoted(text)


def _words_meant(text: str) -> str | None:
    words = text.split()
    if len(words) == 1:
        return (
            nearest(text, ("empty", "null"), 0.8)
            if text.isalpha() and 2 < len(text) < 7 and text[0] in "en"
            else None
        )
    for length in (2, 1):
        openings = (each for each in _COMPARISON_WORDS if len(words) > length or each not in _ONLY_WITH_MORE)
        if meant := nearest(" ".join(words[:length]).rstrip(":"), openings, 0.8):
            return meant
    return None


@argument("Key", rf"{_QUOTED}|\$.+?|\S+", role="key")
def key(text: str, case_sensitive: bool) -> Key:
    """A name, a dotted path or a JSONPath. Quote it if it has spaces."""
    return parse_key(unquoted(text), case_sensitive)


@argument("Words", rf"""{_QUOTED}|\$.+?|\S+|[^\s"']+ [^\s"']+""", role="key")
def words(text: str, case_sensitive: bool) -> Key:
    """A key that may also be two bare words, such as Cost Center."""
    if (
        " " in text
        and not is_quoted(text)
        and (meant := nearest(text.rstrip(":"), ("any of", "all of"), 0.8))
    ):
        raise TfbddError(
            f'"{text}" reads like part of the step, but would be looked for as a key', f"Write: {meant} A,B"
        )
    if "," in text and text[0] not in "\"'$":
        raise TfbddError(
            f'"{text}" would be looked for as one key',
            'After "must (not) contain", write "all of A,B" or "any of A,B". To mean one key, quote it.',
        )
    return key(text, case_sensitive)


@argument("Regex", r"\".*\"|'.*'", role="regex")
def regex(text: str, case_sensitive: bool) -> Regex:
    """A regular expression in quotes."""
    return Regex(text[1:-1], case_sensitive)


@argument("Number", r"\S+", role="number")
def number(text: str) -> float:
    """A whole number or a fraction."""
    value = as_number(unquoted(text))
    if value is None:
        raise TfbddError(
            f"{text} is not a number", "Write digits, such as 7 or 0.5. To mean the text, quote all of it."
        )
    return value


@argument("List", role="value")
def items(text: str) -> list[str]:
    """Items between commas, each of which may be quoted."""
    if re.fullmatch(r"\[.*\]|\(.*\)|\{[^{}]*,[^{}]*\}", text):
        raise TfbddError(
            f"the list {text} stands in brackets, which would be part of its items", "Write A,B without them."
        )
    refuse_other_value(text, "be among")
    found = [item for item in re.findall(_ITEM, text) if item]
    if not found or any(
        item.count(item[0]) > 2 if item[0] in "\"'" else re.match(_WORDS_IN_LIST, item) for item in found
    ):
        raise TfbddError(
            f"cannot read the list {text}",
            "Separate the items with commas alone, as in A,B,C. To mean an item as written, quote it.",
        )
    return [unquoted(item) for item in found]


@argument("Keys", role="key")
def keys(text: str, case_sensitive: bool) -> list[Key]:
    """Keys between commas."""
    return [parse_key(item, case_sensitive) for item in items(text)]
