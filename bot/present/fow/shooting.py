"""Words for shooting: the roll to hit, saves, pinning and losses."""

from collections.abc import Iterable, Iterator, Sequence

from bot.present.dice.faces import Face, row
from bot.present.fow.hit_choices import picking_prompt
from bot.present.fow.reasons import why_hit, why_pinned, why_saved
from bot.present.fow.teams import NEXT_UNIT, called, ids, section, weapon_name
from bot.present.fow.train.guns import fields_of_fire, train_fire_lines
from bot.present.passages import Passage, Prompt, passage, prompt
from bot.rules.fow.combat import PassengersSaved
from bot.rules.fow.shooting.action import ScoreChecked
from bot.rules.fow.shooting.arsenal import BARS
from bot.rules.fow.shooting.deeds import FiredAgain, GroundRecorded, LeftFoxholes, MovedUnled
from bot.rules.fow.shooting.hits import GUN_TANK_ON, Burst, Fired, Score
from bot.rules.fow.shooting.pinning_and_morale import FireEnded, HitsCounted, Toll
from bot.rules.fow.shooting.saves import SCHURZEN_ON, TURRET_ON, Effect, Save, SavesRolled
from bot.rules.fow.shooting.sequence import AllocateShots, HitsWaiting, NextTarget
from bot.rules.fow.shooting.sevens import SECOND_DIE
from bot.rules.fow.shooting.volley import Shots
from bot.rules.fow.special_rules import Special
from bot.rules.fow.team_names import SKILLS, SPECIAL_RULES
from bot.text import Markup, Words, bold, join, t, tn

_PENALTIES = {
    "long range": t("+1 long range"),
    "concealed": t("+1 concealed"),
    "gone to ground": t("+1 gone to ground"),
    "senior spotter": t("+1 commander spotting"),
    "smoke": t("+1 through smoke"),
    "hen and chicks": t("+1 Hen and Chicks"),
    "night": t("+1 at night"),
    "out of command": t("+1 out of command"),
    "failed blitz": t("+1 failed Blitz"),
    "secondary weapon": t("+1 Secondary Weapon"),
    "slow firing": t("+1 Slow Firing"),
    "no he": t("+1 No HE"),
    "stabiliser": t("+1 Stabiliser"),
    "overworked": t("+1 Overworked"),
}
_HELD = {
    "one weapon": t("one weapon each"),
    "limited": t("only so many teams may use it"),
    "no aa": t("cannot shoot at aircraft"),
    "guided": t("hits infantry only in bulletproof cover"),
    "too close": t("the target is too close"),
    "no rof": t("no moving ROF"),
}
_EFFECTS = {Effect.NONE: t("no harm"), Effect.BAILED: t("bailed out"), Effect.DESTROYED: t("destroyed")}


def dice(faces: Iterable[int], needed: int, *, sort: bool = True) -> Markup:
    return row((Face(face, face < needed) for face in faces), sort=sort)


def extra(modifier: int) -> list[Words]:
    return [t("{modifier} modifier", modifier=Markup(f"{modifier:+}"))] if modifier else []


def score_line(score: Score) -> Words:
    base = t("{skill} target {needed}+", skill=SKILLS[score.skill], needed=score.skill.hit_on)
    if score.hit_on:
        base = t("Is Hit On {needed}+", needed=score.hit_on)
    if score.flame:
        base = t("{skill} flame-thrower {needed}+", skill=SKILLS[score.skill], needed=score.skill.test)
    return join(", ", [base, *(_PENALTIES[penalty] for penalty in score.penalties), *extra(score.modifier)])


def figures(anti_tank: int | None, firepower: int | None) -> list[Words]:
    shown: list[Words] = [] if anti_tank is None else [t("AT {value}", value=anti_tank)]
    return shown if firepower is None else [*shown, t("FP {value}", value=_plus(firepower))]


def _plus(needed: int) -> Markup:
    return Markup(f"{needed}+" if needed < 6 else str(needed))


def _weapon(shots: Shots) -> Words:
    name = [weapon_name(shots.weapon)] if shots.weapon else figures(shots.anti_tank, shots.firepower)
    return join(" ", [*([ids(shots.teams)] if shots.teams else []), *name])


