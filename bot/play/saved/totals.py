"""What a user keeps for themselves."""

from bot.frozen import frozen
from bot.play.engine.documents import Documents
from bot.play.engine.shelves import Shelf
from bot.play.saved.drafts import drafts_of
from bot.play.saved.maps import SavedMaps
from bot.play.saved.rolls import SavedRolls
from bot.play.saved.units import saved_names
from bot.rules.ruleset import rulesets


@frozen
class SavedTotals:
    rolls: int
    things: int
    """Armies, platoons and trains."""
    maps: int
    files: int
    entries: int
    drafts: int


async def saved_totals(documents: Documents) -> SavedTotals:
    user = documents.caller.user
    return SavedTotals(
        rolls=len((await documents.load(SavedRolls, user)).rolls),
        things=sum([len(await saved_names(documents, ruleset)) for ruleset in rulesets()]),
        maps=len((await documents.load(SavedMaps, user)).maps),
        files=len((await documents.load(Shelf, user)).files),
        entries=(await documents.store.head(user)).number,
        drafts=len(await drafts_of(documents)),
    )
