"""Finding mistyped titles and steps, which behave files under description without a word."""

import re
from collections.abc import Callable, Iterator, Sequence

from tfbdd.model.errors import TfbddError, nearest
from tfbdd.policy.drafts import FeatureFile, Prose
from tfbdd.policy.tidy import STEP_KINDS, tidy_sentence

_STEP_OPENING = (
    r"(?i)(?:I have .* (?:defined|configured)$|its? (?:\S+ )?must |it (?:has|contains) \S+$|the plan must )"
)
_ORDINARY_WORDS = frozenset(
    {"the", "they", "them", "there", "than", "an", "any", "add", "give", "what", "where", "put", "end"}
)


def lost_policy(feature: FeatureFile, path: str, is_step: Callable[[str], bool]) -> Iterator[TfbddError]:
    # Prose may well say "Rules:" or "Examples of this:", and neither hides a step.
    titles = (
        word for kind in ("background", "scenario_outline", "scenario") for word in feature.keywords[kind]
    )
    headings = [word for word in titles if word != "Example"]
    step_words = [word.strip() for kind in STEP_KINDS for word in feature.keywords[kind]]
    previous = -1
    for prose in feature.prose:
        title, colon, _ = prose.text.partition(":")
        if colon and len(title) < 24 and (meant := nearest(title.strip(), headings, 0.8)):
            cause = f'"{title}:" does not start a scenario here, so what follows would not run'
            remedy = f'Write "{meant}:", or reword it.'
        elif _is_lost_step(prose, feature.keywords["given"], step_words, is_step):
            cause = f'"{prose.text[:120]}" reads as description, so it would not run'
            remedy = "Check its keyword, and the Scenario: line above it. If it is prose, reword it."
        else:
            continue
        if prose.line != previous + 1:
            yield TfbddError(cause, remedy, f"{path}:{prose.line}")
        previous = prose.line


def _is_lost_step(
    prose: Prose, givens: Sequence[str], step_words: list[str], is_step: Callable[[str], bool]
) -> bool:
    text = tidy_sentence(prose.text)
    if re.fullmatch(r"(\S+ ?)?I have .* (defined|configured)", text, re.IGNORECASE):
        return True
    first, _, rest = text.partition(" ")
    # Features often describe their steps. A scenario that was lost there has to select something.
    selects = (first != "*" and f"{first} " in givens) or rest.lower().startswith("the plan ")
    if prose.opens_file and not selects:
        return False
    opens_like_one = bool(re.match(_STEP_OPENING, rest))
    if first in ("it", "its") or (first.lower() in ("than", "them") and opens_like_one):
        return is_step(rest) or is_step(text)
    if first.lower() in _ORDINARY_WORDS or first == "*" or len(first) > 14:
        return False
    glued = next((word for word in step_words if first.lower().startswith(word.lower())), None)
    if glued and re.match(_STEP_OPENING, text[len(glued) :].lstrip(":")):
        return True
    return bool(rest) and _is_near(first, step_words) and (opens_like_one or is_step(rest))


def _is_near(word: str, keywords: list[str]) -> bool:
    letters = set(word.lower())
    similar = [keyword for keyword in keywords if len(letters ^ set(keyword.lower())) <= 2]
    return word.lower() == "or" or (bool(similar) and nearest(word, similar, 0.6) is not None)
