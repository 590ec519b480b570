"""Words for the library."""

from collections.abc import Sequence

from bot.errors import Invalid
from bot.play.engine.shelves import Shelf, Shelved
from bot.play.library.commands import FileRemoved, FilesAdded, title_of
from bot.play.library.reading import Skipped
from bot.present.passages import Passage, passage
from bot.present.reply import Reply
from bot.present.results import small
from bot.rules.library import Origin
from bot.rules.ruleset import library_readers
from bot.text import Code, Markup, Words, bold, join, t, tn

_GAMES_KEEP = t("Games that have begun keep what they began with.")
_MAX_NAME = 80
_MAX_CAUSES = 5


def _item(words: Words) -> Words:
    return join("", [Markup("- "), words])


def _skipped(file: Skipped) -> Words:
    return _item(join(": ", [Code(file.name[-_MAX_NAME:]), file.cause]))


def skipped_reply(skipped: Sequence[Skipped]) -> Reply:
    heading = tn("**{n} file was left out**", "**{n} files were left out**", len(skipped))
    return Reply((heading, *map(_skipped, skipped)), private=True)


def nothing_taken(skipped: Sequence[Skipped]) -> Invalid:
    causes = [*map(_skipped, skipped[:_MAX_CAUSES]), *([_item("…")] if skipped[_MAX_CAUSES:] else [])]
    return Invalid(join("\n", [t("That zip holds no file that the library can take."), *causes]))


def list_reply(origin: Origin, own: Shelf, hosts: Shelf) -> Reply:
    """The host's files that the caller's own outrank are not used, and so not listed."""
    identities = {file.identity for file in own.files}
    inherited = [file for file in hosts.files if file.identity not in identities]
    count = len(own.files) + len(inherited)
    how = t(
        "{command} takes one file or a zip of many. It reads: {formats}.",
        command=Code("/library add"),
        formats=join(", ", (reader.title for reader in library_readers())),
    )
    return Reply(
        (*_section(origin, own.files), *_section(Origin.HOST, inherited)),
        (small(how),),
        verdict=tn("{n} file in the library", "{n} files in the library", count)
        if count
        else t("The library is empty"),
        private=True,
    )


def _section(origin: Origin, files: Sequence[Shelved]) -> list[Words]:
    heading = bold(t("From {library}", library=origin.label))
    titles = sorted(map(title_of, files), key=str.casefold)
    return [heading, *map(_item, titles), Markup("")] if files else []


@passage.register
def _added(step: FilesAdded) -> Passage:
    count = len(step.new) + len(step.replaced)
    lines = (
        *map(_item, sorted(step.new)),
        *(_item(t("{title}: replaces the earlier file", title=title)) for title in sorted(step.replaced)),
        *(_item(t("{title}: already there", title=title)) for title in sorted(step.unchanged)),
    )
    verdict = tn("**{n} file added**", "**{n} files added**", count) if count else t("**Nothing new**")
    where = t("Kept in: {library}", library=step.origin.label)
    return Passage(verdict, lines, _GAMES_KEEP if step.replaced else None, subtitle=where)


@passage.register
def _removed(step: FileRemoved) -> Passage:
    lines = (t("The host's copy is used from now on."),) if step.host_has_one else ()
    return Passage(t("**{title} is removed from the library**", title=step.title), lines, _GAMES_KEEP)
