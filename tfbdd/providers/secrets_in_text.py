"""Finding credentials inside text: in a URL, a script, a connection string or a configuration file."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from tfbdd.model.redaction import Span
from tfbdd.providers.secrets import (
    credential_words,
    ends_in_credential_word,
    holds_key,
    is_credential,
    is_harmless,
    pattern_of,
    rules,
    unpacked,
)

_URL_USERS = (
    r"(?<=://)(?!git@)[^/\s]+(?=@)",
    # A password may hold a slash, but `host:443/a@b` is a port and a path.
    r"""(?<=://)[^/\s:@"'\[]*:(?![0-9]+/)(?:(?!://)[^\s"'])+(?=@)""",
)
_NAME_IN_TEXT = (
    r"""(?<![\w.-])(?:(?i:name|key)["']?[ \t]*[:=][ \t]*["']?(?P<paired>[\w.-]++)["']?"""
    r"""[,\s]+["']?(?i:value)["']?[ \t]*[:=][ \t]*"""
    r"""|(?P<name>[\w.-]++)(?P<sign>(?:\\?["'])?\]?[ \t]*(?:=>|:=|=|:)[ \t]*|>)"""
    r"""|--?(?P<option>[\w-]++)[ \t]+(?!-))"""
)
_QUOTED = r"""\\"(.*?)\\"|"((?:[^"\\]|\\.)*+)"|'([^']*)'"""
_YAML_BLOCK = r"[|>][-+]?\s*\n[ \t]+(.*(?:\n[ \t]+.*)*)"
_UNTIL_NEXT_SETTING = r"((?:[^;\r\n]|;(?![\w ]+=|\s|$))*)"


@lru_cache(maxsize=1024)
def credentials_in_text(text: str) -> tuple[Span, ...]:
    """Return where a text is secret whatever its name. The spans may overlap."""
    hidden = unpacked(text)
    if holds_key(text) or (hidden and (holds_key(hidden) or any(_inline_credentials(hidden)))):
        return ((0, len(text)),)
    return tuple(_inline_credentials(text))


def _inline_credentials(text: str) -> Iterator[Span]:
    yield from (found.span() for found in pattern_of("looks", "tokens").finditer(text))
    for pattern in _URL_USERS if "@" in text else ():
        yield from (found.span() for found in re.finditer(pattern, text))
    end = 0
    for found in re.finditer(_NAME_IN_TEXT, text) if _name_hints().search(_squeezed(text)) else ():
        if found.end() >= end and _introduces_credential(found):
            start, end = _value_after(found)
            value = text[start:end]
            if not is_harmless(value) and not re.fullmatch(rules("values")["placeholder"], value):
                yield start, end


def _squeezed(text: str) -> str:
    return text.lower().replace("_", "").replace("-", "").replace(".", "")


@cache
def _name_hints() -> re.Pattern[str]:
    """Most texts hold no such word, and looking for one is much quicker than judging each name."""
    parameters = (f"{_squeezed(name)}=" for name in rules("names")["url_parameters"])
    return re.compile("|".join([*credential_words(), *parameters]))


def _character_before(found: re.Match[str]) -> str:
    return found.string[max(found.start() - 1, 0) : found.start()]


def _introduces_credential(found: re.Match[str]) -> bool:
    name = found["name"] or found["option"] or found["paired"]
    if found["sign"] == "=" and name.lower() in rules("names")["url_parameters"]:
        return True
    if not is_credential(name):
        return False
    if found["sign"] == ">":
        return _character_before(found) == "<"
    if found["sign"] == ":" and found.string[found.end() : found.end() + 1] not in ("'", '"'):
        # ARNs, IAM actions and images have bare colons too: `:secret:db`, `secretsmanager:*`.
        return ends_in_credential_word(name) and _character_before(found) not in (":", "/")
    return True


def _value_after(found: re.Match[str]) -> Span:
    if found["sign"] == ">":
        bare = r"([^<]*)"
    elif found["option"]:
        bare = r"(\S*)"
    elif _character_before(found) in ("?", "&"):
        bare = r"([^&\s]*)"
    else:
        bare = _UNTIL_NEXT_SETTING
    value = re.compile(f"{_QUOTED}|{_YAML_BLOCK}|{bare}").match(found.string, found.end())
    assert value is not None and value.lastindex is not None  # every bare form matches nothing at all
    return value.span(value.lastindex)
