"""BattleScribe's XML, as the dictionaries that New Recruit's JSON has."""

from collections.abc import Callable
from typing import Any

from bot.errors import Invalid
from bot.frozen import frozen

MAX_DEPTH = 80
MAX_ELEMENTS = 100_000

Element = dict[str, Any]


@frozen
class Format:
    """One sort of file, and how it is refused."""

    roots: tuple[str, ...]
    other_root: Callable[[], Invalid]
    too_intricate: Callable[[], Invalid]
    has_entities: Callable[[], Invalid]
    damaged: Callable[[], Invalid]


class _Builder:
    """Makes a dictionary of each element. Its children's children are listed under each child's tag."""

    def __init__(self, expected: Format) -> None:
        self.expected = expected
        self.open: list[tuple[Element, list[Element], list[str]]] = []
        self.elements = 0
        self.root: Element = {}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        if not self.open and tag.rpartition("}")[2] not in self.expected.roots:
            raise self.expected.other_root()
        if len(self.open) > MAX_DEPTH or self.elements > MAX_ELEMENTS:
            raise self.expected.too_intricate()
        self.open.append((dict(attributes), [], []))

    def data(self, text: str) -> None:
        self.open[-1][2].append(text)

    def end(self, tag: str) -> None:
        element, children, text = self.open.pop()
        element["$text"] = "".join(text)
        if self.open:
            parent, siblings, _ = self.open[-1]
            parent[tag.rpartition("}")[2]] = children or element["$text"].strip()
            siblings.append(element)
        self.root = element


def read_xml(text: str, expected: Format) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser, ParseError

    builder: Any = _Builder(expected)
    parser = DefusedXMLParser(target=builder)
    try:
        parser.feed(text)
        parser.close()
    except DefusedXmlException:
        raise expected.has_entities() from None
    except ParseError:
        raise expected.damaged() from None
    root: Element = builder.root
    return root
