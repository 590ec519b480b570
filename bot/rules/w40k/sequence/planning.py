"""Applies the rules of the attack sequence in order, to say what each roll needs."""

from typing import TypeVar

from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import Circumstances, Target, Weapon
from bot.rules.w40k.editions import Edition
from bot.rules.w40k.sequence.attack_count import attack_count, check_blast
from bot.rules.w40k.sequence.citations import cite_stage
from bot.rules.w40k.sequence.damage import damage_roll
from bot.rules.w40k.sequence.hit_roll import hit_roll
from bot.rules.w40k.sequence.modifiers import AttackFacts, Keywords
from bot.rules.w40k.sequence.plan import Plan, Stage, Unapplied
from bot.rules.w40k.sequence.saving_throw import saving_throw
from bot.rules.w40k.sequence.wound_roll import wound_roll

S = TypeVar("S", bound=Stage)


def plan_attack(weapon: Weapon, target: Target, circumstances: Circumstances, edition: Edition) -> Plan:
    keywords = Keywords(weapon.abilities + circumstances.situation, edition)
    indirect = keywords.find(Key.INDIRECT_FIRE, Key.UNSEEN)
    attack = AttackFacts(weapon, target, circumstances, edition, keywords, indirect)
    if keywords.find(Key.PSYCHIC):  # W40-E30, W40-E18
        target = target.but(fnp=min(target.fnp, target.fnp_against_psychic))
    unknown = [Unapplied(name=name, reason="unknown") for name in weapon.unknown_abilities]

    def explained(stage: S) -> S:
        """With what its rule has just applied, and its citations."""
        effects, rules = tuple(keywords.effects), cite_stage(stage, keywords, target)
        keywords.effects, keywords.applied = [], []
        return stage.but(effects=effects, rules=rules)

    check_blast(weapon, circumstances, edition)
    return Plan(
        edition=edition.number,
        target=target,
        count=explained(attack_count(attack)),
        hit=explained(hit_roll(attack)),
        wound=(wound := explained(wound_roll(attack))),
        save=explained(saving_throw(attack)),
        critical_save=explained(saving_throw(attack, critical=True)) if wound.piercing else None,
        harm=explained(damage_roll(attack, devastating=wound.devastating)),
        unapplied=(*unknown, *keywords.unapplied()),
    )
