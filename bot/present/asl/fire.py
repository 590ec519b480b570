"""Words for a fire attack and the checks that follow."""

from collections.abc import Iterator

from bot.present.asl.fates import dice_of, fate_lines, notes_on, result_words, verdict_of, why_checked
from bot.present.hexes.units import NEXT_TO_FIRE, named
from bot.present.passages import Passage, passage
from bot.rules.asl.fire.aftermath import Aftermath
from bot.rules.asl.fire.attack import FriendlyFire, ProtectiveCheck, Shot, ShotPreviewed, UnderFire
from bot.rules.asl.fire.effects import Effects
from bot.rules.asl.fire.modifiers import Caveat, Exemption, Factor, ShotModifiers, Source
from bot.rules.asl.fire.residual import ResidualFire
from bot.rules.asl.fire_order import SITUATIONS
from bot.rules.asl.ift import column_for
from bot.rules.asl.morale import Fate
from bot.rules.asl.states import MARKERS
from bot.rules.asl.terrain import TITLES
from bot.text import Figure, Markup, Words, bold, join, t, tn

_FACTORS: dict[Factor, Words] = {
    "same hex": t("×3 same hex (unconfirmed)"),
    "point blank": t("×2 point blank"),
    "long range": t("×½ long range"),
    "concealed": t("×½ concealed"),
    "gunflash": t("×½ seen only by its gunflash"),
    "advancing": t("×½ Advancing Fire"),
    "pinned": t("×½ pinned"),
    "fired already": t("×½ has fired already"),
}
_SOURCES: dict[Source, Words] = {
    "terrain": t("terrain"),
    "hindrance": t("hindrances"),
    "night": t("night"),
    "moving in open": "FFMO",
    "no assault movement": "FFNAM",
    "leader": t("leader"),
    "other": t("other modifiers"),
}
_EXEMPTIONS: dict[Exemption, Words] = {
    "indirect": t("No night +1 for this kind of attack."),
    "own hex": t("No night +1 in the firer's own hex."),
    "height advantage": t("No night +1 with height advantage."),
    "bocage": t("No night +1 behind bocage."),
    "tall terrain": t("No night +1: terrain above the firer."),
}
_CAVEATS: dict[Caveat, Words] = {
    "normal range": t("Taken to be within normal range."),
    "terrain height": t("Woods or a building? Give `terrain`: it may cancel the night +1."),
    "smoke": t("Smoke is taken as +3 (unconfirmed). If it differs, give `hindrance`."),
    "advice": t("Line of sight is advice: the board's artwork decides."),
    "levels": t("Line of sight between levels is rough advice: check the board."),
    "close": t("The line is too close for the board's file to settle: the players judge it."),
    "close hindrance": t("A hindrance is too close to call. If it differs, give `hindrance`."),
    "unrated": t("CX, heroes and captured weapons change nothing here: add what they do with `drm`."),
    "road": t("The mover is taken to be among the trees. If it is exposed on the road, give `terrain:road`."),
    "assault fire": t("Assault fire is not added. For a squad with underlined firepower, give `firepower`."),
    "melee": t("Fire into a melee attacks your own units there too (unconfirmed)."),
    "overruled": t("Line of sight overruled by the firer."),
}
_BEFORE_THE_ROLL: tuple[Caveat, ...] = (
    "close",
    "close hindrance",
    "unrated",
    "road",
    "assault fire",
    "melee",
)
_NEXT_SHOT = ("quick shot", t("Fire by range"))


def _signed(number: int) -> Markup:
    return Markup(f"{number:+}")


def _ends(aim: ShotModifiers) -> Words | None:
    if not (aim.firer or aim.target or aim.ends):
        return None
    start, end = aim.ends or (None, None)
    return join(" → ", [named(aim.firer, start), named(aim.target, end)])


