"""Clauses that change an attack. No free text may stand in one."""

from collections.abc import Callable
from typing import Literal

from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.datasheets.changes import OF_MODELS, Change
from bot.rules.w40k.datasheets.effects import Beneficiary, Call, Fact
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.input.grammar import read_amount
from bot.rules.w40k.input.prose import subjects
from bot.rules.w40k.input.prose.scope import Attack, Draft, Party, Reading, Test, situation
from bot.rules.w40k.input.prose.table import Match, UnreadError, part, pattern, starts

_STATS = {
    "attacks": "A|Attacks",
    "strength": "S|Strength",
    "ap": "AP|Armou?r Penetration",
    "damage": "D|Damage",
    "ballistic_skill": "BS|Ballistic Skill",
    "weapon_skill": "WS|Weapon Skill",
    "toughness": "T|Toughness",
    "save": "Sv|Save",
}
_LOWER_IS_BETTER = {"ap", "ballistic_skill", "weapon_skill", "save"}
_MULTIPLES = {"double": 2, "triple": 3}
_ONE_DIE = {"hit": Key.REROLL_ONE_HIT, "wound": Key.REROLL_ONE_WOUND, "damage": Key.REROLL_ONE_DAMAGE}
_IGNORED = {
    "skill|BS|WS": Key.IGNORES_SKILL_MODIFIERS,
    "hit roll": Key.IGNORES_HIT_MODIFIERS,
    "wound roll": Key.IGNORES_WOUND_MODIFIERS,
}


def keyword(key: Key, value: int = 0) -> Change:
    return Change("keyword", keyword=Keyword(key=key, name=key.format(value), value=Amount(plus=value)))


def number(what: str, how: Literal["set", "times", "add"], value: int) -> Change:
    return Change(what, how, Amount(plus=value))


def _in_attack(reading: Reading) -> Reading:
    """A sentence with no attack of its own goes on with the one before."""
    scope, previous = reading.scope, reading.previous
    if scope.attack:
        return reading
    is_plain = scope.but(tests=(), lasts=None, until="") == reading.standing.but(
        tests=(), lasts=None, until=""
    )
    if previous and previous.attack and is_plain and scope.lasts in {None, previous.lasts}:
        return reading.but(scope=previous).given(*scope.tests)
    if scope.chosen_to and reading.subject:
        return reading.within(attack=Attack(reading.subject))
    raise UnreadError


def changed(reading: Reading, *changes: Change, attack: Attack | None = None) -> Reading:
    if not attack:
        reading = _in_attack(reading)
    attack = attack or reading.scope.attack
    if not attack or attack.is_one != (changes == (keyword(Key.NO_DAMAGE_ONCE),)):
        raise UnreadError
    return reading.but(drafts=(*reading.drafts, Draft(changes, attack, reading.scope)))


def _of_models(meant: Party, reading: Reading) -> Attack:
    return _joined(Attack(meant, defending=True), reading)


def _joined(attack: Attack, reading: Reading) -> Attack:
    """A clause with a subject of its own, after `each time` has spoken of an attack."""
    frame = reading.scope.attack
    if not frame:
        return attack
    if frame.defending == attack.defending and frame.party == attack.party and not reading.said:
        return frame.but(tests=(*frame.tests, *attack.tests))
    if not reading.said or reading.has_if:
        raise UnreadError
    return attack


