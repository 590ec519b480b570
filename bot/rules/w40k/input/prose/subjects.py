"""Who and what a clause is about, and what must be true of them."""

from contextlib import suppress

from bot.errors import Invalid
from bot.rules.w40k.datasheets.effects import Beneficiary, Fact
from bot.rules.w40k.datasheets.keywords import ABILITIES, Key, Keyword
from bot.rules.w40k.input.abilities import keywords_in
from bot.rules.w40k.input.prose.scope import MELEE, RANGED, About, Party, Reading, Test, situation, told
from bot.rules.w40k.input.prose.table import Match, UnreadError, part, pattern, starts, wholes

OWN_MODEL, OWN_UNIT = Party(Beneficiary.MODEL, is_model=True), Party(Beneficiary.UNIT)
ANY_ENEMY = Party(Beneficiary.ENEMIES)
PSYCHIC = Test(Fact.WEAPON_HAS, names=(Key.PSYCHIC.value,))
_KINDS = {"": (), "melee": (MELEE,), "ranged": (RANGED,), "psychic": (PSYCHIC,)}
_NUMBERS = {"five": 5, "ten": 10}
_PLURALS = {
    "MONSTERS",
    "VEHICLES",
    "CHARACTERS",
    "FORTIFICATIONS",
    "PSYKERS",
    "TRANSPORTS",
    "WALKERS",
    "BEASTS",
}


def of_kind(kind: str) -> tuple[Test, ...]:
    return _KINDS[kind.lower()]


def keyword_test(words: str, about: About, *, negated: bool = False) -> tuple[Test, ...]:
    names = pattern("/| units? or | or | and/or | and ").split(words) if words else []
    if any(is_state(name, among_friends=about != "target") for name in names):
        raise UnreadError
    singular = tuple((name[:-1] if name.upper() in _PLURALS else name).title() for name in names)
    return (Test(Fact.KEYWORD, about, singular, negated=negated),) if names else ()


def is_state(name: str, *, among_friends: bool = False) -> bool:
    """An army rule's state, such as `Afflicted`, has a capital too. A friend may be of any faction."""
    if name.isupper() or pattern("<plain_keyword>").fullmatch(name):
        return False
    first = name.partition(" ")[0]
    if pattern("<status>|Battle-shocked").fullmatch(first) and not pattern("<plain_keyword>").fullmatch(
        first
    ):
        return True
    return not among_friends and " " not in name


def weapon_abilities(words: str) -> list[Keyword]:
    try:
        return keywords_in(words.strip("[]"), ABILITIES)
    except Invalid:
        raise UnreadError from None


def arms(words: str) -> tuple[Test, ...]:
    """Which weapons are meant, by their kind, an ability or a name."""
    found = pattern("<named_arms>").fullmatch(words)
    if not found:
        raise UnreadError
    kind = of_kind(part(found, "kind") or part(found, "first"))
    if not found["name"]:
        return kind
    if found["name"].lower() == "pistols":
        return (*kind, Test(Fact.WEAPON_HAS, names=(Key.PISTOL.value,)))
    names = pattern(" or | and ").split(found["name"])
    if found["noun"] and (abilities := [_ability_named(name) for name in names]) and all(abilities):
        return (*kind, Test(Fact.WEAPON_HAS, names=tuple(abilities)))
    if "[" in words or any(pattern("<family>").fullmatch(name) for name in names):
        raise UnreadError
    # `Weapon` may be part of the name, as in `power weapon`, and so may `and`.
    names = [name.removesuffix(" profile") for name in names]
    is_one = " and " in words or (part(found, "noun").lower().startswith("weapon") and not kind)
    spelt = [*names, words] if is_one else names
    return (*kind, Test(Fact.WEAPON, names=tuple(spelt)))


def _ability_named(words: str) -> str:
    """`Melta` stands for Melta of any value."""
    names = (key.format("", target="").strip() for key in ABILITIES)
    return next((name for name in names if name.lower() == words.strip("[]").lower()), "")


