"""One profile of a catalogue: a team's ratings, or a weapon's line."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.frozen import frozen
from bot.lexicon.battlescribe import Element
from bot.lexicon.spelling import comparable, plain
from bot.rules.fow.cards import STANDS_IN, Card, Rating
from bot.rules.fow.forces import Armour, Team, TeamType
from bot.rules.fow.input.cards.reading import MAX_ARMOUR, tidy
from bot.rules.fow.input.catalogues.ratings import Scores, read_figure, read_scores, read_test

TEAM_TYPES = {
    "tank unit": TeamType.TANK,
    "unarmoured tank unit": TeamType.TANK,
    "transport attachment": TeamType.TRANSPORT,
    "infantry unit": TeamType.INFANTRY,
    "gun unit": TeamType.GUN,
    "aircraft unit": TeamType.AIRCRAFT,
}
WEAPON = "weapon"
OF_ITS_TEAM = re.compile(r"(?i)assault \d|heavy weapon")
_RATED = {
    Rating.MOTIVATION: "motivation",
    Rating.SKILL: "skill",
    Rating.HIT_ON: "is hit on",
    Rating.SAVE: "save",
}
_MOST_TOP_ARMOUR = 4
"""More is a slip of the typist's."""
_OPTIONAL = re.compile(r"(?i)^optional\b:?|[(\[]optional[)\]]")
_IN_CENTIMETRES = re.compile(r"/ ?\d+(?: ?(?:cm)? ?- ?\d+ ?cm| ?cm)?|\d+ ?cm")


@frozen
class Profile:
    name: str
    type: str
    fields: tuple[tuple[str, str], ...]
    has_options: bool = False
    """Whether an option in the army builder changes its figures."""
    is_optional: bool = False

    @property
    def is_limited(self) -> bool:
        return "limited" in comparable(self["notes"])

    @property
    def is_infantry(self) -> bool:
        return TEAM_TYPES.get(self.type) is TeamType.INFANTRY

    @property
    def is_for_specialists(self) -> bool:
        """Whether a weapon's notes set its team apart from the rest of a platoon."""
        return any(map(OF_ITS_TEAM.match, self.notes))

    def noting(self, rules: Iterable[str]) -> "Profile":
        known = {comparable(note) for note in self.notes}
        if any(each.startswith("assault") for each in known):
            rules = (rule for rule in rules if not comparable(rule).startswith("assault"))
        more = [rule for rule in rules if comparable(rule) not in known]
        fields = dict(self.fields) | {"notes": ", ".join([self["notes"], *more])}
        return replace(self, fields=tuple(fields.items())) if more else self

    def __getitem__(self, field: str) -> str:
        return dict(self.fields).get(field, "")

    @property
    def notes(self) -> list[str]:
        """A comma inside brackets parts nothing."""
        parts = re.split(r"[,;\n](?![^()]*\))", plain(self["notes"]))
        return [note for note in (each.strip(" .\t\r") for each in parts) if any(map(str.isalnum, note))]


def listed(element: Element, *tags: str) -> list[Element]:
    return [child for tag in tags if isinstance(element.get(tag), list) for child in element[tag]]


def read_profile(element: Element, link: Element | None = None) -> Profile:
    """With whatever it or its link sets unconditionally."""
    fields = listed(element, "characteristics")
    texts = {str(each.get("typeId", place)): each["$text"] for place, each in enumerate(fields)}
    texts["name"] = str(element.get("name", ""))
    has_options = False
    for owner in (element, link or {}):
        grouped = [each for group in listed(owner, "modifierGroups") for each in listed(group, "modifiers")]
        changes = [*listed(owner, "modifiers"), *grouped]
        has_options |= any(each.get("field") == "hidden" for each in changes)
        for change in (each for each in changes if str(each.get("field")) in texts):
            if (
                change.get("type") == "set"
                and change not in grouped
                and not listed(change, "conditions", "conditionGroups")
            ):
                texts[change["field"]] = str(change.get("value", ""))
            elif change["field"] != "name":
                has_options = True
    named = (
        (comparable(str(each.get("name", ""))), texts[str(each.get("typeId", place))].strip()[:500])
        for place, each in enumerate(fields)
    )
    name = " ".join(plain(texts["name"]).split())[:200]
    bare = _OPTIONAL.sub("", name).strip() or name
    is_optional = bare != name or is_hidden(element) or is_hidden(link or {})
    return Profile(bare, comparable(str(element.get("typeName", ""))), tuple(named), has_options, is_optional)


def is_hidden(element: Element) -> bool:
    """The army builder shows it only once some option is taken."""
    return str(element.get("hidden")).lower() == "true"


def read_team(profile: Profile) -> tuple[Team, list[str]]:
    """With no weapons yet, and the numbers on it that are not understood."""
    scores: Scores = {Rating.CROSS: read_test(profile["cross"])}
    strays: list[str] = []
    for base, field in _RATED.items():
        found, more = read_scores(profile[field], base)
        scores, strays = found | scores, strays + more
    front, side = (read_figure(profile[f"armour {each}"], MAX_ARMOUR) for each in ("front", "side & rear"))
    top = read_figure(profile["armour top"], _MOST_TOP_ARMOUR)
    team = Team(
        type=TEAM_TYPES[profile.type],
        model=tidy(profile.name),
        armour=None
        if front is None or side is None or top is None
        else Armour(front=front, side=side, top=top),
        card=Card(
            **{rating.value: score for rating, score in scores.items()},
            unread=tuple(each for each in STANDS_IN if each in scores and scores[each] is None),
        ),
    )
    return team.but(armoured=False) if team.is_vehicle and profile["save"] else team, strays


def read_figures(weapon: Profile) -> dict[str, Any]:
    """Those that can be read."""
    halted, moving = comparable(weapon["halted rof"]), comparable(weapon["moving rof"])
    figures: dict[str, Any] = {
        "anti_tank": None if "+" in weapon["anti-tank"] else read_figure(weapon["anti-tank"], 30),
        "firepower": read_test(weapon["firepower"]),
    }
    if mode := re.search(r"salvo|ar\w*l+ery", f"{halted} {moving}"):
        figures["bombards"] = "salvo" if mode[0] == "salvo" else "artillery"
    else:
        figures["moving_rof"] = 0 if moving == "-" else read_figure(moving, 20)
        # Aircraft have only a moving ROF.
        figures["rof"] = (figures["moving_rof"] if halted in ("", "-") else read_figure(halted, 20)) or None
    reach = [
        int(each) for each in re.findall(r"\d{1,3}", _IN_CENTIMETRES.sub(" ", comparable(weapon["range"])))
    ]
    # A bare number may be either unit, so that range is left to the players.
    if (
        not weapon["range"].isdigit()
        and len(reach) in (1, 2)
        and 0 < reach[-1] <= 400
        and reach == sorted(reach)
    ):
        figures |= {"range": reach[-1], "least_range": reach[0] if len(reach) == 2 else None}
    return {figure: value for figure, value in figures.items() if value is not None}
