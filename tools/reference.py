"""The pages of docs/ that are written from the code and the data."""

import re
from collections.abc import Iterator
from itertools import groupby, product
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.present.language import language
from bot.present.privacy import Host, privacy_reply
from bot.rules.ruleset import rulesets
from bot.rules.topics import Topic, topics
from tools.command_tree import commands

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Written by `make generated`. Edit {source}, not this page. -->"

_COMMANDS_OPENING = """# Commands

Every slash command, as Discord shows it. Open one for its options; those in **bold** are required. The
[guides](../README.md#docs) have examples."""

_CONTEXT_MENU = """Hold or right-click a message, and pick **Apps** and then **Use in Umpire**. It takes
the message's one file, or else its code blocks, or else all its text. Pictures are passed over.

| What was posted | Goes to |
|---|---|
| A 40k army list | `/w40k import` |
| Flames of War platoons | `/fow army` |
| An armoured train | `/train create` |
| A map | `/map load` |
| A War Storm spotting table | `/warstorm table` |

Umpire tells them apart by trying each reader, and asks when several fit or none does."""

_RULINGS_OPENING = """# Rulings

Most of Umpire's rules come from articles, summaries and other public texts, which leave gaps. These are the
entries of [`/rule`](lookup.md) that fill one, or that we could not confirm. Why? under a result shows those
that it used.

- **Our rulings:** the texts are silent or unclear on all or part of it, and Umpire had to choose.
- **Unconfirmed:** we could not check all or part of it. Your rulebook wins.

Players can [overrule the bot](play-by-chat.md#overruling-the-bot), and some rulings have a
[setting](games.md#settings)."""

_STANDINGS = {"ruling": "our rulings", "unconfirmed": "unconfirmed"}
_TAKES = {
    AppCommandOptionType.string: "text",
    AppCommandOptionType.integer: "whole number",
    AppCommandOptionType.boolean: "True, False",
    AppCommandOptionType.attachment: "file",
}
_PRIVACY_OPENING = """# Privacy policy

`/data privacy` shows this in the reader's language, with [the host's settings](hosting.md#discords-terms).
To adopt it, fill in the brackets and publish it. It is a model-written draft, and no legal advice."""


def anchor(heading: str) -> str:
    """As GitHub names a heading in a link."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _cell(text: str) -> str:
    return re.sub(r"[|*<]", r"\\\g<0>", text)


def _takes(option: app_commands.Parameter) -> str:
    if option.choices:
        return ", ".join(f"`{choice.name}`" for choice in option.choices)
    if option.type is AppCommandOptionType.integer and None not in (option.min_value, option.max_value):
        return f"{option.min_value} to {option.max_value}"
    return _TAKES.get(option.type, option.type.name)


def _command(command: app_commands.Command[Any, ..., Any]) -> Iterator[str]:
    summary = f"<code>/{command.qualified_name}</code> {command.description}"
    if not command.parameters:
        yield f"<details><summary>{summary}</summary>It has no options.</details>"
        return
    yield f"<details><summary>{summary}</summary>\n\n| Option | Takes | Meaning |\n|---|---|---|"
    for option in command.parameters:
        name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
        yield f"| {name} | {_takes(option)} | {_cell(option.description)} |"
    yield "\n</details>"


def commands_page() -> str:
    leaves = [each for each in commands() if isinstance(each, app_commands.Command)]
    leaves.sort(key=lambda each: (each.parent is not None, each.qualified_name))
    sections = {
        f"/{group.name}" if group else "Everyday": [line for each in members for line in _command(each)]
        for group, members in groupby(leaves, lambda each: each.root_parent)
    }
    sections["On a message"] = [_CONTEXT_MENU]
    return _page("the cogs", _COMMANDS_OPENING, sections)


def _standing(topic: Topic) -> str:
    """A plain rule may still say that one of its points is unconfirmed."""
    return "unconfirmed" if topic.standing == "rule" and "unconfirmed" in topic.text else topic.standing


def _entry(topic: Topic) -> str:
    return f"- **{topic.title}.** {topic.text}".replace("\n", "\n  ")


def rulings_page() -> str:
    sections: dict[str, list[str]] = {}
    for game, (standing, name) in product(rulesets().values(), _STANDINGS.items()):
        entries = [_entry(each) for each in topics() if (each.game, _standing(each)) == (game.name, standing)]
        if entries:
            sections[f"{language().plain(game.title)}: {name}"] = entries
    return _page("data/rules", _RULINGS_OPENING, sections)


def _page(source: str, opening: str, sections: dict[str, list[str]]) -> str:
    contents = " ·\n".join(f"[{heading}](#{anchor(heading)})" for heading in sections)
    bodies = (f"## {heading}\n\n" + "\n".join(lines) for heading, lines in sections.items())
    return "\n\n".join([NOTICE.format(source=source), opening, contents, *bodies]) + "\n"


def privacy_page() -> str:
    policy = "\n\n".join(map(language().markdown, privacy_reply(Host("[How to reach the host]")).lines))
    return "\n\n".join([NOTICE.format(source="bot/present/privacy.py"), _PRIVACY_OPENING, policy]) + "\n"


PAGES = {"commands.md": commands_page, "privacy.md": privacy_page, "rulings.md": rulings_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (DOCS / name).write_text(page(), "utf-8")
