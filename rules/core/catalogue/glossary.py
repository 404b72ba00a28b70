"""Each game's abbreviations and terms of art, spelled out for someone who has not read its book."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
import yaml

from rules.core.catalogue.book import GLOSSARY_FILE, FrozenStruct, Rulebook
from rules.core.text.names import Names

_WORD = re.compile(r"[A-Za-z][A-Za-z&]*")


class Term(FrozenStruct, frozen=True, kw_only=True):
    name: str
    about: str
    # Its abbreviation, exactly as sheets and replies write it.
    short: str = ""
    aliases: tuple[str, ...] = ()
    # Its abbreviation is well enough known to be left out of a page's key.
    familiar: bool = False

    @property
    def title(self) -> str:
        return f"{self.name} ({self.short})" if self.short else self.name

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.title, self.name, self.short, *self.aliases])))


class Glossary(Names[Term]):
    def __init__(self, terms: Sequence[Term]) -> None:
        super().__init__("term", [(name, term) for term in terms for name in term.names])
        self.terms = terms
        self._by_short = {term.short: term for term in terms if term.short}

    def spelled_out(self, short: str) -> str:
        """`Physique (PH)` for `PH`. Anything that is not an abbreviation comes back as it is."""
        return self._by_short[short].title if short in self._by_short else short

    def unexplained_in(self, text: str) -> list[Term]:
        """The terms that this text abbreviates without spelling them out, in order."""
        used = (self._by_short.get(word) for word in dict.fromkeys(_WORD.findall(text)))
        return [term for term in used if term and not term.familiar and term.name not in text]


def glossary(book: Rulebook) -> Glossary:
    """The game's own terms, then those that every game shares."""
    return _read(book.folder)


@cache
def _read(folder: Path) -> Glossary:
    paths = (folder / GLOSSARY_FILE, Path(__file__).with_name(GLOSSARY_FILE))
    files = (yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in paths if path.exists())
    return Glossary([term for raw in files for term in msgspec.convert(raw, list[Term])])