def _working(aim: ShotModifiers) -> Iterator[Words]:
    base = Figure(f"{aim.base:g}")
    if aim.range is None:
        yield t("**Firepower** {base}", base=base)
    else:
        yield t("**Firepower** {base} at range {range}", base=base, range=aim.range)
    if len(aim.shares) > 1 or any(share.name != aim.firer for share in aim.shares):
        for share in aim.shares:
            own = join(" ", [share.base, *(_FACTORS[factor] for factor in share.factors)])
            yield join(": ", [share.name, own])
    if aim.factors or any(share.factors for share in aim.shares):
        total = t("→ {firepower} FP", firepower=Figure(f"{aim.firepower:g}"))
        factors = [join(", ", (_FACTORS[factor] for factor in aim.factors))] if aim.factors else []
        yield join(" ", [*factors, total])
    if aim.modifiers:
        terrains = [TITLES[each] for each in (aim.terrain, aim.second_terrain) if each]
        names = _SOURCES | ({"terrain": join("/", terrains)} if terrains else {})
        names |= {"terrain": SITUATIONS[aim.cover]} if aim.cover else {}
        parts = join(
            ", ", (join(" ", [names[source], _signed(drm)]) for source, drm in aim.modifiers.items())
        )
        yield join(": ", [t("**DRM** {drm}", drm=_signed(aim.drm)), parts])
    if aim.leaders:
        yield t("Directed by {names}", names=join(", ", aim.leaders))
    if aim.exemption:
        yield _EXEMPTIONS[aim.exemption]


def _caveats(aim: ShotModifiers) -> Words | None:
    return join(" ", (_CAVEATS[caveat] for caveat in aim.caveats)) if aim.caveats else None


def _column(aim: ShotModifiers) -> Words:
    column = column_for(aim.firepower)
    if column is None:
        return bold(t("Under 1 FP: no effect"))
    return bold(t("Column {column}, DRM {drm}", column=column, drm=_signed(aim.drm)))


def preview_lines(aim: ShotModifiers) -> list[Words]:
    risk = t(
        "Final protective fire: the DR is also a morale check for {names}.", names=join(", ", aim.protective)
    )
    close = [_CAVEATS[each] for each in aim.caveats if each in _BEFORE_THE_ROLL]
    return [_column(aim), *_working(aim), *([risk] if aim.protective else []), *close]


@passage.register
def _previewed(step: ShotPreviewed) -> Passage:
    return Passage(_column(step.aim), tuple(_working(step.aim)), _caveats(step.aim), subtitle=_ends(step.aim))


@passage.register
def _shot(step: Shot) -> Passage:
    reading, lines = step.reading, list(_working(step.aim))
    lines.append(t("**DR** {dice} → final {final}", dice=join(" ", reading.dice), final=reading.final))
    notes = [_caveats(step.aim)]
    if reading.cowered:
        lines.append(tn("Cowers: {n} column left.", "Cowers: {n} columns left.", reading.cowered))
        notes.append(t("If it is exempt, set `cowering`, or **Leader** on the panel."))
    lines.append(t("**Column** {column}", column=reading.column) if reading.column else t("Off the table."))
    if step.residual:
        lines.append(_residual(step.residual))
    if step.flash:
        lines.append(t("Gunflash in {hex}.", hex=step.flash))
    return Passage(
        bold(result_words(reading.result)),
        tuple(lines),
        join(" ", filter(None, notes)) if any(notes) else None,
        subtitle=_ends(step.aim),
        tone="success" if reading.result else "failure",
        next_move=NEXT_TO_FIRE if step.aim.firer or step.aim.shares else _NEXT_SHOT,
        why=tuple(_why(step)),
    )


def _residual(firepower: int) -> Words:
    return t("Leaves {n} residual FP.", n=firepower)


def _why(step: Shot) -> Iterator[Words]:
    reading, firepower = step.reading, Figure(f"{step.aim.firepower:g}")
    if column := column_for(step.aim.firepower):
        yield t("{firepower} FP fires on column {column}.", firepower=firepower, column=column)
    if reading.cowered:
        yield t("The DR was doubles, so the firer cowered to a lower column.")
    if reading.column is None:
        yield t("Fire that falls below the table's first column has no effect.")
        return
    yield t(
        "A DR of {rolled} with DRM {drm} makes {final}, which on column {column} reads: {result}.",
        rolled=sum(reading.dice),
        drm=_signed(step.aim.drm),
        final=reading.final,
        column=reading.column,
        result=reading.result or t("no effect"),
    )


def _lone_fate(step: Effects) -> Fate | None:
    """What became of a lone target outranks the table's result. The side under fire is first told where."""
    is_firers = step.audience is None or step.revealed
    is_settled = len(step.fates) == 1 and "unchecked" not in step.fates[0].mishaps
    return (
        step.fates[0]
        if is_firers and is_settled and not (step.vehicles or step.concealed or step.entrenched)
        else None
    )


