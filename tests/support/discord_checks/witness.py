"""Watches what passes between the bot and the simulator, and notes whatever Discord would refuse."""

import logging
import os
import pickle
import re
import time
from contextlib import contextmanager, suppress
from copy import deepcopy
from unittest.mock import patch

from simcord import interactions
from simcord.http import router

from bot.play.game.fair_play import Attempt
from bot.present.explanations import shown_examples
from bot.questions import Unclear
from cogs.glue.receiving import errors
from tests.support.discord_checks.limits import FILE_LIMIT, Request, request_faults, text_of
from tests.support.discord_checks.openapi import schema_faults
from tests.support.examples import faults

GUILD_INSTALL, USER_INSTALL = "0", "1"
EPHEMERAL = 64
UPDATE, FORM = 7, 9


class Witness(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.requests = []
        self.last_written = {}
        self.notified = {}
        """The request that created each message. An edit notifies nobody, nor does filling in a deferral."""
        self._form_ids = set()
        self.errors = []
        self.expecting_errors = False
        self.refusal = None
        """The refusal or question that the latest interaction ended in, if any."""
        self.examples = ()
        """What that refusal suggested."""
        self.locale = "en-US"
        self.user_installed = False
        # Counted in processor time on the bot's thread, so that a busy machine fails no test.
        self.seconds_to_answer = 3.0
        self._faults = []
        self._open = {}
        self._dispatch = router.dispatch
        self._base_payload = interactions.base_payload
        self._reply = errors._reply
        self._attempt = Attempt.on

    @contextmanager
    def watching(self):
        logging.getLogger().addHandler(self)
        try:
            with (
                patch.object(router, "dispatch", self._on_request),
                patch.object(interactions, "base_payload", self._on_interaction),
                patch.object(errors, "_reply", self._on_refusal),
                patch.object(Attempt, "on", lambda attempt, state: self._on_rule(attempt, state)),
            ):
                yield self
        finally:
            logging.getLogger().removeHandler(self)

    def check(self):
        """Fail on every fault since the last check."""
        for interaction, _, user_installed in self._open.values():
            if not interaction.responded:
                self._faults.append("an interaction was never acknowledged")
            if interaction.loading:
                self._faults.append("an interaction was deferred and never finished")
            if user_installed and len(interaction.followup_ids) > 5:
                self._faults.append("over 5 follow-ups from a user-installed app")
        faults, self._faults, self._open = self._faults, [], {}
        if faults:
            raise AssertionError("\n".join(faults))

    def emit(self, record):
        if self.expecting_errors:
            self.errors.append(record)
        else:
            self._faults.append(f"an error was logged: {self.format(record)}")

    async def _on_rule(self, attempt, state):
        try:
            return await self._attempt(attempt, state)
        except Unclear:
            dice = deepcopy(attempt.dice)  # The attempt's own copy is lost with its exception.
            with suppress(Unclear):
                attempt.rule(state, attempt.context, dice)
            if dice.drawn:
                self._faults.append("a die was drawn before a question, and will be drawn afresh after it")
            raise

    async def _on_refusal(self, interaction, error, refusal, examples):
        reply = await self._reply(interaction, error, refusal, examples)
        self.refusal, self.examples = refusal, shown_examples(refusal, examples)
        return reply

    def _on_interaction(self, backend, **fields):
        self.refusal, self.examples = None, ()
        interaction, payload = self._base_payload(backend, **fields)
        owners = {GUILD_INSTALL: str(interaction.guild_id or 0)}
        if self.user_installed:
            owners = {USER_INSTALL: str(interaction.user_id)}
        payload.update(
            locale=self.locale, authorizing_integration_owners=owners, attachment_size_limit=FILE_LIMIT
        )
        self._open[interaction.token] = (interaction, time.thread_time(), self.user_installed)
        return interaction, payload

    def _on_request(self, backend, method, path, *, json=None, files=None, **rest):
        request = Request(method, path, pickle.loads(pickle.dumps(json)), tuple(map(_size, files or [])))
        self.requests.append(request)
        self._faults += [*self._turn_faults(request), *request_faults(request), *schema_faults(request)]
        self._faults += self._client_faults(request)
        is_edit = method != "POST" or request.callback == UPDATE or self._fills_a_deferral(request)
        response = self._dispatch(backend, method, path, json=json, files=files, **rest)
        if request.message and text_of(request.message) and response:
            written = response["resource"]["message"] if request.callback else response
            self.last_written[int(written["id"])] = request.message
            if not is_edit:
                self.notified[int(written["id"])] = request.message
        return response

    def _fills_a_deferral(self, request):
        return any(self._open[part][0].loading for part in request.path.split("/") if part in self._open)

    def _client_faults(self, request):
        """What Discord's API takes, and its clients get wrong."""
        if request.callback and request.file_sizes:
            yield "a file in the first response can miss the three seconds"
        if request.callback == FORM:
            if (form := request.body["data"]["custom_id"]) in self._form_ids:
                yield f"a phone would show its cached form {form}"
            self._form_ids.add(form)
        if request.message and self.locale == "en-US":
            for example in re.findall(r"(?<![\\`])`(/[a-z][^`]*:[^`]*)`", text_of(request.message)):
                yield from (f"{example}: {fault}" for fault in faults(example) if "choice" in fault)

    def _turn_faults(self, request):
        """What is wrong with a request only as an answer to its interaction."""
        if self.user_installed and request.path.startswith("/channels/"):
            yield "a user-installed app cannot use the channel"
        token = next((part for part in request.path.split("/") if part in self._open), None)
        if token is None:
            return
        interaction, began, _ = self._open[token]
        if request.callback and time.thread_time() - began > self.seconds_to_answer:
            yield "the bot blocked for too long before its first response"
        if request.callback in (6, 7) and interaction.source_message_id is None:
            yield f"callback type {request.callback} needs a clicked message"
        if request.method == "POST" and not request.callback and interaction.loading:
            private = bool(request.body.get("flags", 0) & EPHEMERAL)
            if private and not interaction.ephemeral:
                yield "a private follow-up to a public defer is shown to everybody"


def _size(file):
    start = file.fp.tell()
    size = file.fp.seek(0, os.SEEK_END) - start
    file.fp.seek(start)
    return size
