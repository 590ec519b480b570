"""Clauses that say when, for whom and at what cost the changes after them hold."""

from collections.abc import Callable

from bot.rules.w40k.datasheets.effects import Beneficiary, Call, Fact, Lasts, Selection
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.input.prose import subjects
from bot.rules.w40k.input.prose.changes import changed, keyword
from bot.rules.w40k.input.prose.scope import (
    DIE,
    LEADERSHIP,
    MELEE,
    Attack,
    Party,
    Reading,
    Test,
    situation,
    told,
)
from bot.rules.w40k.input.prose.table import Match, UnreadError, part, pattern, starts, wholes

_PERIODS: dict[str, Lasts] = {"battle round": "round", "battle": "game", "turn": "turn", "phase": "phase"}


def _so_far(found: Match, reading: Reading) -> str:
    return reading.text[reading.sentence : found.end()].removeprefix("In addition, ").strip()


def _introduced(meant: Party, reading: Reading) -> Reading:
    side = "enemy" if meant.kind is Beneficiary.ENEMIES else "friend"
    return reading.but(subject=meant, **{side: meant}).within(needs=(*reading.scope.needs, meant))


def cost_of(call: Call | None) -> str:
    found = call and pattern(r"\b(?:spend|discard|expend) (?:(?! to )[^.,;]){1,60}").search(call.words)
    return found[0] if found else ""


def _nothing(found: Match, reading: Reading) -> Reading:
    return reading


def _muster(found: Match, reading: Reading) -> Reading:
    barred = pattern("does not include one or more units with the <keywords=keywords> keywords").search(
        found[0]
    )
    tests = subjects.keyword_test(barred["keywords"] if barred else "", "holder", negated=True)
    return reading.given(*(test.but(fact=Fact.ARMY_HAS) for test in tests), told(found["words"]))


def _leading(found: Match, reading: Reading) -> Reading:
    tests = (Test(Fact.LEADING), *subjects.keyword_test(part(found, "keywords"), "friend"))
    return reading.given(*tests).but(friend=Party(Beneficiary.UNIT, tests), subject=subjects.OWN_MODEL)


def _aura(found: Match, reading: Reading) -> Reading:
    who = pattern("^another|(?<= )other ").sub("a", found["who"])
    meant = subjects.party(who, reading)
    near = subjects.nearness(found["near"], meant.about, is_other=who != found["who"])
    # An aura that is measured from one named model ends when that model dies.
    if centre := pattern(r" of (?:<own>'s <model=keyword> model|<name=keyword>)$").search(found["near"]):
        reading = reading.given(Test(Fact.CONTAINS, names=(centre["model"] or centre["name"],)))
    return _introduced(meant.but(tests=(*meant.tests, near)), reading)


def _affected(found: Match, reading: Reading) -> Reading:
    chosen = Selection(enemy=False, lasts="next turn", words=found[0])
    return _introduced(
        Party(Beneficiary.FRIENDS, (Test(Fact.MARKED, "friend"),), chosen, is_model=True), reading
    )


def _named(found: Match, reading: Reading) -> Reading:
    if not reading.enemy or not reading.enemy.selection:
        raise UnreadError
    return reading.but(titles=(*reading.titles, (found["mark"] or found["status"]).lower()))


def _status(found: Match, reading: Reading) -> Reading:
    if found["status"].lower() not in reading.titles:
        raise UnreadError
    return reading.but(subject=reading.enemy)


def _limit(found: Match, reading: Reading) -> Reading:
    call = Call(
        words=found[0].strip("()"),
        times={"once": 1, "twice": 2}[found["times"].lower()],
        per=_PERIODS[found["per"].lower()],
        is_per_token=bool(part(found, "token")),
        is_shared=bool(part(found, "shared")),
    )
    return reading.within(call=call)


def _use(found: Match, reading: Reading) -> Reading:
    call = (reading.scope.call or Call(words="")).but(words=_so_far(found, reading))
    call = call.but(is_shared=call.is_shared or bool(part(found, "shared")))
    if who := part(found, "who"):
        reading = reading.but(subject=subjects.party(who, reading))
    state = part(found, "state").lower()
    reading = reading.but(titles=(*reading.titles, f"{state}ed")) if state else reading
    return reading.within(call=call, events=())


def _empowered(found: Match, reading: Reading) -> Reading:
    """The state that the call itself has just brought about."""
    if not reading.scope.call or found["state"].lower() not in reading.titles:
        raise UnreadError
    return reading


def _used(found: Match, reading: Reading) -> Reading:
    if not reading.scope.call and not reading.scope.needs:
        raise UnreadError
    return reading


