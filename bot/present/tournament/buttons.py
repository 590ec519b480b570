"""The buttons that lead to an event's desk."""

from bot.play.engine.caller import Scope
from bot.play.tournament.event import event_number
from bot.present.reply import Button
from bot.text import Words

ROUTE = "event"


def event_button(key: Scope, chore: str, label: Words, *, primary: bool = False) -> Button:
    return Button(f"{ROUTE}:{event_number(key)}:{chore}", label, "primary" if primary else "secondary")
