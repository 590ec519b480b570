"""The maps that a server keeps by name, or outside a server a user."""

from collections.abc import Iterable, Sequence

from bot.errors import Illegal, Invalid
from bot.lexicon.spelling import folded
from bot.play.engine.caller import Caller
from bot.play.engine.documents import Documents
from bot.play.engine.transaction import ServerCommand, Transaction
from bot.rules.core import Step
from bot.rules.library import Pin, Pinning
from bot.rules.records import Record, Value
from bot.text import Code, t

MAX_MAPS = 50
MAX_MAPS_EACH = 20
"""So that one member cannot use up the server's places. Managers are exempt."""


class ListedMap(Value):
    name: str
    game: str
    saver: int


class SavedMaps(Record):
    kind = "atlas"

    maps: tuple[ListedMap, ...] = ()

    def find(self, name: str) -> ListedMap | None:
        return next((each for each in self.maps if folded(each.name) == folded(name)), None)

    def without(self, name: str, caller: Caller) -> "SavedMaps":
        old = self.find(name)
        if old and old.saver != caller.person.id and not caller.is_manager:
            cause = t(
                "Only whoever saved {name}, or a server manager, can replace or forget it.",
                name=Code(old.name),
            )
            raise Illegal(cause)
        return SavedMaps(maps=tuple(each for each in self.maps if each != old))

    def with_map(self, name: str, game: str, caller: Caller) -> "SavedMaps":
        others, saver = self.without(name, caller).maps, caller.person.id
        if len(others) >= MAX_MAPS:
            raise Invalid(
                t("{limit} maps are saved here, which is the limit. Forget one first.", limit=MAX_MAPS)
            )
        if sum(each.saver == saver for each in others) >= MAX_MAPS_EACH and not caller.is_manager:
            raise Invalid(t("You can save {limit} maps at most. Forget one first.", limit=MAX_MAPS_EACH))
        maps = (*others, ListedMap(name=name, game=game, saver=saver))
        return SavedMaps(maps=tuple(sorted(maps, key=lambda each: folded(each.name))))


class SavedMap(Pinning):
    """One map's text, in a document of its own so that listing the maps does not load them."""

    kind = "atlas.sheet"

    text: str
    artwork: dict[str, Pin] = {}  # noqa: RUF012 (pydantic copies defaults)
    """The file of each real board, by its number."""

    def pins(self) -> Iterable[Pin]:
        return self.artwork.values()


async def map_index(documents: Documents) -> SavedMaps:
    return await documents.load(SavedMaps, documents.caller.home)


async def find_map(documents: Documents, name: str) -> SavedMap | None:
    return await documents.find(SavedMap, documents.caller.home, folded(name))


class MapSaved(Step):
    kind = "atlas.map-saved"

    name: str
    replaced: bool


class MapForgotten(Step):
    kind = "atlas.map-forgotten"

    name: str


class SaveMap(ServerCommand):
    kind = "atlas.save"

    name: str
    game: str
    text: str
    artwork: dict[str, Pin] = {}  # noqa: RUF012 (pydantic copies defaults)

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        before, caller = await map_index(transaction), transaction.caller
        await transaction.save(before.with_map(self.name, self.game, caller), caller.home)
        await transaction.save(SavedMap(text=self.text, artwork=self.artwork), caller.home, folded(self.name))
        return [MapSaved(name=self.name, replaced=before.find(self.name) is not None)]


class ForgetMap(ServerCommand):
    kind = "atlas.forget"

    name: str

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        before, caller = await map_index(transaction), transaction.caller
        if (listed := before.find(self.name)) is None:
            cause = t("No map called {name} is saved here.", name=Code(self.name[:40]))
            own = [each.name for each in before.maps if caller.is_manager or each.saver == caller.person.id]
            raise Invalid(cause, [f"forget:{name}" for name in own[:5]])
        await transaction.save(before.without(self.name, caller), caller.home)
        await transaction.drop(SavedMap, caller.home, folded(self.name))
        return [MapForgotten(name=listed.name)]
