"""The controls with which an owner allocates hits."""

from collections.abc import Iterable

from bot.present.passages import Prompt
from bot.present.reply import Button, Control, Field, Form, Option, Select
from bot.rules.fow.forces import Platoon, Team
from bot.rules.fow.hit_choices import ACCEPT, OTHER, TYPED, Allocation, Choices
from bot.rules.fow.team_names import team_name
from bot.text import Words, join, t


def picking_prompt(choices: Choices, platoons: Iterable[Platoon]) -> Prompt:
    teams = {team.id: team for platoon in platoons for team in platoon.teams}
    suggested, *others = choices.allocations
    controls: list[Control] = [Button(ACCEPT, t("Accept"), "primary")]
    field = Field(t("Which hit goes on which team"), choices.written(suggested), long=True)
    controls.append(Form(TYPED, t("Team by team"), (field,)))
    if others:
        options = (
            Option(str(place), _change(choices, other, teams)) for place, other in enumerate(others, 1)
        )
        controls.append(Select(OTHER, t("Another allocation"), tuple(options)))
    hit = taking(choices.hits, suggested, teams)
    return Prompt(t("Where do the hits fall? Suggested: {teams}", teams=hit), tuple(controls))


def taking(
    hits: dict[str, str], allocation: Allocation, teams: dict[str, Team], *, exact: bool = False
) -> Words:
    """Each team that is hit. Where hits differ, it says which for armour, and with `exact` for all."""
    named: list[Words] = []
    for team in teams.values():
        notes = [hits[hit] for hit, taker in allocation.items() if taker == team.id]
        if notes and (exact or team.armour) and len(set(hits.values())) > 1:
            named.append(t("{team} ({hits})", team=team_name(team), hits=", ".join(notes)))
        elif notes:
            named.append(team_name(team) if len(notes) == 1 else join(" ×", [team_name(team), len(notes)]))
    return join(", ", named)


def _change(choices: Choices, other: Allocation, teams: dict[str, Team]) -> Words:
    """An option's label is short, so it says only how `other` differs from the suggestion."""

    def taken(allocation: Allocation, team: str) -> list[str]:
        return sorted(choices.hits[hit] for hit, taker in allocation.items() if taker == team)

    suggested = choices.allocations[0]
    changed = {name: team for name, team in teams.items() if taken(other, name) != taken(suggested, name)}
    spared = [team_name(team) for name, team in changed.items() if not taken(other, name)]
    hit = taking(choices.hits, other, changed or teams, exact=True)
    return t("{hit}, not {spared}", hit=hit, spared=join(", ", spared)) if spared else hit
