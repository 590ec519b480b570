"""Words for armies and their units."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.play.engine.documents import Documents
from bot.play.saved.units import all_saved
from bot.present.credits import POWERED_BY
from bot.present.panel.picks import file_fields
from bot.present.reply import Button, Control, Form, Option, Reply, Select, short_id
from bot.present.results import small
from bot.present.saved.units import Summary, summary
from bot.present.w40k.abilities import DURATIONS, ability_lines
from bot.present.w40k.combat.stages import footnote
from bot.present.w40k.sources import NEEDS_LIBRARY, figures_notes
from bot.rules.w40k.abilities.holders import held_by
from bot.rules.w40k.army.by_name import in_full
from bot.rules.w40k.army.samples import is_sample, samples
from bot.rules.w40k.battle.state import NO_BATTLE
from bot.rules.w40k.battle.upkeep import strength
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.rules.w40k.datasheets.sources import sources_of
from bot.rules.w40k.datasheets.units import Army, ListChecks, NamedEffect, Unit
from bot.rules.w40k.editions import EDITION
from bot.rules.w40k.input.catalogue.built_in import SOURCE
from bot.rules.w40k.input.units import write_model, write_profile
from bot.text import Code, Markup, Words, bold, join, t, tn

MAX_OPTIONS = 25
MAX_BUTTON_ID = 100
INVENTED = t("Samples are invented, and come from no codex.")
ATTACH = "w40k-attach"
LIST_FILES, PASTE_BOXES = t(".txt, .ros, .rosz or New Recruit JSON"), 3
PASTE_FORM = Form("w40k-paste", t("Paste a list"), file_fields(LIST_FILES, PASTE_BOXES))
LASTS: dict[str, Words] = {each: DURATIONS[each] for each in ("phase", "turn", "game")}


async def saved_armies(documents: Documents) -> list[Army]:
    saved = await all_saved(documents, "w40k")
    return [each.thing.but(name=each.name) for each in saved if isinstance(each.thing, Army)]


def edition_note(edition: int, units: Iterable[Unit] = ()) -> Words:
    named = footnote(edition)
    return join(" · ", [named, INVENTED]) if any(map(is_sample, units)) else named


def unit_line(unit: Unit) -> Words:
    return join(": ", [unit.name, strength(unit)])


def effect_line(effect: NamedEffect) -> Words:
    return t(
        "{name}, {lasts}: {changes}",
        name=bold(effect.name),
        lasts=LASTS[effect.lasts],
        changes=Code(effect.changes),
    )


def model_lines(unit: Unit) -> Iterator[Words]:
    kinds = Counter(model.but(weapons=(), lost=0) for model in unit.models)
    for kind, count in kinds.items():
        alive = [model for model in unit.alive if model.but(weapons=(), lost=0) == kind]
        name = t("{name} (leader)", name=kind.name) if kind.leader else kind.name
        left = Markup(f"{len(alive)}/{count}×" if len(alive) < count else f"{count}×")
        yield join(" ", [left, name, Code(write_model(kind))])
        if kind.fnp_against_mortals < min(kind.fnp, IMPOSSIBLE):
            yield t("↳ Feel No Pain {roll}+ against mortals", roll=kind.fnp_against_mortals)
        for model in alive:
            if model.lost:
                yield t("↳ one has {left} of {all} wounds", left=model.wounds - model.lost, all=model.wounds)


def described(unit: Unit) -> Iterator[Words]:
    yield from model_lines(unit)
    carried = Counter(weapon for model in unit.alive for weapon in model.weapons)
    for profile in unit.profiles:
        yield join(" ", [Markup(f"{carried[profile.weapon]}×"), profile.title, Code(write_profile(profile))])
    yield from map(effect_line, unit.effects)
    if unit.spent:
        yield t("Spent: {names}", names=join(", ", unit.spent))
    if unit.keywords:
        yield t("Keywords: {names}", names=join(", ", unit.keywords))
    yield from ability_lines(held_by(unit, NO_BATTLE))
    yield from (t("Check: {doubt}", doubt=doubt) for doubt in unit.doubts)


def _warnings(checks: ListChecks) -> Iterator[Words]:
    if checks.points:
        stated, read = checks.points
        yield t(
            "⚠️ The list says {stated} points, but its units add up to {read}. Is part of it missing?",
            stated=stated,
            read=read,
        )
    if checks.editions:
        written, figures = (EDITION.choices[each] for each in checks.editions)
        yield t(
            "⚠️ The list is for {written}, but has figures from {figures}.", written=written, figures=figures
        )
    yield from (t("⚠️ Not read: {line}", line=line) for line in checks.skipped)


def source_notes(army: Army) -> tuple[Words, ...]:
    sources = dict.fromkeys(part.source for unit in army.units for part in unit.parts or (unit,))
    named: list[Words] = [each for each in sources if each and not each.startswith(SOURCE)]
    named += [POWERED_BY, NEEDS_LIBRARY] if any(each.startswith(SOURCE) for each in sources) else []
    return (small(*named),) if named else ()


def _listed(unit: Unit) -> Words:
    return join(": ", [join(" + ", [part.name for part in unit.parts] or [unit.name]), strength(unit)])


def _whole(army: Army) -> Iterator[Words]:
    if army.rules.faction:
        yield join(" · ", [army.rules.faction, *army.rules.detachments])
    yield from _warnings(army.checks)
    yield from map(_listed, army.units)
    if army.unread:
        yield bold(t("No statline read. Enter these with {command}", command=Code("/w40k unit")))
        yield from army.unread
    if doubtful := [unit for unit in army.units if unit.doubts]:
        yield bold(t("Check these, and mend with {command}", command=Code("/w40k unit")))
        yield from (join(": ", [unit.name, join("; ", unit.doubts)]) for unit in doubtful)
        if any(doubt.startswith(("+ ", "− ")) for unit in doubtful for doubt in unit.doubts):
            yield t("The list leaves out default weapons. I added those after +, and took off those after −.")


@summary.register
def _army(army: Army) -> Summary:
    models = sum(len(unit.models) for unit in army.units)
    counts = [tn("{n} unit", "{n} units", len(army.units)), tn("{n} model", "{n} models", models)]
    brief = join(", ", [*counts, *([EDITION.choices[army.edition]] if army.edition else [])])
    return Summary(brief, (brief, *_whole(army)))


def deploy_controls(names: Sequence[str]) -> tuple[Control, ...]:
    if len(names) == 1:
        return (Button(f"w40k-deploy:{names[0]}", t("Deploy"), "primary"),)
    return (Select("w40k-deploy", t("Deploy…"), tuple(Option(name, name) for name in names[:MAX_OPTIONS])),)


def join_id(pair: tuple[str, str]) -> str:
    return short_id("\n".join(pair))


def attach_controls(army: str, joins: Sequence[tuple[str, str]]) -> tuple[Control, ...]:
    options = tuple(Option(join_id(pair), pair[0], note=f"→ {pair[1]}") for pair in joins[:MAX_OPTIONS])
    return (Select(f"{ATTACH}:{army}", t("Attach a leader"), options),) if options else ()


def unit_reply(unit: Unit, edition: int) -> Reply:
    edition, sources = unit.edition or edition, [each.but(doubts=()) for each in sources_of([unit])]
    note = small(edition_note(edition, [unit]), *figures_notes(sources, edition))
    return Reply(tuple(described(unit)), (note,), verdict=unit_line(unit), private=True)


def datasheet_reply(named: Army) -> Reply:
    """A unit that belongs to no army yet."""
    add = Button(f"w40k-add:{in_full(named)}", t("Add to my army"), "primary")
    reply = unit_reply(named.units[0], named.edition or EDITION.default)
    return replace(reply, controls=(add,) if len(add.id) <= MAX_BUTTON_ID else ())


def army_reply(army: Army, edition: int, *, may_deploy: bool) -> Reply:
    note = small(edition_note(army.edition or edition, army.units))
    controls = deploy_controls([army.name]) if may_deploy else ()
    return Reply(summary(army).whole, (note, *source_notes(army)), controls, verdict=army.name, private=True)


def library_reply(saved: Sequence[Army], edition: int, *, may_deploy: bool) -> Reply:
    def listed(armies: Sequence[Army]) -> list[Words]:
        return [join(": ", [army.name, summary(army).brief]) for army in armies]

    none = t("None yet. Upload a list with {command}.", command=Code("/w40k import"))
    lines = (*(listed(saved) or [none]), bold(t("Samples")), *listed(samples()))
    names = list(dict.fromkeys(army.name for army in (*saved, *samples())))
    controls = deploy_controls(names) if may_deploy else ()
    return Reply(
        lines,
        (small(edition_note(edition), INVENTED),),
        controls,
        verdict=t("Your saved armies"),
        private=True,
    )
