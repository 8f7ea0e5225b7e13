"""Reading the special tags of a scenario."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tfbdd.model.errors import TfbddError
from tfbdd.model.report import SEVERITIES
from tfbdd.policy.scenario import Directives
from tfbdd.query.regexes import Regex

SWITCHES = {
    **dict.fromkeys(("warning", "info", "nofail", "no-fail", "nofailure", "no-failure", "dontfail"), "warns"),
    **dict.fromkeys(("noskip", "no-skip", "dontskip", "failonskip", "fail-on-skip"), "noskip"),
    **dict.fromkeys(
        ("case-sensitive", "case_sensitive", "casesensitive", "case-sensitivity"), "case_sensitive"
    ),
    "fail-on-unknown": "fail_on_unknown",
    "secret": "secret",
}

# A tag that tightens the gate counts however it is hyphenated.
_STRICTER = {re.sub("[-_]", "", tag): switch for tag, switch in SWITCHES.items() if switch != "warns"} | {
    "secrets": "secret"
}

_AT_LINES = re.compile(r"(.+?)_at_lines?((?:_[0-9]{1,9})+)")
_EXCLUDE = re.compile(r"(?:exclude|ignore)_(.*\..*)", re.IGNORECASE)
_WITH_ARGUMENTS = r"(?i)(precondition|constant)\(\s*(.+?)\s*:\s*(.*?)\s*\)"


@lru_cache(maxsize=1024)
def _exclusion(source: str) -> Regex:
    Regex(source, True)  # so that an error quotes the tag's own regex
    return Regex(rf"(?:{source})(?:$|(?=[.\[]))", True)


def read_directives(tags: Sequence[str]) -> Directives:
    said: dict[str, Any] = {
        "constants": {},
        "preconditions": (),
        "exclusions": (),
        "noskip_lines": frozenset(),
    }
    lowered = [tag.lower() for tag in tags]
    for tag, lower in zip(tags, lowered, strict=True):
        if switch := SWITCHES.get(lower) or _STRICTER.get(lower.replace("-", "").replace("_", "")):
            said[switch] = True
        elif lower.startswith("id:") and tag[3:]:
            said["id"] = tag[3:]
        elif (lines := _AT_LINES.fullmatch(lower)) and SWITCHES.get(lines[1]) == "noskip":
            said["noskip_lines"] |= {int(number) for number in lines[2].split("_")[1:]}
        elif excluded := _EXCLUDE.fullmatch(tag):
            said["exclusions"] += (_exclusion(excluded[1]),)
        elif lower.startswith(("precondition(", "constant(")):
            call = re.fullmatch(_WITH_ARGUMENTS, tag)
            if call is None:
                raise TfbddError(
                    f"cannot read @{tag}",
                    "Write @constant(NAME: value) or @precondition(file.feature: Scenario name).",
                )
            if call[1].lower() == "constant":
                said["constants"][call[2]] = call[3]
            else:
                said["preconditions"] += ((call[2], call[3]),)
    return Directives(severity=next((each for each in SEVERITIES if each in lowered), None), **said)