def _of_weapons(words: str, reading: Reading) -> tuple[Attack, Reading]:
    if pattern("(?:that|the) attack|those attacks").fullmatch(words) or (
        pattern("that weapon").fullmatch(words) and reading.scope.attack
    ):
        reading = _in_attack(reading)
        attack = reading.scope.attack
    elif pattern("<those_weapons>").fullmatch(words):
        attack = reading.weapons
    elif found := pattern("<whose=whose> <arms=arms>(?: it is equipped with)?").fullmatch(words):
        meant = subjects.owner(found["whose"], reading)
        attack = _joined(Attack(meant, tests=subjects.arms(found["arms"])), reading)
    elif found := pattern(
        "(?:all |the )?<arms=arms> (?:(?:equipped by|made by|in) <who=who>|it is equipped with)"
    ).fullmatch(words):
        meant = subjects.party(found["who"] or "it", reading)
        attack = _joined(Attack(meant, tests=subjects.arms(found["arms"])), reading)
    else:
        attack = None
    if not attack:
        raise UnreadError
    return attack, reading.but(weapons=attack, subject=reading.subject or attack.party)


def _stats(words: str) -> list[str]:
    named = pattern(r"\b<stat>\b").findall(words)
    return [stat for each in named for stat, names in _STATS.items() if pattern(names).fullmatch(each)]


def _added(what: str, by: int, attack: Attack) -> Change:
    if what == "damage" and by < 0 and attack.defending:
        return keyword(Key.LESS_DAMAGE, -by)
    if what in {"damage", "attacks"} and by < 0:  # The sequence cannot subtract from a rolled value.
        raise UnreadError
    return number(what, "add", by)


def _modifiers(found: Match, by: int) -> list[Change]:
    return [number(f"{roll.lower()}_mod", "add", by) for roll in (found["roll"], found["other"]) if roll]


def _modifier(found: Match, reading: Reading) -> Reading:
    return changed(
        reading,
        *_modifiers(found, int(found["by"]) * (-1 if part(found, "verb").lower() == "subtract" else 1)),
    )


def _rerolls(found: Match) -> list[Change]:
    return [_rerolled(words.lower()) for words in pattern("<reroll>").findall(found["rolls"])]


def _rerolled(words: str) -> Change:
    roll = next(roll for roll in _ONE_DIE if roll in words)
    of_ones = words.endswith(" 1")
    if words.startswith(("a ", "one ")) and not of_ones:
        return keyword(_ONE_DIE[roll])
    if words.startswith("one "):
        raise UnreadError
    if roll == "damage":
        return keyword(Key.REROLL_DAMAGE_ONES if of_ones else Key.REROLL_DAMAGE)
    return Change(f"reroll_{roll}s", reroll="ones" if of_ones else "failed")


def _reroll(found: Match, reading: Reading) -> Reading:
    is_choice = pattern(" or you can re-?roll one").match(reading.text, found.end())
    if is_choice or reading.text.endswith(" or ", 0, found.start()):
        if reading.scope.call and not reading.scope.call.is_option:
            raise UnreadError
        reading = reading.within(call=Call(words=found[0], is_option=True))
    return changed(reading, *_rerolls(found))


def _characteristic(found: Match, reading: Reading) -> Reading:
    stats, verb, by = _stats(found["stats"]), found["verb"].lower(), int(part(found, "by") or 0)
    if all(stat in OF_MODELS for stat in stats) and not part(found, "weapons"):
        who = part(found, "who")
        attack = _of_models(
            subjects.party(who, reading) if who else subjects.owner(found["whose"], reading), reading
        )
    elif any(stat in OF_MODELS for stat in stats) or part(found, "whose"):
        raise UnreadError
    else:
        attack, reading = _of_weapons(part(found, "weapons") or f"weapons in {found['who']}", reading)
    is_in_figures = verb in {"add", "subtract", "increase"} or (verb == "reduce" and stats != ["ap"])
    if is_in_figures and _LOWER_IS_BETTER.intersection(stats):
        raise UnreadError
    if verb == "halve":
        if stats != ["damage"] or not attack.defending:
            raise UnreadError
        changes = [keyword(Key.HALF_DAMAGE)]
    elif verb == "change" or verb in _MULTIPLES:
        changes = [
            number(stat, "times" if verb in _MULTIPLES else "set", _MULTIPLES.get(verb, by)) for stat in stats
        ]
    else:
        changes = [
            _added(stat, by if verb in {"add", "improve", "increase"} else -by, attack) for stat in stats
        ]
    return changed(reading, *changes, attack=attack)


