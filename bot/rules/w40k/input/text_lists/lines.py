"""The lines of a text list, without the dress that each program and chat gives them."""

import re
from collections.abc import Iterator

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import plain
from bot.rules.w40k.input.grammar import form
from bot.text import t

MAX_CHARACTERS = 60_000
MAX_LINE = 600
LIST_WORDS = Phrasebook("w40k.text_lists")
NUMBER = r"[0-9]{1,2}[,. '][0-9]{3}|[0-9]{1,5}"
COUNTED = re.compile(r"(?P<count>[0-9]{1,3}) ?[xX] (?P<name>.+)")
_HOLLOW = "◦○∘▫□o"
_BULLET = re.compile(r"([•◦○∘▫□●▪■‣⁃·∙↳]|(?:[-*o]|\.(?: \.)*)(?= )) *")
_MARKUP = re.compile(r"```(?:[a-z]+$)?|`|\*\*|__|^(?:> ?)+|https?://\S+")
_PRICED = (
    rf"(?i)(?P<name>.*?) ?(?:[(\[](?:[0-9]+ ?PL, )?(?:-?[0-9] ?CP, )?(?P<plus>\+)?(?P<points>{NUMBER}) ?"
    rf"(?:@points|pt|point|punti)(?:, [^()\[\]]*)?[)\]]|- (?P<bare>{NUMBER}) ?@points$)(?P<rest>.*)"
)


@frozen
class Price:
    """A line such as `Boyz (90 pts): Choppa`."""

    name: str
    points: int
    rest: str
    is_extra: bool
    """Written with a plus, as an enhancement is."""


@frozen
class Line:
    text: str
    indent: int = 0
    bullet: str = ""
    follows_gap: bool = False

    @property
    def price(self) -> Price | None:
        if not (found := form(_PRICED).fullmatch(self.text)):
            return None
        points = number(found["points"] or found["bare"])
        return Price(found["name"].strip(" -:"), points, found["rest"].strip(), bool(found["plus"]))

    @property
    def key(self) -> str | None:
        """The meaning of what stands before its colon, or of all of it."""
        return LIST_WORDS.meaning(self.text.partition(":")[0])

    @property
    def value(self) -> str:
        return self.text.partition(":")[2].strip()

    @property
    def opening(self) -> tuple[str | None, str]:
        """The meaning of its first words, and what follows them."""
        text = self.text.lstrip("-─=+# ")
        found = LIST_WORDS.at(text, 0)
        return (found.meaning, text[found.end :].strip(" :")) if found else (None, text)

    def is_under(self, other: "Line") -> bool:
        """The official app indents a line with no bullet to go on with a list, not to begin one."""
        if not self.bullet:
            return not other.bullet and self.indent > other.indent
        is_hollow = self.bullet in _HOLLOW and not (other.bullet and other.bullet in _HOLLOW)
        return is_hollow or self.indent > other.indent or len(self.bullet) > len(other.bullet) > 0


def number(written: str) -> int:
    return int(re.sub("[^0-9]", "", written))


def read_lines(text: str) -> Iterator[Line]:
    if len(text) > MAX_CHARACTERS:
        raise Invalid(t("A text list takes at most {most} characters.", most=MAX_CHARACTERS))
    follows_gap = True
    for written in plain(text).expandtabs(4).splitlines():
        bare = _MARKUP.sub("", written[:MAX_LINE])
        content = " ".join(bare.split())
        bullet = _BULLET.match(content)
        if content := content[bullet.end() if bullet else 0 :]:
            yield Line(content, len(bare) - len(bare.lstrip()), bullet[1] if bullet else "", follows_gap)
        follows_gap = not content


def split_items(text: str) -> list[str]:
    """At each comma that is not within brackets."""
    items, depth = [""], 0
    for letter in text:
        depth += (letter in "([") - (letter in ")]" and depth > 0)
        if letter == "," and not depth:
            items.append("")
        else:
            items[-1] += letter
    return [item.strip() for item in items if item.strip()]
