"""Playing by taps alone."""

import re

from tests.support.club import BUTTON, SELECTS


class Phone:
    """One player's screen. `panel` is their private panel, and `last` the newest message shown."""

    def __init__(self, player, channel=None):
        self.player, self.channel = player, channel or player.club.channel
        self.panel = self.last = self.form = None
        self.taps = 0

    async def open(self):
        self.panel = self.last = await self.player.slash("play", self.channel)
        return self.last

    @property
    def offered(self):
        """The labels of the buttons and of the menus' options."""
        return labels_on(self.last)

    async def tap(self, *labels, on=None):
        """Press each in turn, on the newest message unless `on` is given. The start of a label will do.

        An option of a menu counts as two taps. In a menu that takes several, it is ticked or unticked.
        """
        for label in labels:
            said, on = on or self.last, None
            await self.press(said, *_control_labelled(said, label))
        return self.last

    async def press(self, said, control, option=None):
        actor = self.player._actor(said.message.channel_id)
        self.taps += 2 if option else 1
        if option is None:
            return self._see(
                await self.player._act(actor.click(said.message, custom_id=control["custom_id"]))
            )
        values = [option["value"]]
        if control.get("max_values", 1) > 1 or control.get("min_values") == 0:
            ticked = {each["value"] for each in control["options"] if each.get("default")}
            values = sorted(ticked ^ {option["value"]})
            if control.get("max_values", 1) == 1:
                values = sorted({option["value"]} - ticked)
        acting = actor.select(said.message, values, custom_id=control["custom_id"])
        return self._see(await self.player._act(acting))

    async def fill(self, typed):
        """Send the form that the last tap opened. A file is `(name, bytes)`."""
        self.taps += 1
        return self._see(await self.player.submit(self.form, typed))

    def _see(self, said):
        self.form = said if said.modal else None
        for message in (said, *said.followups):
            if message.message:
                self.last = message
                self.panel = message if is_panel(message) else self.panel
        return said


def is_panel(said):
    return any(control["custom_id"].startswith("panel:") for control in said.controls)


def choices_on(said):
    """Each button, and each menu with each of its options."""
    for control in said.controls:
        if control["type"] == BUTTON:
            yield control, None
        elif control["type"] in SELECTS:
            yield from ((control, option) for option in control.get("options", ()))


def labels_on(said):
    return [(option or control)["label"] for control, option in choices_on(said)]


def _control_labelled(said, label):
    bare = [re.sub("^[☐☑] ", "", each) for each in labels_on(said)]
    fitting = [at for at, each in enumerate(bare) if each == label]
    fitting = fitting or [at for at, each in enumerate(bare) if each.startswith(label)]
    assert fitting, f"no {label!r} among {bare}, under:\n{said.text}"
    return list(choices_on(said))[fitting[0]]