def _critical(found: Match, reading: Reading) -> Reading:
    key = Key.CRITICAL_HITS if found["roll"].lower() == "hit" else Key.CRITICAL_WOUNDS
    if_successful = "successful" in found[0].lower()
    if not (if_successful or found["on"]):
        raise UnreadError
    on = int(found["on"] or 2)
    critical = Keyword(key=key, name=key.format(on), value=Amount(plus=on), if_successful=if_successful)
    return changed(reading, Change("keyword", keyword=critical))


def _overwatch(found: Match, reading: Reading) -> Reading:
    if not reading.scope.attack or situation(Key.OVERWATCH) not in reading.scope.attack.tests:
        raise UnreadError
    return changed(reading, keyword(Key.OVERWATCH_HITS, int(found["on"])))


def _ignored(words: str) -> list[Change]:
    return [keyword(key) for sign, key in _IGNORED.items() if pattern(sign).search(words)]


def _no_cover(found: Match, reading: Reading) -> Reading:
    enemy = subjects.party(found["who"], reading)
    if enemy.kind is not Beneficiary.ENEMIES:
        raise UnreadError
    return changed(
        reading, keyword(Key.IGNORES_COVER), attack=Attack(Party(Beneficiary.FRIENDS), target=enemy)
    )


def _attacks_on(found: Match, reading: Reading) -> Reading:
    attack = Attack(
        subjects.party(found["who"], reading), defending=True, tests=subjects.of_kind(part(found, "kind"))
    )
    if found["stronger"]:
        attack = attack.but(tests=(*attack.tests, Test(Fact.STRONGER, number=1)))
    return _gains(attack, reading, of_models=False)


def _weapons(found: Match, reading: Reading) -> Reading:
    attack, reading = _of_weapons(found["weapons"], reading)
    if part(found, "target"):
        attack = attack.but(target=subjects.target(found["target"], reading))
    return _gains(attack, reading, of_models=False)


def _models(found: Match, reading: Reading) -> Reading:
    meant = subjects.party(found["who"], reading)
    if pattern("ha(?:s|ve) [+-]1 to (?:hit|wound)|can ").match(reading.text, reading.at):
        return _gains(_joined(Attack(meant), reading), reading, of_models=False)
    return _gains(_of_models(meant, reading), reading.but(subject=meant), of_models=True)


def _leaders(found: Match, reading: Reading) -> Reading:
    led = (test.but(fact=Fact.LED) for test in subjects.keyword_test(part(found, "keywords"), "holder"))
    leaders = Party(Beneficiary.LEADERS, tuple(led) or (Test(Fact.LEADING),))
    return _gains(_of_models(leaders, reading), reading, of_models=True)


def _gains(attack: Attack, reading: Reading, *, of_models: bool) -> Reading:
    """The list of what a subject has, or can do."""
    joint = pattern("(?:: ■ )?(?:<has>:? (?:■ )?|(?=can[ :]))")
    more = pattern(r"(?:,? and|,|\.? ■(?: and:?)?) (?:<has> )?")
    before = reading
    while (joined := joint.match(reading.text, reading.at)) and (
        gained := _gain(attack, reading.but(at=joined.end()), of_models=of_models)
    ):
        reading, joint = gained, more
        if against := pattern(" against <kinds=harms>").match(reading.text, reading.at):
            reading = _against(against["kinds"], reading.but(at=against.end()), len(before.drafts))
            before = reading.but(at=before.at)
    if joint is not more:
        raise UnreadError
    return reading


