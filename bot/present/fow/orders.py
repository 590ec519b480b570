"""Words for standing orders."""

from collections.abc import Sequence

from bot.present.fow.teams import all_called
from bot.present.passages import Passage, passage
from bot.rules.fow.army.orders import Ordered
from bot.rules.fow.battle import Orders
from bot.text import Words, bold, t, tn


def _orders(orders: Orders, *, may_reroll: bool) -> Sequence[Words]:
    fire = {
        "ask": t("Defensive fire: ask me"),
        "all": t("Defensive fire: everything, AA MGs too"),
        "no aa": t("Defensive fire: all but AA MGs"),
        "hold": t("Defensive fire: none"),
    }
    allocate = {"ask": t("Hits: ask me"), "suggested": t("Hits: as Umpire suggests")}
    counter = {
        "ask": t("Counterattack: ask me"),
        "never": t("Counterattack: never"),
        "always": t("Counterattack: always"),
    }
    reroll = {
        "ask": t("Commissar's or claimed re-roll: ask me"),
        "always": t("Commissar's or claimed re-roll: always"),
        "never": t("Commissar's or claimed re-roll: never"),
    }
    if orders.until_lost:
        counter["always"] = tn(
            "Counterattack until {n} team is lost",
            "Counterattack until {n} teams are lost",
            orders.until_lost,
        )
    usual = fire[orders.fire], allocate[orders.allocate], counter[orders.counterattack]
    return (*usual, reroll[orders.reroll]) if may_reroll else usual


@passage.register
def _ordered(step: Ordered) -> Passage:
    idle = step.unarmed and step.orders.fire in ("all", "no aa")
    working = (
        *_orders(step.orders, may_reroll=step.may_reroll),
        *([t("Teams with no weapons listed will not fire.")] if idle else []),
    )
    why = t("Standing orders answer an opponent's assault or fire for you, and stay secret until followed.")
    return Passage(bold(t("Standing orders given")), working, subtitle=all_called(step.platoons), why=(why,))
