"""The privacy policy. `make generated` also writes it to docs/privacy.md."""

from bot.frozen import frozen
from bot.present.reply import Button, Reply
from bot.text import Code, Words, t, tn

PRIVACY = Button("privacy", t("Privacy"))


@frozen
class Host:
    """What only the host can say."""

    contact: str = ""
    erase_after_days: int | None = None


def privacy_reply(host: Host) -> Reply:
    removal: Words = t("Removing Umpire from a server deletes nothing.")
    if host.erase_after_days is not None:
        removal = tn(
            "A server's data is erased {n} day after Umpire is removed from it.",
            "A server's data is erased {n} days after Umpire is removed from it.",
            host.erase_after_days,
        )
    lines = (
        t(
            "**What is kept.** Your Discord id, display name and language, the ids of the server and "
            "channel, and what you send to Umpire: commands, forms, files and their results. "
            "It reads no other messages."
        ),
        t("**Why.** To run your games, events and reminders, and so that dice can be checked. Nothing else."),
        t(
            "**Who sees it.** A channel's log is open to whoever can use Umpire there, less any secrets. "
            "The host can read the database and its backups. Umpire sends nothing to anybody but Discord."
        ),
        t("**How long.** Until it is deleted. Unfinished forms go after a day. {removal}", removal=removal),
        t(
            "**Your choices.** {show} counts your data, and {delete} deletes it. A manager deletes "
            "a server's with {server}. Copies stay in the host's backups while those are kept.",
            show=Code("/data show"),
            delete=Code("/data delete"),
            server=Code("/data delete-server"),
        ),
        t(
            "**Contact.** {host}",
            host=host.contact or t("Ask whoever added Umpire to your server who hosts it."),
        ),
    )
    return Reply(lines, verdict=t("Privacy"), private=True)
