"""Collecting secrets from values, for every reader, so that their unmarked copies can be masked too."""

import re
from typing import Any

from tfbdd.model.plain import JSON_STARTS, as_text, decoded, entries
from tfbdd.model.redaction import LONG_SECRET, Secrets
from tfbdd.providers.secrets import (
    could_be_credential,
    holds_key,
    is_credential,
    is_credential_at,
    is_credential_word,
    is_setting,
    named_pair,
    texts_of,
    unpacked,
)
from tfbdd.providers.secrets_in_text import credentials_in_text

# Keys and tokens that stand alone are told by their look wherever they are shown. In a name, an ARN or a
# time, nothing else can be one.
_IDENTIFIER = re.compile(r"[A-Za-z0-9/]*+[_.-][\w./-]*+|arn:[\w:./-]*+|[0-9][0-9:TZ.+-]*+")


class Collector:
    """A reader hands it each value, with the reason why it is or may be secret."""

    def __init__(self) -> None:
        self._certain: set[str] = set()
        self._marked: set[str] = set()
        self._marked_by_provider: set[str] = set()
        self._beside: set[str] = set()
        self._searched: set[str] = set()

    def add_declared(self, value: Any) -> None:
        """Take the value of a sensitive variable or parameter: all of it is secret."""
        self._certain.update(texts_of(value))
        self.search(value)

    def add_marked(self, value: Any, by_provider: bool = False) -> None:
        """Take a marked value. One secret marks a whole string or block, so its parts may not be secret."""
        self._beside.update(texts_of(value))
        if text := as_text(value):
            (self._marked_by_provider if by_provider else self._marked).add(text)

    def search(self, value: Any, is_named: bool = False) -> None:
        """Take what is secret by its name or its look, at any depth."""
        if is_named and could_be_credential(value):
            self._certain.add(str(value))
            self._beside.update(texts_of(value))
        if type(value) is str:
            self._search_text(value)
        # Names are judged one by one, unless a neighbour can name a value.
        is_plain_map = type(value) is dict and named_pair(value) is None
        for key, inner in entries(value):
            if not inner or inner is True:
                continue
            is_secret = is_credential(key) if is_plain_map else is_credential_at(value, key)
            if is_secret or (is_named and not is_setting(key)):
                self.search(inner, True)
            elif type(inner) is str:
                self._search_text(inner)
            elif type(inner) is dict or type(inner) is list:
                self.search(inner)

    def _search_text(self, text: str) -> None:
        if len(text) < LONG_SECRET or text in self._searched or _IDENTIFIER.fullmatch(text):
            return
        self._searched.add(text)
        document = decoded(text) if text[0] in JSON_STARTS else text
        if type(document) is not str:
            self.search(document)
            return
        for start, end in credentials_in_text(text):
            self._add_from_text(text[start:end], is_url_user=text.endswith("://", 0, start))
        if holds_key(text):  # the lines of a private key, or the other half of an access key
            self._beside.update(re.findall(r"[A-Za-z0-9+/]{20,}=*", text))
        self._search_text(unpacked(text))

    def _add_from_text(self, found: str, is_url_user: bool) -> None:
        """Text does not say where a credential ends, and prose can look like one, so guesses count less."""
        if is_url_user:
            _, colon, password = found.partition(":")
            self._certain.update([password] if colon else [])
            self._beside.add(found)
            return
        (self._beside if found.replace(" ", "").isalpha() else self._certain).add(found)
        self._beside.update(re.findall(r"^(?i:bearer |basic |token )?([^\s\"',;&]+)", found))

    def texts(self) -> set[str]:
        return self._certain | self._marked | self._beside

    def secrets(self) -> Secrets:
        # A provider's mark follows its value into other attributes, and means no more there.
        certain = self._certain | (self._marked - self._marked_by_provider)
        certain = {secret for secret in certain if not is_credential_word(secret)}
        return Secrets(certain, self.texts() - certain)
