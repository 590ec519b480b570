"""What is known at one point of a text: who is meant, which attack, and on what conditions."""

from dataclasses import replace
from typing import Any, Literal, Self

from bot.frozen import frozen
from bot.rules.w40k.datasheets.changes import Change
from bot.rules.w40k.datasheets.effects import Beneficiary, Call, Condition, Effect, Fact, Lasts, Selection
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.input.prose.table import UnreadError, pattern

About = Literal["holder", "friend", "enemy", "attacker", "target"]
"""Whether a friend or an enemy attacks is known only once the change has been read."""


class _Copied:
    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)  # type: ignore[type-var]


@frozen
class Test(_Copied):
    """A condition whose subject has no role yet."""

    fact: Fact
    about: About = "holder"
    names: tuple[str, ...] = ()
    number: int = 0
    negated: bool = False
    either: tuple["Test", ...] = ()
    words: str = ""
    is_of_model: bool = False


@frozen
class Party(_Copied):
    """Whom some words mean."""

    kind: Beneficiary
    tests: tuple[Test, ...] = ()
    selection: Selection | None = None
    is_model: bool = False
    is_anyone: bool = False
    """A model of either side."""

    @property
    def about(self) -> About:
        sides: dict[Beneficiary, About] = {Beneficiary.FRIENDS: "friend", Beneficiary.ENEMIES: "enemy"}
        return sides.get(self.kind, "holder")


@frozen
class Attack(_Copied):
    """The attacks that a change is to: those that `party` makes, or else suffers."""

    party: Party
    defending: bool = False
    tests: tuple[Test, ...] = ()
    target: Party | None = None
    is_one: bool = False
    """Whether it is only the first attack whose save is failed."""


@frozen
class Scope(_Copied):
    """What governs the next change."""

    tests: tuple[Test, ...] = ()
    attack: Attack | None = None
    needs: tuple[Party, ...] = ()
    """The units of an aura or a selection, which a change must involve."""
    call: Call | None = None
    lasts: Lasts | None = None
    until: str = ""
    """The words that `lasts` was read from."""
    moment: str = ""
    chosen_to: str = ""
    events: tuple[str, ...] = ()
    """Unread words that may say when to call, select or do something idle, and govern no change."""
    has_options: bool = False


@frozen
class Draft(_Copied):
    """One clause's changes."""

    changes: tuple[Change, ...]
    attack: Attack
    scope: Scope
    limits: tuple[Test, ...] = ()
    is_instead: bool = False


@frozen
class Reading(_Copied):
    text: str
    at: int = 0
    sentence: int = 0
    """Where the sentence began."""
    scope: Scope = Scope()
    standing: Scope = Scope()
    """What every sentence starts from."""
    previous: Scope | None = None
    """The last sentence's, which a sentence with no attack of its own goes on with."""
    friend: Party | None = None
    enemy: Party | None = None
    subject: Party | None = None
    """Whom `it` means."""
    weapons: Attack | None = None
    """What `those weapons` means."""
    titles: tuple[str, ...] = ()
    """What the selected enemy is called, such as `quarry`."""
    drafts: tuple[Draft, ...] = ()
    said: int = 0
    """How many of the sentence's clauses changed something, or were passed over."""
    is_open: bool = False
    """Whether a condition is waiting for its consequence."""
    has_if: bool = False
    prices: tuple[str, ...] = ()
    """What a call costs, where that is said after its effect."""

    def within(self, **changes: Any) -> Self:
        return self.but(scope=self.scope.but(**changes))

    def given(self, *tests: Test) -> Self:
        if attack := self.scope.attack:
            return self.within(attack=attack.but(tests=(*attack.tests, *tests)))
        return self.within(tests=(*self.scope.tests, *tests))


DIE, LEADERSHIP = "roll one D6", "Leadership test"
MELEE = Test(Fact.MELEE)
RANGED = MELEE.but(negated=True)
_CHOSEN_TO = {"shoot": [RANGED], "fight": [MELEE]}


def told(words: str, about: About = "holder", inches: int = 0) -> Test:
    return Test(Fact.TOLD, about, (words.strip(),), inches)


def situation(key: Key, about: About = "attacker", words: str = "") -> Test:
    return Test(Fact.SITUATION, about, (key.value,), words=words)


NOT_OVERWATCH = situation(Key.OVERWATCH).but(negated=True)


def effects_from(drafts: tuple[Draft, ...]) -> tuple[Effect, ...]:
    effects: list[Effect] = []
    apart = any(draft.is_instead for draft in drafts)
    for draft in drafts:
        for effect in _effects(draft):
            if apart:
                effects += [
                    _replacing(effect.but(changes=(each,)), draft, effects) for each in effect.changes
                ]
            elif effects and effects[-1].but(changes=effect.changes) == effect:
                effects[-1] = effect.but(changes=(*effects[-1].changes, *effect.changes))
            else:
                effects.append(effect)
    if apart and not any(effect.replaces for effect in effects):
        raise UnreadError
    return tuple(effects)


def _replacing(effect: Effect, draft: Draft, earlier: list[Effect]) -> Effect:
    def topic(each: Effect) -> tuple[object, ...]:
        change = each.changes[0]
        key = change.keyword and change.keyword.key
        return change.what, Key.REROLL_DAMAGE if key is Key.REROLL_DAMAGE_ONES else key, each.defending

    replaced = (place for place, each in enumerate(earlier) if topic(each) == topic(effect))
    return effect.but(replaces=tuple(replaced)) if draft.is_instead else effect


