"""Wording a `Text` for one reader."""

import gettext
import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files

from bot.frozen import frozen
from bot.present.lengths import in_centimetres
from bot.text import Code, Figure, Joined, Markup, Text, Words, tc

ZERO_WIDTH_SPACE = "\u200b"
_DECIMAL_MARK = tc("decimal mark", ".")
_FORMATTING = re.compile(r"[\\*_~|`\[\]<]|^[>#]|^[-+](?=[ #])")
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
_DIRECTIONS = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
_MAY_BE_TYPED = re.compile(r"`(?:/|[a-z_]+:)")
_OPTION = re.compile(r"(?<=[` ])([a-z_]+):(?! )([^`]*?)(?= [a-z_]+:|`)")
Choices = Mapping[str, Mapping[str, str]]
"""For each of a command's options, the names of any choices by their values."""
_CODE_OR_ESCAPE = re.compile(r"\\.|```[^`]*```|`[^`]*`")


def escape(text: str) -> str:
    """A user's text made inert: one line, with no formatting, mention or link."""
    text = _FORMATTING.sub(r"\\\g<0>", _INVISIBLE.sub(" ", text))
    # Discord ignores backslashes inside a bare link, so the link itself is broken too.
    return text.replace("@", f"@{ZERO_WIDTH_SPACE}").replace("://", f":{ZERO_WIDTH_SPACE}//")


def _code(text: str, *, block: bool) -> str:
    text = text.replace("`", "'")
    if block:
        return f"```\n{text}\n```"
    return f"`{_INVISIBLE.sub(' ', text) or ' '}`"


class CommandMentions:
    """Makes the commands that are named in code work as printed."""

    def __init__(self, ids: Mapping[str, int], choices: Mapping[str, Choices] = {}) -> None:
        """Both are by each command's full name, such as `game status`."""
        self._mentions = {f"`/{name}`": f"</{name}:{number}>" for name, number in ids.items()}
        self._choices = choices
        # An option that is shown with no command may be any that has its name.
        self._anywhere: dict[str, dict[str, str]] = {}
        typed = {option for options in choices.values() for option, names in options.items() if not names}
        for options in choices.values():
            for option in options.keys() - typed:
                self._anywhere.setdefault(option, {}).update(options[option])

    def put_in(self, markdown: str, translated: Callable[[str], str]) -> str:
        """One with no options becomes a mention. A choice gets its name, which is what Discord matches."""

        def as_typed(code: re.Match[str]) -> str:
            named = self._choices.get(_OPTION.split(code[0].removeprefix("`/"), 1)[0].strip(), self._anywhere)

            def chosen(option: re.Match[str]) -> str:
                name = named.get(option[1], {}).get(option[2])
                return f"{option[1]}:{translated(name)}" if name else option[0]

            return self._mentions.get(code[0]) or _OPTION.sub(chosen, code[0])

        return _CODE_OR_ESCAPE.sub(as_typed, markdown)


NO_MENTIONS = CommandMentions({})


@frozen
class Language:
    catalogue: gettext.NullTranslations
    locale: str = "en"
    centimetres: bool = False
    mentions: CommandMentions = NO_MENTIONS

    def __reduce__(self) -> tuple[object, tuple[str, bool]]:
        """A catalogue cannot be pickled, so the worker loads its own."""
        return language, (self.locale, self.centimetres)

    def markdown(self, words: Words) -> str:
        """For the body of a Discord message."""
        text = self._word(words, markdown=True)
        return self.mentions.put_in(text, self.catalogue.gettext) if _MAY_BE_TYPED.search(text) else text

    def plain(self, words: Words) -> str:
        """For labels, pictures, files and the terminal."""
        return self._word(words, markdown=False)

    def _word(self, words: Words, *, markdown: bool) -> str:
        match words:
            case Markup():
                return words.text if markdown else words.text.replace("**", "")
            case Text() if not words.values and not self.centimetres:
                template = self._template(words).format()
                return template if markdown else template.replace("**", "")
            case Text():
                values = {name: self._word(value, markdown=markdown) for name, value in words.values.items()}
                template = self._template(words)
                if self.centimetres:
                    template = in_centimetres(template, values, self._template(_DECIMAL_MARK))
                return (template if markdown else template.replace("**", "")).format(**values)
            case Joined():
                return words.separator.join([self._word(part, markdown=markdown) for part in words.parts])
            case Code():
                text = self.plain(words.text)
                return _code(text, block=words.block) if markdown else text if words.block else f"`{text}`"
            case int():
                return str(words)
            case str():
                return escape(words) if markdown else _DIRECTIONS.sub("", words)
            case _ if callable(words):
                return self._word(words(self.plain), markdown=markdown)
            case _:
                figure = words.text if isinstance(words, Figure) else str(words)
                return figure.replace(".", self._template(_DECIMAL_MARK))

    def _template(self, text: Text) -> str:
        if text.context is not None:
            return self.catalogue.pgettext(text.context, text.message)
        if text.plural is None:
            return self.catalogue.gettext(text.message)
        return self.catalogue.ngettext(text.message, text.plural, text.count)


@cache
def _catalogues() -> Mapping[str, gettext.NullTranslations]:
    found = {"en": gettext.NullTranslations()}
    for compiled in sorted((files("data") / "locale").iterdir(), key=lambda each: each.name):
        if compiled.name.endswith(".mo"):
            with compiled.open("rb") as source:
                found[compiled.name.removesuffix(".mo")] = gettext.GNUTranslations(source)
    return found


def languages() -> tuple[Language, ...]:
    """English, and then each language that has a catalogue."""
    return tuple(map(language, _catalogues()))


@cache
def language(
    locale: str = "en", centimetres: bool = False, mentions: CommandMentions = NO_MENTIONS
) -> Language:
    """The language of a Discord locale such as `es-ES`; English where there is no catalogue."""
    code = locale.partition("-")[0]
    spoken = code if code in _catalogues() else "en"
    return Language(_catalogues()[spoken], spoken, centimetres, mentions)