def _burst(burst: Burst, *, score_told: bool) -> Iterator[Words]:
    shots = burst.shots
    count: Words = tn("{n} shot", "{n} shots", shots.dice)
    if shots.slowed:
        count = join(", ", [count, t("moving ROF")])
    weapon = [_weapon(shots)] if shots != Shots(dice=shots.dice) else []
    yield join(", ", [join(": ", [*weapon, count]), *([t("+1 for ROF 1")] if shots.slow else [])])
    if burst.score:
        yield score_line(burst.score)
    if shots.semi_indirect:
        yield join(": ", [SPECIAL_RULES[Special.SEMI_INDIRECT_FIRE], t("re-roll misses")])
    elif burst.reroll_misses and not burst.faces:
        yield t("re-roll misses")
    if not burst.can_hit:
        yield t("**Needs {needed}** → cannot hit", needed=burst.needed)
    elif burst.faces:
        first = (Face(face, face < min(burst.needed, 6)) for face in burst.faces)
        again = [Face(face, face < min(burst.needed, 6), rerolled=True) for face in burst.rerolls]
        rolled = join(" ", [row(first), *([row(again)] if again else [])])
        if burst.seconds:
            second = SECOND_DIE[burst.needed]
            then = t("then {needed}", needed=_plus(second))
            rolled = join(" ", [rolled, then, dice(burst.seconds, second)])
        yield t("**Hit {needed}+** {dice} → {hits}", needed=burst.needed, dice=rolled, hits=burst.hits)
    elif not score_told:
        yield t("**Hit {needed}+**", needed=burst.needed)


def volley_lines(step: Fired, *, score_told: bool = False) -> tuple[Words, ...]:
    """`score_told` if a verdict gives the one score that every shot needs."""
    lines = [score_line(step.score), *([t("At the double: twice the dice")] if step.doubled else [])]
    if step.named:
        lines[0] = join(": ", [t("At {platoon}", platoon=ids([step.named])), lines[0]])
    elif step.bursts and all(burst.score for burst in step.bursts):
        del lines[0]
    if step.by_easiest and not all(burst.shots.flame_skill for burst in step.bursts):
        lines.append(t("Our ruling: the easiest team that can be hit sets the score"))
    lines += (line for burst in step.bursts for line in _burst(burst, score_told=score_told))
    lines += (t("{weapon}: out of range", weapon=_weapon(shots)) for shots in step.out_of_range)
    lines += (
        t("{weapon}: not fired, {reason}", weapon=_weapon(each.shots), reason=_HELD[each.reason])
        for each in step.held
    )
    if step.unarmed:
        lines.append(t("{teams}: no weapons listed", teams=ids(step.unarmed)))
    for bar in dict.fromkeys(each.bar for each in step.silent):
        lines.append(join(": ", [ids({each.team for each in step.silent if each.bar is bar}), BARS[bar]]))
    if step.removed:
        lines.append(t("{teams}: out of fuel and removed, but no loss", teams=ids(step.removed)))
    lines += train_fire_lines(step.trains)
    exposed = {
        team for each in step.bursts if each.faces and each.shots.anti_aircraft for team in each.shots.teams
    }
    if exposed:
        lines.append(t("{teams}: top armour 0 in assaults", teams=ids(exposed)))
    if step.gun_tank_faces:
        lines.append(
            t(
                "**Gun Tank {needed}+** {dice} → {hits} on {teams}",
                needed=GUN_TANK_ON,
                dice=dice(step.gun_tank_faces, GUN_TANK_ON, sort=False),
                hits=sum(face >= GUN_TANK_ON for face in step.gun_tank_faces),
                teams=ids(step.gun_tank),
            )
        )
    return tuple(lines)


@passage.register
def _fired(step: Fired) -> Passage:
    why = (
        *why_hit(step, score_line),
        *fields_of_fire(m for fire in step.trains for m in fire.mounts),
    )
    return Passage(working=volley_lines(step), why=why)


@passage.register
def _checked(step: ScoreChecked) -> Passage:
    scores = sorted({burst.needed for burst in step.aimed.bursts})
    if possible := [Markup(f"{needed}+") for needed in scores if needed <= step.aimed.bursts[0].highest]:
        verdict = t("Hits on {scores}", scores=join(" / ", possible))
    else:
        verdict = t("Cannot hit: it would need {needed}", needed=scores[0])
    lines = volley_lines(step.aimed, score_told=len(scores) == 1 and not step.platoon)
    why = tuple(why_hit(step.aimed, score_line))
    if step.platoon:
        return Passage(bold(t("Scores needed")) if step.last else None, (_at(step.platoon), *lines), why=why)
    return Passage(bold(verdict), lines, why=why)


