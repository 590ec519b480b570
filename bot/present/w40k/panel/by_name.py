"""A unit from its datasheet, on the panel."""

from bot.errors import Refusal
from bot.play.engine.worker import in_worker
from bot.present.panel.moves import Work
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.present.w40k.panel.units import Here, pick_side
from bot.questions import Choice, Unclear
from bot.rules.w40k.army.amendments import Amendment
from bot.rules.w40k.army.by_name import army_by_name, recruit
from bot.rules.w40k.battle.army_actions import Amend
from bot.rules.w40k.datasheets.units import Army
from bot.rules.w40k.input.names import quoted
from bot.text import Words, t

BY_NAME = t("A unit by name")
_NAME = Field(t("Name"), hint=t("Such as 20 Boyz + Warboss"), limit=100)


async def named_army(here: Here, picks: Picks, key: str, title: Words, faction: str = "") -> Army:
    """It has just that unit. A question about the name becomes a menu."""
    (typed,) = picks.form(key, title, _NAME)
    edition = next((unit.edition for unit in here.state.units if unit.edition), None)
    answers: dict[str, tuple[str, ...]] = {}
    while True:
        try:
            army = await in_worker(army_by_name, here.context.library, typed, edition, answers, faction)
        except Unclear as unclear:
            (question,) = unclear.questions
            assert isinstance(question, Choice)
            asked = f"{key} {len(answers)}", unclear.cause, question.options
            # A lone option would be taken unseen.
            is_lone = len(question.options) == 1
            answers[question.key] = picks.many(*asked, ()) if is_lone else (picks.one(*asked),)
        except Refusal as refusal:
            picks.refuse(refusal.cause)
        else:
            return army or picks.refuse(t("I know no datasheet called {name}.", name=quoted(typed)))


async def add_by_name(here: Here, picks: Picks) -> Work:
    side = pick_side(picks, here.context.sides)
    rules = here.state.army_rules[side]
    unit = recruit(
        await named_army(here, picks, "named", BY_NAME, rules.faction), here.state.army(side), rules
    )
    return Amend(name=unit.name, side=side, amendment=Amendment(unit=unit))