@passage.register
def _effects(step: Effects) -> Passage:
    lone = _lone_fate(step)
    lines = list(dice_of(lone)) if lone else [line for fate in step.fates for line in fate_lines(fate)]
    if step.concealed:
        lines.insert(0, t("Concealed units: {result}", result=result_words(step.concealed.result)))
    if step.entrenched:
        lines.insert(0, t("Entrenched units: {result}", result=result_words(step.entrenched.result)))
    if step.vehicles:
        lines.append(t("Settle vehicles yourselves."))
    if step.left_to_players:
        lines.append(t("Apply the result yourselves."))
    return Passage(
        verdict_of(lone) if lone else None,
        tuple(lines),
        notes=notes_on(step.fates),
        tone="success" if lone and lone.mishaps else "failure",
        why=tuple(line for fate in step.fates for line in why_checked(fate)),
    )


@passage.register
def _under_fire(step: UnderFire) -> Passage:
    verdict = t("Enemy fire on {hex}", hex=step.hex) if step.hex else t("Enemy fire")
    return Passage(
        bold(verdict), (result_words(step.result), *([_residual(step.residual)] if step.residual else []))
    )


@passage.register
def _aftermath(step: Aftermath) -> Passage:
    lines: list[Words] = []
    if step.selection:
        faces = join(", ", (join(" ", [name, face]) for name, face in step.selection.items()))
        lines.append(t("Random selection: {face}", face=faces))
    named = (
        (step.malfunctioned, t("malfunctioned")),
        (step.removed, t("broken beyond repair")),
        (step.undecided, t("select at random which malfunctions")),
        (step.kept_rof, t("may fire again (ROF)")),
        (step.cowered, t("marked for cowering (unconfirmed)")),
        (step.revealed_firers, t("no longer concealed")),
    )
    lines += (join(": ", [bold(join(", ", names)), words]) for names, words in named if names)
    if step.must_choose:
        lines.append(t("An MG that fires again by its ROF leaves no residual FP (unconfirmed): choose one."))
    lines += (join(": ", [MARKERS[marker], join(", ", names)]) for marker, names in step.marked.items())
    return Passage(working=tuple(lines), next_move=("fire again", t("Fire again")) if step.kept_rof else None)


@passage.register
def _friendly_fire(step: FriendlyFire) -> Passage:
    return Passage(
        working=(
            bold(t("Your own units in the melee")),
            *(line for fate in step.fates for line in fate_lines(fate)),
        ),
        notes=notes_on(step.fates),
        why=tuple(line for fate in step.fates for line in why_checked(fate)),
    )


@passage.register
def _protective_check(step: ProtectiveCheck) -> Passage:
    if step.fates is None:
        return Passage(
            working=(t("Final protective fire: take the DR as the firer's morale check yourselves."),)
        )
    lines = [line for fate in step.fates for line in fate_lines(fate)]
    return Passage(
        working=(bold(t("Final protective fire")), *lines) if lines else (),
        notes=notes_on(step.fates),
        why=tuple(line for fate in step.fates for line in why_checked(fate)),
    )


@passage.register
def _residual_fire(step: ResidualFire) -> Passage:
    lines: list[Words] = []
    for attack in step.attacks:
        reading, effects = attack.reading, attack.effects
        heading = t("Residual fire in {hex}", hex=attack.hex)
        lines += [bold(join(": ", [heading, result_words(reading.result)])), *_working(attack.aim)]
        lines.append(t("**DR** {dice} → final {final}", dice=join(" ", reading.dice), final=reading.final))
        lines += (line for fate in effects.fates for line in fate_lines(fate))
        if effects.vehicles and reading.result:
            lines.append(t("Settle vehicles yourselves."))
        if attack.stopped:
            lines.append(t("Stopped in {hex}: {names}", hex=attack.hex, names=join(", ", attack.stopped)))
    fates = [fate for attack in step.attacks for fate in attack.effects.fates]
    why = tuple(line for fate in fates for line in why_checked(fate))
    return Passage(working=tuple(lines), notes=notes_on(fates), why=why)