def _at(platoon: str) -> Words:
    return section(t("At {platoon}", platoon=called(platoon)))


@passage.register
def _next_target(step: NextTarget) -> Passage:
    return Passage(working=(_at(step.platoon),))


@passage.register
def _again(step: FiredAgain) -> Passage:
    who = ids(step.teams) if step.teams else called(step.platoon)
    return Passage(working=(t("**Already fired** this turn: {who}", who=who),))


@passage.register
def _moved_unled(step: MovedUnled) -> Passage:
    line = t("{platoon} has no command team, so it cannot move.", platoon=called(step.platoon))
    return Passage(working=(join(" ", [Markup("⚠"), line]),))


@passage.register
def _ground_recorded(step: GroundRecorded) -> Passage:
    note = t(
        "{platoon} recorded no move or shot, so it is gone to ground. If not, add `gone_to_ground:False`",
        platoon=called(step.platoon),
    )
    return Passage(notes=(note,))


@passage.register
def _left_foxholes(step: LeftFoxholes) -> Passage:
    if step.teams:
        return Passage(
            notes=(
                t(
                    "{teams} left their foxholes. Umpire still has the platoon as dug in",
                    teams=ids(step.teams),
                ),
            )
        )
    return Passage(working=(t("{platoon} moved, and is no longer dug in", platoon=called(step.platoon)),))


def _failed(count: int) -> Words:
    return tn("{n} failed", "{n} failed", count)


def _save_dice(saves: Sequence[Save]) -> Markup:
    first = (Face(save.first_face or save.face, bool(save.first_face) or save.margin <= 0) for save in saves)
    again = (Face(save.face, save.margin <= 0, rerolled=True) for save in saves if save.first_face)
    return row([*first, *again], sort=False)


def _armour_line(saves: Sequence[Save]) -> Words:
    first = saves[0]
    assert first.armour is not None
    assert first.anti_tank is not None
    equal = sum(save.margin == 0 for save in saves)
    results: list[Words] = [_failed(sum(save.margin < 0 for save in saves))]
    return t(
        "**Armour {armour} v AT {anti_tank}** {teams}: {dice} → {results}",
        armour=first.armour,
        anti_tank=first.anti_tank,
        teams=ids({save.team for save in saves}),
        dice=_save_dice(saves),
        results=join(", ", [*results, tn("{n} equal", "{n} equal", equal)] if equal else results),
    )


def _save_line(saves: Sequence[Save]) -> Words:
    needed, teams = saves[0].needed, ids({save.team for save in saves})
    if needed is None or saves[0].denied:
        return t("**No save** {teams}", teams=teams)
    return t(
        "**Save {needed}+** {teams}: {dice} → {results}",
        needed=needed,
        teams=teams,
        dice=_save_dice(saves),
        results=_failed(sum(save.margin < 0 for save in saves)),
    )


def _firepower_lines(saves: Iterable[Save]) -> Iterator[Words]:
    alike: dict[tuple[int, Effect], list[Save]] = {}
    for save in saves:
        if save.tests_firepower and save.firepower:
            alike.setdefault((save.firepower, save.effect), []).append(save)
    for (needed, effect), tests in alike.items():
        yield t(
            "**Firepower {needed}** {teams}: {dice} → {effect}",
            needed=_plus(needed),
            teams=ids({save.team for save in tests}),
            dice=t("no roll")
            if tests[0].automatic
            else dice((save.firepower_face for save in tests), needed, sort=False),
            effect=_EFFECTS[effect],
        )


@passage.register
def _saves(step: SavesRolled) -> Passage:
    lines: list[Words] = []
    if step.turret_faces:
        rolled = dice(step.turret_faces, TURRET_ON, sort=False)
        lines.append(t("**Turret {needed}+** {dice}", needed=TURRET_ON, dice=rolled))
    alike: dict[object, list[Save]] = {}
    for save in step.saves:
        test = save.needed if save.armour is None else (save.armour, save.anti_tank)
        alike.setdefault(None if save.denied else test, []).append(save)
    lines += (
        _save_line(saves) if saves[0].armour is None or saves[0].denied else _armour_line(saves)
        for saves in alike.values()
    )
    if skirted := [save for save in step.saves if save.tests_schurzen]:
        lines.append(
            t(
                "**Schürzen {needed}+** {teams}: {dice} → {results}",
                needed=SCHURZEN_ON,
                teams=ids({save.team for save in skirted}),
                dice=dice((save.schurzen_face for save in skirted), SCHURZEN_ON, sort=False),
                results=_failed(sum(not save.is_stopped for save in skirted)),
            )
        )
    if flamed := {save.team for save in step.saves if save.flame and save.armour is not None}:
        lines.append(t("{teams}: no defensive fire this turn", teams=ids(flamed)))
    # Weapon by weapon, so that a firepower test is told beside the save that called for it.
    why = tuple(sentence for saves in alike.values() for sentence in why_saved(saves))
    return Passage(working=(*lines, *_firepower_lines(step.saves)), why=why)


