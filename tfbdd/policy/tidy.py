"""Rewriting a feature file as people type it into what behave reads, line for line."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from tfbdd.model.errors import TfbddError
from tfbdd.policy.drafts import Keywords

# Unicode noncharacters, which stand in for what behave would split at or refuse.
SPACE_IN_TAG = "\ufdd0"
BACKSLASH = "\ufdd1"
LOOP = "\ufdd2"

HEADINGS = ("feature", "rule", "background", "scenario_outline", "scenario", "examples")
STEP_KINDS = ("given", "when", "then", "and", "but")

_MAX_LINE = 20_000
_INVISIBLE = str.maketrans(
    dict.fromkeys(("\ufeff", "\u200b", SPACE_IN_TAG, BACKSLASH, LOOP)) | {"\u00a0": " ", "\u202f": " "}
)
_CURLY = str.maketrans({"\u201c": '"', "\u201d": '"', "\u201e": '"', "\u2018": "'", "\u2019": "'"})
_STRAIGHT_QUOTED = r"""((?<!\S)(?:".*?"|'.*?')(?!\S))"""
_TAG = r"""(@(?:[^\s@(\[]|\[(?:\\?"[^"]*"\\?|[^\]\s]*)\]|\(.*?\)(?=\s*(?:[,@#]|$))|[(\[])+)"""
_LOOP = r"(?i)scenario\s+loop\s+([0-9]{1,9})\s*:(.*)"
_COMMENT_AFTER_ROW = r"(?<!\\)\|\s+#[^|]*$"


def tidy_lines(text: str) -> list[str]:
    return [
        line.strip()
        for line in re.split(
            r"\r\n|\r|\n",
            re.sub(
                r"[\v\f\x1c-\x1e\x85\u2028\u2029]",
                " ",
                unicodedata.normalize("NFC", text).translate(_INVISIBLE),
            ),
        )
    ]


def tidy(lines: Sequence[str], keywords: Keywords, path: str) -> str:
    headings, steps = _spellings(tuple((kind, tuple(keywords[kind])) for kind in (*HEADINGS, *STEP_KINDS)))
    tidied = []
    for number, line in enumerate(lines, 1):
        if len(line) > _MAX_LINE and not line.startswith("#"):
            remedy = "Put a long list into a table or into --vars."
            raise TfbddError(f"this line is longer than {_MAX_LINE:,} characters", remedy, f"{path}:{number}")
        if line.startswith("@"):
            line = _tags(line, f"{path}:{number}")
        elif line.startswith("|"):
            line = _row(line, f"{path}:{number}")
        elif line and not line.startswith("#"):
            line = _statement(line, headings, steps)
        tidied.append(line)
    return "\n".join(tidied)


@lru_cache(maxsize=16)
def _spellings(keywords: tuple[tuple[str, tuple[str, ...]], ...]) -> tuple[dict[str, str], set[str]]:
    headings = {word.lower(): word for kind, words in keywords if kind in HEADINGS for word in words}
    steps = {word.strip().lower() for kind, words in keywords if kind in STEP_KINDS for word in words}
    return headings, steps


def _statement(line: str, headings: dict[str, str], steps: set[str]) -> str:
    first, *rest = line.split(maxsplit=1)
    if first.removesuffix(":").lower() in steps and rest:
        return f"{first.removesuffix(':')} {rest[0]}"
    word, colon, title = line.partition(":")
    if colon and (heading := headings.get(" ".join(word.lower().split()))):
        return f"{heading}:{title}"
    loop = re.fullmatch(_LOOP, line)
    return f"Scenario:{loop[2]}{LOOP}{loop[1]}" if loop else line


def _tags(line: str, where: str) -> str:
    tags = []
    for position, piece in enumerate(re.split(_TAG, line)):
        if position % 2:
            tags.append(re.sub(r"\s", SPACE_IN_TAG, piece.rstrip(",")))
        elif piece.lstrip(", \t").startswith("#"):
            break
        elif piece.strip(", \t"):
            cause = f'"{piece.strip()}" stands among tags but is not one'
            raise TfbddError(cause, "Start each tag with @, and a comment with #.", where)
    return " ".join(tags)


def _row(line: str, where: str) -> str:
    line = re.sub(_COMMENT_AFTER_ROW, "|", line.replace("\\\\", BACKSLASH))
    if len(line) < 2 or not line.endswith("|") or line.endswith("\\|"):
        raise TfbddError("this table row does not end with |", "Close the row.", where)
    return line


def tidy_sentence(text: str) -> str:
    """Straighten curly quotes and close up runs of spaces, but not inside a quoted value."""
    if text.isascii() and "  " not in text and "\t" not in text:
        return text.strip()
    pieces = re.split(_STRAIGHT_QUOTED, text)
    straight = "".join(
        piece if position % 2 else piece.translate(_CURLY) for position, piece in enumerate(pieces)
    )
    pieces = re.split(_STRAIGHT_QUOTED, straight)
    return "".join(
        piece if position % 2 else re.sub(r"\s+", " ", piece) for position, piece in enumerate(pieces)
    ).strip()


def without_comment(sentence: str) -> str:
    """Cut off a trailing ` # comment` that stands outside quotes."""
    if " #" not in sentence:
        return sentence
    masked = re.sub(_STRAIGHT_QUOTED, lambda quoted: "_" * len(quoted[0]), sentence)
    comment = re.search(r" #+(?: |$)", masked)
    return sentence[: comment.start()] if comment else sentence