def _effects(draft: Draft) -> list[Effect]:
    attack, scope = draft.attack, draft.scope
    parties = [party for party in (attack.party, attack.target) if party]
    selections = [party.selection for party in parties if party.selection]
    if len(selections) > 1 or not all(needed in parties for needed in scope.needs):
        raise UnreadError
    if scope.events or (scope.has_options and not (scope.call and scope.call.is_option)):
        raise UnreadError
    selection = selections[0].but(lasts=scope.lasts or selections[0].lasts) if selections else None
    if selection and not (attack.party.selection and attack.party.is_model):
        selection = selection.but(is_one_model=False)
    tests = [*scope.tests, *(test for party in parties for test in party.tests), *attack.tests, *draft.limits]
    if not selection and not scope.call:
        tests += _timing(scope, attack)
    elif not selection and not attack.defending and scope.lasts in {None, "phase"}:
        tests += _CHOSEN_TO.get(scope.chosen_to, [])
    # Feel No Pain also covers wounds that no attack deals.
    if not selection and all(change.what != "fnp" for change in draft.changes):
        tests += _of_its_phase(scope, attack)
    # Nothing records which enemy's attack it was used against, or when that is over.
    if attack.defending and pattern("<attack_over>").search(scope.until):
        tests.append(told(scope.until))
    is_one_die = scope.call and scope.call.is_option
    # What is granted for no stated time ends with its phase (W40-E25).
    lasts = scope.lasts or ("phase" if scope.has_options or (scope.chosen_to and not is_one_die) else None)
    return [
        Effect(
            beneficiary=kind,
            defending=attack.defending,
            changes=draft.changes,
            conditions=_merged([_placed(test, kind, defending=attack.defending) for test in tests]),
            selection=selection,
            call=scope.call and scope.call.but(lasts=lasts),
            outcome=next((test.names[0] for test in tests if test.words in {DIE, LEADERSHIP}), ""),
        )
        for kind in _sides(attack, tests)
    ]


def _sides(attack: Attack, tests: list[Test]) -> list[Beneficiary]:
    """`A model` is a friend if it attacks the selected enemy. Only a fact of the table reaches both sides."""
    if not attack.party.is_anyone or (attack.target and attack.target.selection):
        return [attack.party.kind]
    if not attack.defending or not any(test.fact is Fact.TOLD for test in tests):
        raise UnreadError
    return [Beneficiary.FRIENDS, Beneficiary.ENEMIES]


def _of_its_phase(scope: Scope, attack: Attack) -> list[Test]:
    """What begins and ends in one phase reaches only that phase's attacks."""
    phases = pattern("(your |the |opponent's )(Shooting|Fight) phase").findall(scope.moment)
    if scope.lasts not in {None, "phase"}:
        return []
    is_own = not attack.defending and attack.party.about != "enemy"
    if is_own and scope.moment.lower().endswith("your shooting phase or the fight phase"):
        return [NOT_OVERWATCH]
    if len(phases) != 1 or " or " in scope.moment:
        return []
    whose, phase = (each.lower() for each in phases[0])
    if phase == "fight":
        return [MELEE]
    return [RANGED, NOT_OVERWATCH] if is_own and whose == "your " else [RANGED]


def _timing(scope: Scope, attack: Attack) -> list[Test]:
    """When an effect that nobody calls for holds."""
    if scope.chosen_to and attack.defending:
        raise UnreadError
    tests = _CHOSEN_TO.get(scope.chosen_to, [])
    moment = scope.moment.lower().replace("during ", "in ")
    if moment == "in your shooting phase" and not attack.defending and scope.lasts in {None, "phase"}:
        return [*tests, RANGED, NOT_OVERWATCH]
    if moment in {"in the fight phase", "at the start of the fight phase"} and scope.lasts in {None, "phase"}:
        return [*tests, MELEE]
    if moment and not any(test.fact in {Fact.TOLD, Fact.SET_UP, Fact.SITUATION} for test in scope.tests):
        raise UnreadError
    return tests


def _placed(test: Test, kind: Beneficiary, *, defending: bool) -> Condition:
    friend_attacks = (kind is Beneficiary.ENEMIES) == defending
    sides = ("attacker", "target") if friend_attacks else ("target", "attacker")
    role = dict(zip(("friend", "enemy"), sides, strict=True)).get(test.about, test.about)
    if test.fact is Fact.SITUATION:
        actor = sides[0] if role == "holder" and kind in {Beneficiary.MODEL, Beneficiary.UNIT} else role
        if actor == "attacker":
            return Condition(fact=test.fact, of="attacker", names=test.names, negated=test.negated)
        if test.negated:
            raise UnreadError
        return Condition(fact=Fact.TOLD, names=(test.words,))
    either = tuple(_placed(each, kind, defending=defending) for each in test.either)
    return Condition(
        fact=test.fact,
        of=role,
        names=test.names,
        number=test.number,
        negated=test.negated,
        either=either,
        is_of_model=test.is_of_model and role == ("target" if defending else "attacker"),
    )


def _merged(conditions: list[Condition]) -> tuple[Condition, ...]:
    """With one toggle for all that the bot does not track."""
    distinct = list(dict.fromkeys(conditions))
    if len([each for each in distinct if each.fact is Fact.MELEE]) > 1:
        raise UnreadError
    untracked = [each for each in distinct if each.fact is Fact.TOLD]
    if len(untracked) > 1:
        untracked = [Condition(fact=Fact.TOLD, names=("; ".join(each.names[0] for each in untracked),))]
    return (*(each for each in distinct if each.fact is not Fact.TOLD), *untracked)
