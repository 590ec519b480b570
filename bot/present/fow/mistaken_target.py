"""Words for Mistaken Target."""

from bot.present.fow.hit_choices import taking
from bot.present.fow.shooting import dice
from bot.present.fow.teams import ids
from bot.present.passages import Passage, Prompt, passage, prompt
from bot.present.reply import Button, Control, Option, Select
from bot.rules.fow.hit_choices import ACCEPT, OTHER
from bot.rules.fow.shooting.allocation import hit_notes
from bot.rules.fow.shooting.mistaken_target import MISTAKEN_ON, MistakeRolled, surely_seen
from bot.rules.fow.shooting.sequence import KEEP, MistakeTarget
from bot.rules.fow.team_names import team_name
from bot.text import Words, join, t


@passage.register
def _rolled(step: MistakeRolled) -> Passage:
    line = t(
        "**Mistaken Target {needed}+** {teams}: {dice} → {result}",
        needed=MISTAKEN_ON,
        teams=ids([step.exchange.spared, step.exchange.other]),
        dice=dice([step.face], MISTAKEN_ON),
        result=t("hits exchanged") if step.face >= MISTAKEN_ON else t("no change"),
    )
    return Passage(working=(line,))


@prompt.register
def _mistake(decision: MistakeTarget) -> Prompt:
    teams = {team.id: team for platoon in decision.platoons for team in platoon.teams}
    assigned, (best, *others) = decision.assigned, decision.exchanges
    swap = t("Exchange {one} and {other}", one=best.spared, other=best.other)
    buttons = [(ACCEPT, swap), (KEEP, t("Keep the hits"))]
    first, second = buttons if best.helps else buttons[::-1]
    controls: list[Control] = [Button(*first, "primary"), Button(*second)]
    if others:
        options = (
            Option(str(place), join(" ⇄ ", [team_name(teams[each.spared]), team_name(teams[each.other])]))
            for place, each in enumerate(others, 1)
        )
        controls.append(Select(OTHER, t("Another pair"), tuple(options)))
    hit = taking(hit_notes(assigned.hits), assigned.allocation, teams)
    question: Words = t("Hit: {teams}. Try Mistaken Target, on {needed}+?", teams=hit, needed=MISTAKEN_ON)
    if not assigned.conditions.long_range:
        inches = surely_seen([teams[team] for team in assigned.hits[0].reach])
        question = join(" ", [question, t('Not if the shots came from within {n}".', n=inches)])
    return Prompt(question, tuple(controls))