def _options(found: Match, reading: Reading) -> Reading:
    return reading.within(
        has_options=True, events=(), call=reading.scope.call or Call(words=_so_far(found, reading))
    )


def _select(found: Match, reading: Reading) -> Reading:
    _, unit = next(wholes("selections", found["unit"]), ("", None))
    if not unit or pattern(r"\b(?:and one|ha(?:s|ve)|gains?|until|to be|add|not)\b").search(
        rest := part(unit, "rest")
    ):
        raise UnreadError
    is_enemy = part(unit, "side") == "enemy" or bool(
        unit["foe"] or pattern("opponent's army|hit by").search(rest)
    )
    if not is_enemy and not unit["side"] and "from your army" not in rest:
        raise UnreadError
    meant = subjects.ANY_ENEMY if is_enemy else Party(Beneficiary.FRIENDS)
    tests = subjects.keyword_test(part(unit, "keywords"), meant.about, negated=bool(unit["non"]))
    if excluded := pattern(r" \(excluding <keywords=keywords>(?: <noun>)?\)").match(rest):
        tests += subjects.keyword_test(excluded["keywords"], meant.about, negated=True)
    scope = reading.scope
    words = reading.text[: found.end()] if reading.standing.call else _so_far(found, reading)
    is_for_good = pattern("start of the (?:first battle round|battle$)").search(scope.moment)
    chosen = Selection(
        enemy=is_enemy,
        lasts="game" if is_for_good else "phase",
        words=words,
        is_one_model=unit["noun"] == "model",
        is_other=bool(unit["other"]) and not is_enemy,
        is_shocked=bool(pattern(r" (?:that|and) is Battle-shocked(?! or)").search(rest)),
        is_shared=bool(scope.call and scope.call.is_shared),
    )
    meant = meant.but(
        tests=(Test(Fact.MARKED, meant.about), *tests), selection=chosen, is_model=unit["noun"] == "model"
    )
    # Making the selection is the call, unless it has a cost or must be counted over the battle.
    is_counted = scope.call and scope.call.times and scope.call.per == "game"
    call = scope.call if is_counted or cost_of(scope.call) else None
    titles = (*reading.titles, found["title"].lower()) if found["title"] else reading.titles
    return _introduced(meant, reading.but(titles=titles).within(call=call, events=(), attack=None))


def _die(found: Match, reading: Reading) -> Reading:
    if reading.scope.attack:
        raise UnreadError
    return reading


def _result(found: Match, reading: Reading) -> Reading:
    """One result of a roll, which the next result rules out."""
    faces = part(found, "faces")
    roll = DIE if faces else LEADERSHIP
    if roll.lower() not in reading.text[: found.start()].lower():
        raise UnreadError
    result = told(f"{roll}: on a {faces}" if faces else f"{roll} {found['verdict']}").but(words=roll)
    others = (test for test in reading.scope.tests if test.words != roll)
    return reading.within(tests=(*others, result), attack=None)


def lasts(until: str) -> Lasts:
    period = pattern("<period>$").search(until)
    if pattern("next (?!battle round)").search(until):
        return "next turn"
    return _PERIODS[period[0].lower()] if period else "phase"


def _lasting(found: Match, reading: Reading) -> Reading:
    return reading.within(lasts=lasts(found[0]), until=found[0])


def _moment(found: Match, reading: Reading) -> Reading:
    return reading.within(moment=found[0])


def _event(found: Match, reading: Reading) -> Reading:
    """It may say anything of when to call or select, or of what is idle. Otherwise it is a toggle."""
    key, _ = next(starts("sequels", reading.text, found.end()), ("", None))
    is_stacking = key == "for_good" and pattern("each time").match(found[0])  # A toggle cannot count.
    if not key or is_stacking or (reading.scope.attack and key != "idle"):
        raise UnreadError
    if first := pattern("<own>").search(found[0]):
        reading = reading.but(subject=subjects.party(first[0], reading))
    if key == "for_good":
        return reading.given(subjects.untracked(found[0]))
    if key == "for_a_time":
        return reading.given(_lately(found, reading))
    return reading.within(events=(*reading.scope.events, found[0]))


def _lately(event: Match, reading: Reading) -> Test:
    """Its words say how long the event counts, since most have happened at some time."""
    until = pattern(", <until>").match(reading.text, event.end())
    words = event[0] + (until[0] if until else "")
    if pattern("<each_time> <own> is set up on the battlefield, until the end of the turn").fullmatch(words):
        return Test(Fact.SET_UP, names=(words,))
    return subjects.untracked(words)