@passage.register
def _passengers(step: PassengersSaved) -> Passage:
    line = t(
        "**Passengers {needed}+** {teams}: {dice} → {results}",
        needed=step.needed,
        teams=ids(step.faces),
        dice=dice(step.faces.values(), step.needed, sort=False),
        results=_failed(sum(face < step.needed for face in step.faces.values())),
    )
    why = t("Each passenger of a destroyed vehicle needed {needed}+ to get out.", needed=step.needed)
    return Passage(working=(line,), why=(why,))


@passage.register
def _counted(step: HitsCounted) -> Passage:
    """Where one hit pins, as in a bombardment, the verdict says all."""
    lines: list[Words] = []
    if step.armoured and step.hits >= step.needed:
        lines.append(t("**Not pinned** {platoon} is fully armoured", platoon=called(step.platoon)))
    elif not step.armoured and step.needed > 1:
        count = tn("{n} hit", "{n} hits", step.hits)
        lines.append(t("**Pinning** {hits}, {needed} needed", hits=count, needed=step.needed))
    matters = lines or not step.armoured
    return Passage(working=tuple(lines), why=(why_pinned(step, called(step.platoon)),) if matters else ())


def hits_on(platoon: Words, hits: int) -> Words:
    if not hits:
        return t("No hits on {platoon}", platoon=platoon)
    return tn("{n} hit on {platoon}", "{n} hits on {platoon}", hits, platoon=platoon)


def _fire_from(shooter: str) -> Words | None:
    return t("Fire from {platoon}", platoon=called(shooter)) if shooter else None


@passage.register
def _waiting(step: HitsWaiting) -> Passage:
    return Passage(bold(hits_on(called(step.platoon), step.hits)), subtitle=_fire_from(step.shooter))


@prompt.register
def _allocate(decision: AllocateShots) -> Prompt:
    return picking_prompt(decision.choices, decision.platoons)


def harm(destroyed: int, bailed: int) -> list[Words]:
    counts = (
        tn("{n} destroyed", "{n} destroyed", destroyed),
        tn("{n} bailed out", "{n} bailed out", bailed),
    )
    return [count for count in counts if count.count] or [t("no losses")]


def _toll(toll: Toll, hits: int) -> Words:
    platoon = called(toll.platoon)
    if not toll.left:
        return t("{platoon} is destroyed", platoon=platoon)
    if not (hits or toll.destroyed or toll.bailed):
        return hits_on(platoon, 0)
    parts = harm(len(toll.destroyed), len(toll.bailed))
    return join(": ", [platoon, join(", ", [*parts, t("pinned")] if toll.pinned else parts)])


@passage.register
def _ended(step: FireEnded) -> Passage:
    lines = tuple(
        t("**Lost** {teams}, {count} left", teams=ids(toll.destroyed), count=toll.left)
        for toll in step.tolls
        if toll.destroyed and toll.left
    )
    notes = tuple(
        t("Morale of {platoon} waits for the end of the Shooting Step", platoon=called(toll.platoon))
        for toll in step.tolls
        if toll.morale_waits
    )
    verdict: Words = join("; ", (_toll(toll, step.hits) for toll in step.tolls))
    subtitle = _fire_from(step.shooter)
    if step.bombardment:
        subtitle = t("Bombardment by {platoon}", platoon=called(step.shooter))
    if step.bombardment == "failed" and not any(toll.destroyed for toll in step.tolls):
        verdict = t("Failed to range in on {platoon}", platoon=called(step.tolls[0].platoon))
    told = any(toll.destroyed or toll.bailed or (toll.pinned and step.hits) for toll in step.tolls)
    return Passage(
        bold(verdict),
        lines,
        notes=notes,
        subtitle=subtitle,
        tone="success" if told else "failure",
        next_move=("bombard" if step.bombardment else "shoot", NEXT_UNIT),
    )
