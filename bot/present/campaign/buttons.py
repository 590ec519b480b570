"""The buttons that run a campaign. Each names the campaign and a deed, so any of them works at any time."""

from dataclasses import replace
from enum import StrEnum

from bot.play.campaign.records import campaign_id
from bot.present.reply import Button
from bot.text import Words, t, tc

ROUTE = "camp"


class Deed(StrEnum):
    """The values are in the ids of posted buttons, and so never change."""

    STATUS = "status"
    JOIN = "join"
    LEAVE = "leave"
    ORDER = "order"
    REPORT = "report"
    REPORTS = "reports"
    CONFIRM = "confirm"
    DISPUTE = "dispute"
    HISTORY = "history"
    LOG = "log"
    EXPORT = "export"
    MORE = "more"
    FORCE = "force"
    ADD_UNITS = "add"
    EDIT_UNIT = "edit"
    DISMISS = "dismiss"
    RECORD = "record"
    REINFORCE = "reinforce"
    PICK_ARMY = "army"
    ORGANISE = "organise"
    TERMS = "terms"
    MAP = "map"
    START = "start"
    OPEN = "open"
    END = "end"
    DEADLINE = "deadline"
    ORDER_FOR = "order-for"
    RULE = "rule"
    CORRECT = "correct"
    GIVE = "give"
    MOVE = "move"
    CALL_OFF = "call-off"
    ARRANGE = "arrange"
    ANY_FORCE = "any-force"


_LABELS: dict[Deed, Words] = {
    Deed.STATUS: t("Campaign"),
    Deed.JOIN: tc("campaign", "Join"),
    Deed.LEAVE: t("Leave the campaign"),
    Deed.ORDER: t("Give an order"),
    Deed.REPORT: t("Report a game"),
    Deed.REPORTS: t("Answer a report"),
    Deed.CONFIRM: t("Confirm"),
    Deed.DISPUTE: t("Dispute"),
    Deed.HISTORY: t("Results"),
    Deed.LOG: t("Log"),
    Deed.EXPORT: t("Export to CSV"),
    Deed.MORE: t("More"),
    Deed.FORCE: t("My force"),
    Deed.ADD_UNITS: t("Add units"),
    Deed.EDIT_UNIT: t("Edit a unit"),
    Deed.DISMISS: t("Dismiss units"),
    Deed.RECORD: t("Enter losses"),
    Deed.REINFORCE: t("Restore all losses"),
    Deed.PICK_ARMY: t("Pick my army"),
    Deed.ORGANISE: t("Organise"),
    Deed.TERMS: t("Sides and terms"),
    Deed.MAP: t("Set the map"),
    Deed.START: t("Start the turn"),
    Deed.OPEN: t("Open the orders"),
    Deed.END: t("End the turn"),
    Deed.DEADLINE: t("Move the deadline"),
    Deed.ORDER_FOR: t("Order for a player"),
    Deed.RULE: t("Enter a result"),
    Deed.CORRECT: t("Correct a result"),
    Deed.GIVE: t("Give a territory"),
    Deed.MOVE: t("Move or remove a player"),
    Deed.CALL_OFF: t("Call off a battle"),
    Deed.ARRANGE: t("Add a battle"),
    Deed.ANY_FORCE: t("A player's force"),
}


def button(campaign: str, deed: Deed, *about: int) -> Button:
    return Button(":".join(map(str, (ROUTE, campaign_id(campaign), deed, *about))), _LABELS[deed])


def buttons(campaign: str, *deeds: Deed) -> tuple[Button, ...]:
    """The first is the likely next step."""
    first, *rest = (button(campaign, deed) for deed in deeds)
    return replace(first, style="primary"), *rest
