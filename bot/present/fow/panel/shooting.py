"""A platoon or a train shoots."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from bot.errors import Refusal
from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import COVER, Now
from bot.present.fow.panel.card_facts import near_bands, pick_card_facts
from bot.present.fow.panel.facts import pick_facts, pick_shells, pick_smoke, pick_stabiliser
from bot.present.fow.panel.rehearsal import with_scores
from bot.present.fow.panel.weapons import pick_train_weapons, pick_weapons, ready_guns
from bot.present.panel.moves import Move, Work
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.rules.fow.battle import Deed
from bot.rules.fow.forces import Platoon, TeamType, Trait, Weapon
from bot.rules.fow.input.measures import LONG_RANGE
from bot.rules.fow.input.volley.clauses import is_mg
from bot.rules.fow.lookup import find_platoons
from bot.rules.fow.shooting.action import Shoot
from bot.rules.fow.shooting.deeds import bar_to_shooting, in_this_turn
from bot.rules.fow.shooting.hits import distinct_models
from bot.rules.fow.shooting.odds import VolleyOdds
from bot.rules.fow.shooting.options import VolleyOptions
from bot.rules.fow.special_rules import Note
from bot.rules.fow.team_names import type_name
from bot.rules.fow.train.fire import TrainShoots
from bot.text import Words, join, t

WHAT_FIRES = Field(t("What fires"), hint=t("Such as: 4 fire · B1 B3 · 8 shots AT2 FP6"), required=False)
_NO_MODEL = "-"


def shooting_moves(now: Now) -> Iterator[Move]:
    def has_fired(platoon: Platoon) -> bool:
        """A train may share its guns out among several targets (FOW-T55)."""
        if platoon.laid_charges and all(team.id in platoon.laid_charges for team in platoon.standing):
            return True
        has_more = platoon.train and not all(is_mg(gun.weapon) for gun in ready_guns(now, platoon))
        has_shot = now.state.has(platoon.letter, Deed.FIRED, Deed.BOMBARDED)
        return (has_shot and not has_more) or bar_to_shooting(now.state, platoon) is not None

    able = [each for each in asking.in_play(now, asking.own(now)) if _can_shoot(now, each)]
    titles = t("Shoot"), t("Shoot with any platoon")
    return asking.phase_moves(now, "shooting", "shoot", titles, _shoot, able, has_fired)


def _can_shoot(now: Now, platoon: Platoon) -> bool:
    """A team with no weapon listed is asked for one."""
    unlisted = not platoon.train and any(
        team.is_working and not team.weapons and team.type is not TeamType.TRANSPORT
        for team in platoon.standing
    )
    return bool((unlisted or ready_guns(now, platoon)) and asking.enemies(now, platoon))


async def _shoot(now: Now, able: Sequence[Platoon], picks: Picks) -> Work:
    shooter = asking.pick_platoon(now, picks, "unit", t("Who fires?"), able)
    target = asking.pick_platoon(now, picks, "target", t("At whom?"), asking.enemies(now, shooter))
    pair = f"{shooter.letter} {target.letter}"
    options = (pick_train_weapons if shooter.train else pick_weapons)(now, picks, shooter)
    weapons, by_cards = [gun.weapon for gun in ready_guns(now, shooter)], shooter.rules.has_cards
    options["range"] = pick_range(picks, pair, weapons, near_bands(now, weapons, target) if by_cards else ())
    if by_cards and now.state.has(shooter.letter, Deed.MOVED):
        options["moved"] = True
    elif not (by_cards or shooter.train) and now.state.has(shooter.letter, Deed.MOVED, Deed.TRIED_TO_DIG_IN):
        options["moved"] = True
        picks.preview(lambda: [t("It counts as moving this turn.")])
    elif not shooter.train:
        options |= pick_moved(picks, shooter.letter)
    options |= asking.pick_cover(now, picks, target)
    if any(team.armour or Trait.GUN_SHIELD in team.traits for team in target.standing):
        options |= pick_facing(picks, pair)
    options["facts"] = pick_smoke(now, picks, pair) + pick_shells(picks, pair, weapons, Note.SMOKE)
    if options.get("moved") and shooter.rules.has_arsenal:
        options["facts"] += pick_stabiliser(picks, shooter.letter, weapons)
    more = asking.wants_more(picks, pair)
    if by_cards:
        options["facts"] += pick_card_facts(now, picks, pair, target, moved=options["moved"], more=more)
    if more:
        options |= _rarer_facts(now, picks, pair, target)
        by_team = dict.fromkeys(("far", "side_armour", "through_smoke"), shooter.standing)
        if by_cards and options["moved"]:
            by_team["out_of_command"] = shooter.standing
        options["facts"] += pick_facts(now, picks, pair, by_team | dict.fromkeys(COVER, target.standing))
    options |= {"platoon": shooter.letter, "target": target.letter}
    action = (TrainShoots if shooter.train else Shoot).model_validate(options)
    with suppress(Refusal):  # The preview gives the cause.
        picks.odds = _odds(now, action)
    return with_scores(now, picks, action)


def _odds(now: Now, shot: Shoot | TrainShoots) -> VolleyOdds:
    options = {name: value for name, value in shot if name in VolleyOptions.model_fields}
    platoons = find_platoons(now.state, now.context, [shot.platoon], [shot.target])
    odds = VolleyOdds(platoons=tuple(platoons), side=getattr(shot, "side", None) or "", **options)
    return in_this_turn(odds, now.state, *platoons[:2])


def pick_moved(picks: Picks, key: str) -> dict[str, bool]:
    return picks.toggles(f"moved {key}", t("We moved"), {"moved": t("We moved")})


def pick_facing(picks: Picks, key: str) -> dict[str, bool]:
    return picks.toggles(f"facing {key}", t("Side armour"), {"side_armour": t("Side armour")})


def pick_range(picks: Picks, key: str, weapons: Iterable[Weapon], near: Iterable[int] = ()) -> str:
    """One band for each distance at which a score changes or a weapon drops out. It gives the band's end."""
    ranges = {weapon.range for weapon in weapons} or {None}
    ends = sorted({each for each in ranges if each})
    if None in ranges or ends[-1] > LONG_RANGE:
        ends = sorted({*ends, LONG_RANGE})
    ends = sorted({*ends, *(each for each in near if 0 < each < ends[-1])})
    bands: dict[str, Words] = {f'{ends[0]}"': t('up to {n}"', n=ends[0])}
    bands |= {f'{high}"': t('over {low}", up to {high}"', low=low, high=high) for low, high in pairwise(ends)}
    if None in ranges:
        bands[f'{ends[-1] + 1}"'] = t('over {n}"', n=ends[-1])
    if len(bands) > 2 or (len(bands) == 2 and ends[0] not in {*ranges, LONG_RANGE}):
        usual = max(end for end in ends if end <= LONG_RANGE)
        return picks.choice(f"range {key}", t("Range"), bands, f'{usual}"')
    band, *further = bands
    # A button takes one tap, and a menu two.
    if further and picks.toggles(f"far {key}", t("Range"), {"far": t('Over {n}"', n=ends[0])})["far"]:
        (band,) = further
    picks.preview(lambda: [join(": ", [t("Range"), bands[band]])])
    return band


def _rarer_facts(now: Now, picks: Picks, pair: str, target: Platoon) -> dict[str, Any]:
    facts = {"at_the_double": t("Target at the double")}
    if any(team.armour for team in target.standing):
        facts["turret_differs"] = t("Turret faces otherwise")
    options: dict[str, Any] = {}
    if not target.rules.has_cards:
        options |= picks.toggles(f"rarer {pair}", t("Target"), facts)
    (options["fire"],) = picks.form("fire", t("Say what fires"), WHAT_FIRES)
    reach = asking.pick_some(now, picks, "reach", t("Teams that can be hit"), target.standing)
    if len(reach) < len(target.standing):
        options["reach"] = " ".join(reach)
    models = distinct_models([team for team in target.standing if team.id in reach])
    if models and not target.rules.shooter_allocates:
        names = {tank.id: join(" ", [tank.id, tank.model or type_name(tank)]) for tank in models}
        model = picks.choice(f"gun tank {pair}", t("Gun Tank"), {_NO_MODEL: t("none"), **names}, _NO_MODEL)
        options["gun_tank"] = "" if model == _NO_MODEL else model
    return options | {"modifier": asking.pick_modifier(picks, pair, t("Added to the score to hit"))}