def _chosen(found: Match, reading: Reading) -> Reading:
    meant = subjects.party(found["who"], reading)
    reading = reading.but(subject=meant).within(
        chosen_to=found["to"].lower(), moment=part(found, "moment") or reading.scope.moment
    )
    if meant.about == "holder":
        return reading
    if (
        reading.scope.call and not meant.selection
    ):  # A call would reach every such unit, and not just that one.
        raise UnreadError
    return reading if meant in reading.scope.needs else _introduced(meant, reading)


def _moved(found: Match, reading: Reading) -> Reading:
    meant = subjects.party(found["who"], reading)
    if not pattern(", (?:then )?until the (?:end of the turn|start of your next Movement)").match(
        reading.text, found.end()
    ):
        raise UnreadError
    key = Key.CHARGED if found["charged"] else Key.STATIONARY
    return reading.but(subject=meant).given(situation(key, meant.about, found[0]))


def _framed(attack: Attack, reading: Reading) -> Reading:
    return reading.but(subject=attack.party, previous=None).within(attack=attack)


def _overwatch(found: Match, reading: Reading) -> Reading:
    return _framed(Attack(subjects.party(found["who"], reading), tests=(situation(Key.OVERWATCH),)), reading)


def _failed_save(found: Match, reading: Reading) -> Reading:
    meant = subjects.party(part(found, "who") or found["whom"], reading)
    return _framed(Attack(meant, defending=True, is_one=True), reading)


def _attack(found: Match, reading: Reading) -> Reading:
    reading = reading.within(attack=None)
    tests = (*subjects.of_kind(part(found, "kind")), *subjects.arms(part(found, "arms")))
    tests += subjects.keyword_test(part(found, "spared"), "target", negated=True)
    target = subjects.target(found["target"], reading) if part(found, "target") else None
    whose = part(found, "whose")
    attacker = subjects.owner(whose, reading) if whose else subjects.party(found["who"], reading)
    if target and attacker.about == "enemy" and target.selection:
        raise UnreadError
    return _framed(Attack(attacker, tests=tests, target=target), reading)


def _attacked(found: Match, reading: Reading) -> Reading:
    meant = subjects.party(found["who"], reading.within(attack=None))
    return _framed(Attack(meant, defending=True, tests=subjects.of_kind(part(found, "kind"))), reading)


def _critical(found: Match, reading: Reading) -> Reading:
    return changed(reading, keyword(Key.CRITICAL_AP, int(found["by"])))


def _armed(found: Match, reading: Reading) -> Reading:
    """A pair of weapons, which `those weapons` then means."""
    spared = tuple(test.but(negated=True) for test in subjects.arms(part(found, "spared")))
    if any(test.fact is not Fact.WEAPON for test in spared):
        raise UnreadError
    carried = Test(Fact.MELEE_WEAPONS_AT_LEAST, number=2 + len(spared))
    pair = Attack(subjects.OWN_MODEL, tests=(MELEE, *spared))
    return reading.given(carried).but(weapons=pair, subject=subjects.OWN_MODEL, has_if=True)


def _condition(found: Match, reading: Reading) -> Reading:
    # `If A, X, and if B, Y` leaves it open whether Y needs A.
    if reading.said and reading.has_if:
        raise UnreadError
    is_this_turn = found["how"].lower() == "in a turn in which"
    tests = subjects.condition(found["how"], found["test"] + " this turn" * is_this_turn, reading)
    if (first := pattern("<own>").match(found["test"])) and not reading.scope.attack:
        reading = reading.but(subject=subjects.party(first[0], reading))
    return reading.given(*tests).but(has_if=is_this_turn or found["how"].lower() == "if")


SCENE: dict[str, Callable[[Match, Reading], Reading]] = {
    "army": lambda found, reading: reading.but(sentence=found.end() + len(", ")),
    "muster": _muster,
    "leading": _leading,
    "aura": _aura,
    "affected": _affected,
    "status": _status,
    "named": _named,
    "limit": _limit,
    "use": _use,
    "used": _used,
    "empowered": _empowered,
    "objective": lambda _, reading: reading.within(events=(), moment=""),
    "active": _used,
    "options": _options,
    "select": _select,
    "die": _die,
    "result": _result,
    "lasting": _lasting,
    "resolving": _nothing,
    "moment": _moment,
    "shot": _event,
    "chosen": _chosen,
    "moved": _moved,
    "overwatch": _overwatch,
    "failed_save": _failed_save,
    "attack": _attack,
    "attacked": _attacked,
    "critical": _critical,
    "armed": _armed,
    "condition": _condition,
    "event": _event,
}