def _against(kinds: str, reading: Reading, first: int) -> Reading:
    if kinds.lower() == "that attack" and reading.scope.attack:
        return reading
    words = [kind.lower() for kind in pattern("mortal|melee|ranged|psychic").findall(kinds)]
    tests = tuple(Test(Fact.MORTAL) if kind == "mortal" else subjects.of_kind(kind)[0] for kind in words)
    if not tests or len(reading.drafts) != first + 1:
        raise UnreadError
    limits = tests if len(tests) == 1 else (Test(Fact.EITHER, either=tests),)
    return reading.but(drafts=(*reading.drafts[:-1], reading.drafts[-1].but(limits=limits)))


def _gain(attack: Attack, reading: Reading, *, of_models: bool) -> Reading | None:
    key, found = next(starts("gains", reading.text, reading.at), ("", None))
    if not found:
        return None
    is_bare = key.startswith("reroll") and not pattern("can|re-?roll").match(found[0])
    if is_bare and not pattern("re-?roll: ■").search(reading.text, reading.sentence, reading.at):
        return None
    reading = reading.but(at=found.end())
    if key == "idle":
        return reading
    if key == "abilities" and not of_models:
        for tag in pattern("<tag>").findall(found["tags"]):
            reading = granted(tag, attack, reading)
        return reading
    changes = _gained(key, found, attack)
    protects = key in {"stealth", "cover"} or any(change.what in OF_MODELS for change in changes)
    if protects != of_models:
        raise UnreadError
    return changed(reading, *changes, attack=attack)


def granted(tag: str, attack: Attack, reading: Reading) -> Reading:
    """A weapon ability, which keywords after a colon limit to some targets (W40-E01, W40-E02)."""
    name, _, limit = tag.strip("[]").partition(":")
    abilities = subjects.weapon_abilities(name)
    targets = pattern("(?: ?(?P<non>non-)?<keywords=keywords>)?").fullmatch(limit)
    if not abilities or not targets:
        raise UnreadError
    tests = subjects.keyword_test(part(targets, "keywords"), "target", negated=bool(targets["non"]))
    changes = (Change("keyword", keyword=ability) for ability in abilities)
    return changed(reading, *changes, attack=attack.but(tests=(*attack.tests, *tests)))


def _gained(key: str, found: Match, attack: Attack) -> list[Change]:
    match key:
        case "roll_bonus":
            return _modifiers(found, int(found["by"]))
        case "bonus":
            return [_added(stat, int(found["by"]), attack) for stat in _stats(found["stats"])]
        case "value" if "ap" not in _stats(found["stats"]):
            return [Change(stat, "set", read_amount(found["to"].lower())) for stat in _stats(found["stats"])]
        case "piercing":
            return [number("ap", "set", int(found["by"]))]
        case "invulnerable" | "feel_no_pain":
            return [number("invuln" if key == "invulnerable" else "fnp", "set", int(found["on"]))]
        case "stealth" | "cover":
            return [keyword(Key[key.upper()])]
        case "reroll":
            return _rerolls(found)
        case "reroll_attacks":
            return [keyword(Key.REROLL_ATTACKS)]
        case "ignore":
            return _ignored(found["list"])
    raise UnreadError


CHANGES: dict[str, Callable[[Match, Reading], Reading]] = {
    "modifier": _modifier,
    "reroll": _reroll,
    "reroll_attacks": lambda _, reading: changed(reading, keyword(Key.REROLL_ATTACKS)),
    "characteristic": _characteristic,
    "half_range": lambda _, reading: changed(reading, keyword(Key.HALF_RANGE)),
    "no_damage": lambda _, reading: changed(reading, keyword(Key.NO_DAMAGE_ONCE)),
    "critical": _critical,
    "overwatch": _overwatch,
    "ignore": lambda found, reading: changed(reading, *_ignored(found["list"])),
    "no_cover": _no_cover,
    "ignores_cover": lambda _, reading: changed(reading, keyword(Key.IGNORES_COVER)),
    "attacks_on": _attacks_on,
    "weapons": _weapons,
    "leaders": _leaders,
    "models": _models,
}