def party(words: str, reading: Reading) -> Party:
    for key, found in wholes("subjects", words):
        match key:
            case "own_unit" if "your unit" in words and reading.friend and reading.friend.about == "friend":
                break  # A detachment's rule that slips into a stratagem's words.
            case "its_unit" if reading.subject:
                return OWN_UNIT if reading.subject == OWN_MODEL else reading.subject.but(is_model=False)
            case "own_unit" | "bearer":
                return OWN_UNIT
            case "own_model":
                return OWN_MODEL
            case "pronoun" if reading.subject:
                return reading.subject
            case "that":
                return _antecedent(found, reading)
            case "selected" if reading.friend and reading.friend.selection and not reading.enemy:
                return reading.friend
            case "some":
                return _described(found)
    raise UnreadError


def owner(whose: str, reading: Reading) -> Party:
    return party("it" if whose.lower() in {"its", "their"} else whose.removesuffix("'s").rstrip("'"), reading)


def _antecedent(found: Match, reading: Reading) -> Party:
    side, is_model = part(found, "side").lower(), found["noun"].lower() == "model"
    attack = reading.scope.attack
    if is_model and attack and not side and not (attack.target and attack.target.is_model):
        return attack.party
    friend, enemy = reading.friend, (attack and attack.target) or reading.enemy
    known = [each for each in {"friendly": [friend], "enemy": [enemy]}.get(side, [friend, enemy]) if each]
    if not known and not side and reading.subject:
        known = [reading.subject]
    if len(known) != 1 or is_model != known[0].is_model:
        raise UnreadError
    return known[0]


def _described(found: Match) -> Party:
    rest, side = part(found, "rest"), part(found, "side").lower()
    is_model = found["noun"].lower() == "model"
    if rest == " from your army with this ability" and not found["keywords"]:
        return OWN_UNIT
    if "with this ability" in rest:
        raise UnreadError
    about: About = "enemy" if side == "enemy" else "friend"
    tests = tuple(test.but(is_of_model=is_model) for test in keyword_test(part(found, "keywords"), about))
    kind = Beneficiary.ENEMIES if side == "enemy" else Beneficiary.FRIENDS
    if not side and not pattern("from your army|disembarked|affected by").search(rest):
        if found[0].lower() != "a model":
            raise UnreadError
        return Party(kind, is_model=True, is_anyone=True)
    rest = rest.replace(" from your army", "")
    if near := pattern(" (?:wholly )?within <inches> of <own>$").search(rest):
        tests += (nearness(near[0], about, is_other=bool(found["other"])),)
        rest = rest[: near.start()]
    elif found["other"]:
        raise UnreadError
    return Party(kind, (*tests, *predicates(rest, about)), is_model=is_model)


def nearness(words: str, about: About, *, is_other: bool) -> Test:
    """An aura's distance. Its holder is within it, unless it is for others only."""
    inches = pattern('within ([0-9]+) ?"').search(words)
    return told(words, about, int(inches[1]) if inches and not is_other else 0)


def target(words: str, reading: Reading) -> Party:
    """The enemy that an attack is made against."""
    for key, found in wholes("targets", words):
        title = (part(found, "title") or part(found, "mark")).lower()
        if reading.enemy and (key == "that" or title in reading.titles):
            return reading.enemy
        if key not in {"that", "title"}:
            return ANY_ENEMY.but(tests=_target_tests(key, found, reading))
    raise UnreadError


def _target_tests(key: str, found: Match, reading: Reading) -> tuple[Test, ...]:
    named, negated = part(found, "keywords"), bool(part(found, "non"))
    if key == "some" and named and is_state(named) and not negated:
        return (untracked(found[0], "targets"),)
    keywords = keyword_test(named, "target", negated=negated)
    rest = predicates(part(found, "rest"), "target", "targets a unit")
    match key:
        case "mark":
            return (Test(Fact.MARKED, "target", (found["mark"],)),)
        case "other":
            last = reading.drafts[-1].attack.target if reading.drafts else None
            if not last or [test.fact for test in last.tests] != [Fact.KEYWORD]:
                raise UnreadError
            return (last.tests[0].but(negated=not last.tests[0].negated),)
        case "shocked":
            return (Test(Fact.SHOCKED, "target"),)
        case "state":
            return (*keywords, told(f"targets {found[0][: found.end('state')]} unit"), *rest)
        case "closest":
            return (*keywords, told(f"targets {found[0]}"))
    return (*keywords, *rest)


def untracked(words: str, lead: str = "") -> Test:
    if pattern("<tracked>").search(words):
        raise UnreadError
    return told(f"{lead} {words}")


