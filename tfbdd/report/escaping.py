"""Keeping text from a plan or a feature inert, wherever it is written."""

import re
from collections.abc import Iterable

_CONTROL = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_NAMED = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}
# GitHub and Azure read these anywhere in a line.
_CI_COMMAND = r"(?i)#(?=#(?:vso)?\[)"
_UNSAFE_IN_JSON = "[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"
# What an author put in backticks, an assignment, or a word.
_TERM = r"`[^`]+`[.,;:]?(?!\S)|\S+(?: = \S+)?"
# GH-1 is no ordinary word: GitHub links it to an issue.
_ORDINARY = r"""(?i)[-=]|(?!.*gh-\d|\W*www\.)["'(]{0,2}[^\W_]+(?:[-'=][^\W_]+)*["')]{0,2}[.,;:?]?"""


def visible(text: str) -> str:
    """Spell out control characters, so that the text is one line and cannot steer a terminal."""
    return (
        text
        if text.isprintable()
        else re.sub(_CONTROL, lambda found: _NAMED.get(found[0]) or _code(found), text)
    )


def _code(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"


def log_line(text: str) -> str:
    """Make a line safe for a CI log, where it could otherwise start a command."""
    text = visible(text)
    if "##" in text:
        text = re.sub(_CI_COMMAND, "# ", text)
    return text.replace("::", ": :", 1) if text.lstrip().startswith("::") else text


def log_safe_json(text: str) -> str:
    """Do the same for a JSON document, with escapes that leave its meaning as it is."""
    if "##" in text:
        text = re.sub(_CI_COMMAND, _code, text)
    return text if text.isascii() and "\x7f" not in text else re.sub(_UNSAFE_IN_JSON, _code, text)


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def markup(text: str) -> str:
    """Make one line of text safe in XML and HTML, between tags or in a double-quoted attribute."""
    text = log_line(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&quot;")


def junit_text(text: str) -> str:
    """Also break up the marker by which GitLab and Jenkins attach a file to a test."""
    return markup(text).replace("[[ATTACHMENT", "[ [ATTACHMENT")


def github_message(lines: Iterable[str], limit: int) -> str:
    return clipped("\n".join(map(log_line, lines)), limit).replace("%", "%25").replace("\n", "%0A")


def github_property(text: str) -> str:
    return log_line(text).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")


def azure_text(lines: Iterable[str], limit: int) -> str:
    text = clipped("\n".join(map(log_line, lines)), limit).replace("%", "%AZP25")
    return text.replace("\n", "%0A").replace(";", "%3B").replace("]", "%5D")


def sarif_text(text: str) -> str:
    """In a SARIF message, braces are placeholders and `[text](target)` is a link."""
    return log_line(text).replace("{", "{{").replace("}", "}}").replace("](", "] (")


def markdown_code(text: str) -> str:
    """Return a code span, the only place where no platform looks for mentions, references or links."""
    text = log_line(text).strip() or '""'
    if "`" not in text:
        return f"`{text}`"
    # Runs are split rather than outdone, because GitHub takes no more than 80 backticks for a fence.
    return f"`` {re.sub('`(?=`)', '` ', text)} ``"


def markdown_text(text: str) -> str:
    """Leave ordinary words as they are and put all else in code spans.

    Backslashes would not do: mentions and references are looked for after they are gone. The result must
    not start a line or stand in a table.
    """
    return re.sub(_TERM, _inert_term, log_line(text))


def _inert_term(found: re.Match[str]) -> str:
    term = found[0]
    if term.isalnum() or re.fullmatch(_ORDINARY, term):
        return term
    code, stop = (term[:-1], term[-1]) if len(term) > 1 and term[-1] in ".,;:" else (term, "")
    start = "(" if len(code) > 1 and code[0] == "(" and ")" not in code else ""
    end = ")" if len(code) > 1 and code[-1] == ")" and "(" not in code else ""
    code = code.removeprefix(start).removesuffix(end)
    return start + markdown_code(code[1:-1] if re.fullmatch("`[^`]+`", code) else code) + end + stop
