"""Recognising a credential by its name or by its look. The rules are in `data/secrets.json`."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from tfbdd.model.plain import as_text, decoded, entries
from tfbdd.model.text import Text
from tfbdd.model.values import Unknown, best
from tfbdd.providers.tables import table

_MAX_UNPACKED = 4_000_000
_SMALLEST_SECRET_NUMBER = 100_000
_WORST_FILLING = "user:Password@ ?;="

_WORD_BREAK = r"(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+"
_BASE64 = r"[A-Za-z0-9+/\r\n]{16,}={0,2}\s*"


def rules(section: str) -> Any:
    return table("secrets")[section]


@cache
def pattern_of(section: str, *names: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(pattern for name in names for pattern in rules(section)[name]), flags)


def credential_words() -> list[str]:
    """Return the words of which every credential's name holds one."""
    return [*rules("names")["credential_words"], *rules("names")["boot_script_words"]]


@cache
def _credential_pattern() -> str:
    narrowed = rules("names")["narrowed"]
    return "|".join(narrowed.get(word, word) for word in credential_words())


def _words(name: str) -> str:
    return re.sub(_WORD_BREAK, "_", name).lower()


def _letters(name: str) -> str:
    return _words(name).replace("_", "")


@cache
def _setting_endings() -> tuple[str, ...]:
    return tuple(f"_{setting}" for setting in rules("names")["settings"])


@lru_cache(maxsize=16384)
def is_setting(name: Any) -> bool:
    """Tell whether a name is about a credential, like `secret_arn`, without being one."""
    words = f"_{_words(name)}" if type(name) is str else ""
    return words.endswith(_setting_endings()) and not words.endswith(tuple(rules("names")["not_settings"]))


@lru_cache(maxsize=16384)
def is_credential(name: Any) -> bool:
    """Tell whether the text under a name is secret."""
    if type(name) is not str or not re.search(_credential_pattern(), _letters(name)):
        return False
    return not is_setting(name) and not re.match(rules("names")["identity_claim"], name)


def ends_in_credential_word(name: str) -> bool:
    return bool(re.search(f"(?:{_credential_pattern()})$", _letters(name)))


def is_credential_word(text: str) -> bool:
    """Tell whether a text is just a word such as `password`."""
    return bool(re.fullmatch(_credential_pattern(), text.lower()))


def names_plain_credential(name: Any) -> bool:
    """A boot script is secret because it may hold a credential, but it is not one."""
    return is_credential(name) and not pattern_of("names", "boot_script_words").search(_letters(name))


def named_pair(block: Any, content: Any = None) -> tuple[str, str] | None:
    """Return the two fields of a block such as `{name = ..., value = ...}`, given its keys.

    Where several fields can hold the value, `content` picks one.
    """
    for field, names in rules("names")["pairs"].items():
        if field in block and content in (None, field):
            return next(((name, field) for name in names if name in block), None)
    return None


def is_credential_at(holder: Any, key: Any) -> bool:
    """Tell whether an entry is named like a credential: by its key, its block's `name`, or an option."""
    if type(holder) is list:
        before = holder[key - 1] if type(key) is int and 0 < key < len(holder) else None
        return type(before) is str and bool(re.fullmatch(r"--[\w-]+", before)) and is_credential(before)
    if type(holder) is dict and (names := rules("names")["pairs"].get(key)):
        return any(is_credential(_label(holder[name])) for name in names if name in holder)
    return is_credential(key)


def _label(name: Any) -> str | None:
    name = best(name)
    if type(name) is Unknown and type(name.shape) is Text:
        return " ".join(name.shape.known_parts)
    return name if type(name) is str else None


def is_harmless(text: str) -> bool:
    """Tell whether a text points at a secret, or switches one on, and so is not the secret."""
    return bool(pattern_of("values", "harmless", flags=re.I | re.S).fullmatch(text))


def is_plain_credential(text: str | Text) -> bool | None:
    """Tell whether a text under a credential's name is the credential itself. None if its holes decide."""
    harmless = pattern_of("values", "harmless", "probably_harmless", flags=re.I | re.S)
    if isinstance(text, str):
        return not harmless.fullmatch(text)
    if harmless.fullmatch(text.sample() or _filled(text, _WORST_FILLING)):
        return False
    import regex

    return None if regex.fullmatch(harmless.pattern, text.prefix, regex.I | regex.S, partial=True) else True


def _filled(text: Text, filling: str) -> str:
    return "".join(part if isinstance(part, str) else filling for part in text.parts)


def could_be_credential(value: Any) -> bool:
    """Tell whether a scalar is secret if it stands under a credential's name."""
    if type(value) is int:  # YAML reads a password of digits as a number
        return value >= _SMALLEST_SECRET_NUMBER
    return type(value) is str and not is_harmless(value)


def unpacked(text: str) -> str:
    """Return what base64 text holds, gzipped or not, as boot scripts are stored. Else nothing."""
    if not re.fullmatch(_BASE64, text.strip()):
        return ""
    import base64
    import zlib

    try:
        data = base64.b64decode("".join(text.split()), validate=True)
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data, _MAX_UNPACKED)
    except (ValueError, zlib.error):
        return ""
    return data.decode(errors="replace")


def holds_key_material(text: str | Text) -> bool | None:
    """Look for a key, or a password in a URL or connection string. None if the text's holes decide."""
    pattern = pattern_of("looks", "keys", "passwords")
    if isinstance(text, str):
        return bool(pattern.search(text) or pattern.search(unpacked(text)))
    sample = text.sample()
    if any(map(pattern.search, text.known_parts)) or (sample and pattern.search(sample)):
        return True
    return None if _has_room_for_key(text) else False


def _has_room_for_key(text: Text) -> bool:
    """Only a hole that can hold anything has, unless it is the rest of an ARN."""
    is_arn = text.prefix == "arn:" and len(text.parts) == 2
    return text.sample() is None and not is_arn


def holds_key(text: str) -> bool:
    """Tell whether a text holds an access key id or a private key, whose other half may be anywhere in it."""
    return bool(pattern_of("looks", "keys").search(text))


def texts_of(value: Any) -> Iterator[str]:
    """Yield the text of every scalar in a secret value, and of those in JSON that it holds."""
    if text := as_text(value):
        yield text
        value = decoded(value) if type(value) is str else None
    for key, inner in entries(value):
        if key not in rules("copies")["policy_grammar"]:
            yield from texts_of(inner)
