"""An attack between units with everything declared and nothing rolled, and what its rolls will need."""

from bot.rules.core import cited
from bot.rules.records import Value
from bot.rules.w40k.abilities.toggles import Switches
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.datasheets.profiles import Circumstances, Target, Weapon
from bot.rules.w40k.datasheets.units import Model, Unit
from bot.rules.w40k.editions import EDITIONS, Edition, Hazard, Toughness
from bot.rules.w40k.sequence.allocation import toughness_of, toughnesses
from bot.rules.w40k.sequence.attack_count import check_blast
from bot.rules.w40k.sequence.plan import Plan
from bot.rules.w40k.sequence.planning import plan_attack


class WeaponGroup(Value):
    """Attacks that match in every way, and so are rolled together (W40-21, W40-22)."""

    title: str
    weapon: Weapon
    """With all changes applied. Anti is there only if the target has the keyword, or is a typed one."""
    circumstances: Circumstances


class DeclaredTarget(Value):
    """One target, and the weapon groups that attack it."""

    target: Unit
    """As it stands, to take the losses."""
    changed: Unit
    """The same models in the same order, with this attack's changes to their characteristics."""
    salvos: tuple[WeaponGroup, ...]
    unremarked: tuple[str, ...] = ()
    """What abilities gave or asked about. Nobody typed it, so it is no news if the rolls do not use it."""


class TargetFacts(Value):
    """What a player has ticked about one target. With split fire, each has its own."""

    name: str
    situation: tuple[Keyword, ...] = ()
    in_half_range: tuple[str, ...] = ()
    """The titles of the weapons."""
    toughness: int | None = None


class Picked(Value):
    """What a player has ticked for an attack, in place of typing it."""

    weapons: tuple[str, ...] = ()
    """Their titles. With none, the weapons are those typed, or else the usual ones."""
    circumstances: Circumstances = Circumstances()
    targets: tuple[TargetFacts, ...] = ()
    switches: Switches = Switches()

    def about(self, target: Unit) -> TargetFacts:
        return next(
            (each for each in self.targets if each.name == target.name), TargetFacts(name=target.name)
        )


class Declaration(Value):
    edition: int
    attacker: Unit
    """With what it has declared remembered, and its One Shot weapons spent."""
    barrages: tuple[DeclaredTarget, ...]
    applied: tuple[str, ...] = ()
    """Names of the effects applied, and any changes typed for this attack."""
    not_applied: tuple[str, ...] = ()
    """Both sides' abilities that may bear on it and were left out."""

    @property
    def units(self) -> tuple[Unit, ...]:
        return self.attacker, *(each.target for each in self.barrages)


def check_targets(declaration: Declaration) -> None:
    """Refuses now what would otherwise be refused with other weapons' dice already rolled."""
    for declared in declaration.barrages:
        for group in declared.salvos:
            check_blast(group.weapon, group.circumstances, EDITIONS[declaration.edition])


def defence_of(model: Model) -> tuple[int, ...]:
    """What makes an attack's plan differ from one model of a unit to the next."""
    return model.save, model.invuln, model.less_damage, model.halves_damage, model.fnp_against_psychic


def _as_target(model: Model, models: int, name: str | None = None) -> Target:
    return model.as_target(models, name).but(
        fnp_against_psychic=model.fnp_against_psychic,
        less_damage=model.less_damage,
        halves_damage=model.halves_damage,
    )


def plan_group(declared: DeclaredTarget, group: WeaponGroup, model: Model, edition: Edition) -> Plan:
    """The weapon group against one model. The unit's size and Toughness are those at the declaration."""
    standing = declared.changed.models
    target = _as_target(model, len(declared.target.alive)).but(toughness=toughness_of(standing, edition))
    plan = plan_attack(group.weapon, target, group.circumstances, edition)
    # Some abilities have had their say in the choice of weapons.
    applied_here = {Key.ONE_SHOT.value, Key.PISTOL.value, Key.EXTRA_ATTACKS.value}
    if edition.shields_characters:
        applied_here.add(Key.PRECISION.value)
    if edition.hazard is not Hazard.PLAYERS:
        applied_here.add(Key.HAZARDOUS.value)
    mixed = len({each.toughness for each in standing if each.is_alive}) > 1
    settled = edition.toughness is Toughness.BODYGUARDS and any(each.leader for each in standing)
    return plan.but(
        unapplied=tuple(
            idle
            for idle in plan.unapplied
            if idle.name.partition(":")[0] not in applied_here
            and not (idle.reason == "no effect" and idle.name in declared.unremarked)
        ),
        wound=plan.wound.but(
            mixed_toughness=len(toughnesses(standing, edition)) > 1 and not settled,
            assumes_keyword=plan.wound.assumes_keyword and not declared.target.keywords,
            rules=(*plan.wound.rules, *cited({"W40-MIXED-TOUGHNESS": mixed})),
        ),
    )


def exact_plans(declared: DeclaredTarget, edition: int) -> list[Plan] | None:
    """One for each weapon group; None if it matters which model a wound falls on, or which kind of wound.

    None too if an ability works only once.
    """
    alive = declared.changed.alive
    kinds = {(model.wounds, model.character, model.leader) for model in alive}
    if len(kinds) != 1 or sum(model.lost > 0 for model in alive) > 1:
        return None
    return shared_plans(declared, edition) if len({model.toughness for model in alive}) == 1 else None


def shared_plans(declared: DeclaredTarget, edition: int) -> list[Plan] | None:
    """The same, for models that need only have the same defences. The plans' Wounds are of one of them."""
    alive, rules = declared.changed.alive, EDITIONS[edition]
    if len({(defence_of(model), model.fnp) for model in alive}) != 1 or not declared.salvos:
        return None
    target = _as_target(max(alive, key=lambda model: model.lost), len(alive), declared.target.name)
    target = target.but(toughness=toughness_of(alive, rules))
    plans = [plan_attack(group.weapon, target, group.circumstances, rules) for group in declared.salvos]
    if any(plan.single_uses for plan in plans):
        return None
    resists_mortals = any(model.fnp_against_mortals < model.fnp for model in alive)
    return None if resists_mortals and any(plan.wound.devastating for plan in plans) else plans
