"""Reading the text of a KEY."""

import re
from functools import lru_cache

from tfbdd.model.errors import MAX_DEPTH, TfbddError
from tfbdd.query.keys import Key, plain_key

_PART = r"[^.\[\]]+"
_INDEX = r"\[(?:-?[0-9]{1,9}|\*|\"[^\"]*\"|'[^']*')\]"
_PATH = rf"(?:{_PART}|{_INDEX})(?:\.{_PART}|\.?{_INDEX})*"
_SEGMENT = rf"{_INDEX}|{_PART}"
# A list of scalars is searched for the key itself, which may be a URL, a pattern or a DNS name.
_PLAIN_VALUE = r"(?s).*[/:@ ].*|\*.*|(?:[\w-]+\.){2,}"


@lru_cache(maxsize=1024)
def parse_key(text: str, case_sensitive: bool) -> Key:
    if text.startswith("$") and not re.fullmatch(r"\$\w+", text):
        from tfbdd.query.jsonpath import compile_query

        return Key(text, text.lower(), case_sensitive, query=compile_query(text, case_sensitive))
    if not re.search(r"[.\[\]]", text) and text:
        return plain_key(text, case_sensitive)
    if text.count(".") + text.count("[") > MAX_DEPTH:
        raise TfbddError(f"this path has more than {MAX_DEPTH} parts", "Shorten it.")
    if re.fullmatch(_PATH, text):
        parts = [part for part in re.findall(_SEGMENT, text) if part != "[*]"]
        segments = tuple(_segment(part, case_sensitive) for part in parts)
        return Key(text, text.lower(), case_sensitive, segments)
    if re.fullmatch(_PLAIN_VALUE, text):
        return plain_key(text, case_sensitive)
    raise TfbddError(
        f'"{text}" is not a key or a path', "Write a path as versioning.enabled or ingress[0].to_port."
    )


def _segment(part: str, case_sensitive: bool) -> Key | int:
    if not part.startswith("["):
        return plain_key(part, case_sensitive)
    return plain_key(part[2:-2], case_sensitive) if part[1] in "\"'" else int(part[1:-1])
