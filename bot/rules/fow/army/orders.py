"""Setting a platoon's standing orders, which only its own side may know."""

from typing import Annotated, Literal

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.core import Action, Context, Outcome, Step
from bot.rules.fow.battle import Battle, Orders
from bot.rules.fow.command import may_be_offered_reroll
from bot.rules.fow.lookup import require_owner
from bot.text import t


class Ordered(Step):
    kind = "fow.ordered"

    platoons: tuple[str, ...]
    orders: Orders
    may_reroll: bool = False
    """Whether the order on re-rolls matters to any of them."""
    unarmed: bool
    """Some of these teams list no weapon, so an order to fire does nothing for them."""


class GiveOrders(Action[Battle]):
    """Orders replace those before. Unstated, they are: fire, take the suggestion, re-roll, fight on."""

    kind = "fow.orders"
    ruleset = "fow"

    platoon: str | None = None
    """By default, all of the caller's."""
    fire: Literal["ask", "all", "no aa", "hold"] = "no aa"
    allocate: Literal["ask", "suggested"] = "suggested"
    counterattack: Literal["ask", "always", "never"] = "always"
    until_lost: Annotated[int, Field(ge=1, le=40)] | None = None
    reroll: Literal["ask", "always", "never"] = "always"
    cancel: bool = False

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        if self.platoon is None:
            platoons = [platoon for platoon in state.platoons if platoon.side == context.side]
        else:
            platoons = list(filter(None, [state.named(self.platoon)]))
        if not platoons or context.side is None:
            raise Illegal(
                t("Orders are for a platoon of yours that is deployed in this game."), ["/fow deploy"]
            )
        require_owner(platoons[0], context)
        stated = {} if self.cancel else self.model_dump(include=set(Orders.model_fields))
        orders = Orders.model_validate(stated)
        given = state.orders | {platoon.letter: orders for platoon in platoons}
        step = Ordered(
            platoons=tuple(platoon.label for platoon in platoons),
            orders=orders,
            may_reroll=any(map(may_be_offered_reroll, platoons)),
            unarmed=any(not team.weapons for platoon in platoons for team in platoon.standing),
            audience=(context.side,),
            rules=("FOW-ORDERS",),
        )
        kept = {letter: orders for letter, orders in given.items() if orders != Orders()}
        return Outcome(state.but(orders=kept), (step,))