def predicates(words: str, about: About, lead: str = "") -> tuple[Test, ...]:
    """What is said of one subject, whom `lead` names."""
    words = words.strip().removeprefix("and ")
    if not words:
        return ()
    for key, found in starts("predicates", words, 0):
        if key == "state" and not is_state(found["state"]):
            continue
        first, rest = _predicate(key, found, about, lead), words[found.end() :]
        if not rest.startswith(" or "):
            return (first, *predicates(rest, about, lead))
        return (_either((first,), predicates(rest.removeprefix(" or "), about, lead)),)
    # What follows a distance is about the subject, unless other units were named in between.
    if joined := pattern(
        r"((?:(?!units?\b).){1,200}?) ((?:\(excluding|and (?:that )?is) .{1,200})"
    ).fullmatch(words):
        return (untracked(joined[1], lead), *predicates(joined[2], about, lead))
    if not pattern("<table_fact>").match(words):
        raise UnreadError
    return (untracked(words, lead),)


def _predicate(key: str, found: Match, about: About, lead: str) -> Test:
    negated, figure = bool(part(found, "not")), part(found, "number").lower()
    number = _NUMBERS.get(figure) or int(figure or 0)
    words = f"{lead} {found[0]}".strip()
    match key:
        case "keyword":
            return keyword_test(found["keywords"], about, negated=negated)[0]
        case "models_at_most":
            return Test(Fact.MODELS_AT_LEAST, about, number=number + 1, negated=True)
        case "contains":
            return Test(Fact.CONTAINS, about, (found["names"].title(),))
        case "was_charged" | "was_hit" | "state":
            return told(words)
        case "set_up" | "disembarked" | "left_transport" | "arrived":
            return Test(Fact[key.upper()], about, (words,))
        case "half_range" | "cover":
            return situation(Key[key.upper()])
        case "charged" | "stationary" | "advanced":
            return situation(Key[key.upper()], about, words)
    return Test(Fact[key.upper()], about, number=number, negated=negated)


def _either(first: tuple[Test, ...], second: tuple[Test, ...]) -> Test:
    if len(first) != 1 or len(second) != 1 or first[0].negated:
        raise UnreadError
    return Test(Fact.EITHER, either=(*first, *second))


def condition(how: str, words: str, reading: Reading) -> tuple[Test, ...]:
    tests = _condition(words, reading)
    if how.lower() != "unless":
        return tests
    if len(tests) != 1 or tests[0].fact is Fact.EITHER:
        raise UnreadError
    return (
        told(f"unless {words}") if tests[0].fact is Fact.TOLD else tests[0].but(negated=not tests[0].negated),
    )


def _condition(words: str, reading: Reading) -> tuple[Test, ...]:
    with suppress(UnreadError):
        return _simple(words, reading)
    if two := pattern("(.{1,200}?) (or|and) (?:if )?((?:th(?:is|at|e)|it) .{1,200})").fullmatch(words):
        with suppress(UnreadError):
            first, second = _simple(two[1], reading), _simple(two[3], reading)
            return (_either(first, second),) if two[2] == "or" else (*first, *second)
    # A unit that is brought in here would be what a later `that unit` means.
    if pattern("(?:an?|one or more) ").match(words) and pattern("<that>").search(reading.text, reading.at):
        raise UnreadError
    return (untracked(words),)


def _simple(words: str, reading: Reading) -> tuple[Test, ...]:
    attack = reading.scope.attack or (reading.previous and reading.previous.attack)
    for key, found in wholes("conditions", words):
        match key:
            case "stronger" if attack:
                is_less = bool(part(found, "less"))
                return (Test(Fact.STRONGER, number=int(bool(found["equal"]) == is_less), negated=is_less),)
            case "kind" if attack:
                return of_kind(found["kind"])
            case "alive":
                return (Test(Fact.MODELS_AT_LEAST, number=1),)
            case "led" | "carries":
                names = keyword_test(found["keywords"], "holder")[0].names
                return (Test(Fact[key.upper()], party(found["about"], reading).about, names),)
            case "active":
                return (Test(Fact.CALLED, names=(found["name"],)),)
            case "aimed" if attack and not attack.defending:
                return target(found["target"], reading).tests
            case "of_target":
                return predicates(found["rest"], "target", words[: found.start("rest")])
            case "of_subject" if not pattern("<some>").fullmatch(found["about"]):
                meant = party(found["about"], reading.within(attack=attack))
                return predicates(found["rest"], meant.about, found["about"])
    raise UnreadError
