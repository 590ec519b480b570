"""What an attack needs to hit."""

from bot.rules.w40k.datasheets.amounts import ZERO
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.datasheets.profiles import Reroll
from bot.rules.w40k.editions import Cover
from bot.rules.w40k.sequence.cover import benefit_of_cover, unless_ignored, unless_melee
from bot.rules.w40k.sequence.modifiers import AttackFacts, may_reroll_one, modified_roll
from bot.rules.w40k.sequence.plan import HitRoll, Roll


def hit_roll(attack: AttackFacts) -> HitRoll:
    """Torrent hits without a roll, Overwatch only on a 6, and any other attack on its modified skill."""
    keywords, skill = attack.keywords, attack.weapon.skill
    typed, reroll = attack.circumstances.hit_mod, attack.circumstances.reroll_hits
    keywords.use_all(Key.HUNTER)
    if keywords.use(Key.TORRENT) or skill is None:
        keywords.ignore("hit_mod", typed, because_of=Key.TORRENT)
        keywords.ignore("reroll_hits", reroll, because_of=Key.TORRENT)
        return HitRoll(need=1, automatic=True)
    if forbidding := _forbids_rerolls(attack):
        keywords.ignore("reroll_hits", reroll, because_of=forbidding)
        reroll = None
    if keywords.use(Key.OVERWATCH):
        roll = _overwatch(attack, reroll)
    else:
        roll = _roll_against_skill(attack, skill, reroll)
    if not forbidding:
        roll = roll.but(reroll_one=may_reroll_one(attack, Key.REROLL_ONE_HIT, roll))
    lethal, sustained = _lethal_hits(attack), keywords.use(Key.SUSTAINED_HITS)
    return HitRoll(**vars(roll), lethal=lethal, sustained=sustained.value if sustained else ZERO)


def _forbids_rerolls(attack: AttackFacts) -> Key | None:
    """In 11th, Overwatch (W40-E05) and Indirect Fire at an unseen target."""
    if attack.indirect and attack.edition.indirect_fire_needs_six:
        return Key.INDIRECT_FIRE
    return (
        Key.OVERWATCH
        if attack.keywords.find(Key.OVERWATCH) and not attack.edition.rerolls_overwatch
        else None
    )


def _overwatch(attack: AttackFacts, reroll: Reroll | None) -> Roll:
    attack.keywords.ignore("hit_mod", attack.circumstances.hit_mod, because_of=Key.OVERWATCH)
    better = attack.keywords.use(Key.OVERWATCH_HITS)
    return modified_roll(attack, better.value.plus if better else 6, net=0, critical=6, reroll=reroll)


def _lethal_hits(attack: AttackFacts) -> bool:
    """In 11th the attacker may decline them (W40-E09)."""
    keywords = attack.keywords
    if keywords.find(Key.LETHAL_HITS) and keywords.use(Key.NO_LETHAL_HITS):
        return False
    return bool(keywords.use(Key.LETHAL_HITS))


def _roll_against_skill(attack: AttackFacts, skill: int, reroll: Reroll | None) -> Roll:
    """Changes to the skill and modifiers to the roll are added up apart (W40-E15)."""
    keywords, given = attack.keywords, attack.circumstances
    skill, typed = _modified_skill(attack, skill), given.hit_mod
    bonus = None if attack.edition.weapon_types else keywords.find(Key.HEAVY, Key.STATIONARY)
    penalties = [*_movement_penalties(attack), *_visibility_penalties(attack), _engagement_penalty(attack)]
    helpful = max(typed, given.hit_bonus, 0)
    if (typed < helpful or any(penalties)) and (ignoring := _ignores(attack, Key.IGNORES_HIT_MODIFIERS)):
        keywords.ignore("hit_mod", typed - helpful, because_of=ignoring.key)
        typed, penalties = helpful, []
    critical = keywords.use(Key.CRITICAL_HITS)
    net = keywords.net_modifier(typed, [(bonus, +1), *((penalty, -1) for penalty in penalties)])
    lowest, critical_on = _lowest_hit(attack), critical.value.plus if critical else 6
    if critical and critical.if_successful:
        critical_on = max(critical_on, modified_roll(attack, skill, net, 6, None, lowest).need)
    return modified_roll(attack, skill, net, critical_on, reroll, lowest)


def _modified_skill(attack: AttackFacts, skill: int) -> int:
    """In 11th, cover makes it 1 worse (W40-E14) and Plunging Fire 1 better (W40-E11), within 2+ to 6+."""
    keywords, modifiers = attack.keywords, attack.weapon.skill_modifiers
    cover = benefit_of_cover(attack) if attack.edition.cover is Cover.SKILL else None
    if (cover or any(by < 0 for by in modifiers)) and _ignores(attack, Key.IGNORES_SKILL_MODIFIERS):
        cover, modifiers = None, tuple(by for by in modifiers if by > 0)
    skill = (attack.weapon.unmodified_skill or skill) - sum(modifiers)
    plunging = unless_melee(keywords, keywords.find(Key.PLUNGING_FIRE))
    if plunging and skill + bool(cover) > 2:
        keywords.apply(plunging, +1)
        skill -= 1
    if cover and skill < 6:
        keywords.apply(cover, -1)
        skill += 1
    return max(2, min(skill, 6))


def _ignores(attack: AttackFacts, key: Key) -> Keyword | None:
    """The ability that ignores such penalties. In 11th, every Psychic attack does."""
    psychic = attack.keywords.use(Key.PSYCHIC) if attack.edition.psychic_ignores_modifiers else None
    return psychic or attack.keywords.use(key)


def _engagement_penalty(attack: AttackFacts) -> Keyword | None:
    """Shots at an engaged target, but for Close-Quarters ones from a unit engaged with it (W40-E12)."""
    keywords = attack.keywords
    if close := unless_melee(keywords, keywords.find(Key.ENGAGED_WITH_TARGET)):
        keywords.holds(Key.TARGET_ENGAGED, Key.ENGAGED_WITH_TARGET)
        return None if keywords.use(Key.PISTOL) else close
    return unless_melee(keywords, keywords.find(Key.TARGET_ENGAGED))


def _movement_penalties(attack: AttackFacts) -> list[Keyword | None]:
    """Before 10th: a Heavy weapon that moved (in 9th, only infantry's), and an Assault one that advanced."""
    keywords = attack.keywords
    if not attack.edition.weapon_types:
        return []
    heavy = None if keywords.find(Key.STATIONARY) else keywords.find(Key.HEAVY, Key.MOVED, Key.ADVANCED)
    if heavy and attack.edition.only_infantry_mind_heavy and keywords.use(Key.NOT_INFANTRY):
        heavy = None
    return [heavy, keywords.find(Key.ASSAULT, Key.ADVANCED)]


def _visibility_penalties(attack: AttackFacts) -> list[Keyword | None]:
    keywords, edition = attack.keywords, attack.edition
    return [
        None if edition.stealth_is_cover else unless_melee(keywords, keywords.find(Key.STEALTH)),
        None if edition.indirect_fire_needs_six else attack.indirect,
        unless_ignored(keywords, unless_melee(keywords, keywords.find(Key.DENSE_COVER))),
    ]


def _lowest_hit(attack: AttackFacts) -> int:
    """The face below which a shot misses, whatever its modifiers."""
    if not attack.indirect:
        return 2
    if not attack.edition.indirect_fire_needs_six:
        return 4
    attack.keywords.apply(attack.indirect)
    return 4 if attack.keywords.use(Key.SPOTTER, Key.STATIONARY) else 6
