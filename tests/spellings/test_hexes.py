"""What version 0.1.0 made of each spelling in the hex games. A line holds all those with one meaning."""

import json
from pathlib import Path

import pytest

from bot.rules.asl.input.shots import read_defenders, read_order
from bot.rules.core import Context
from bot.rules.hexes.input.map.text import read_map
from bot.rules.hexes.map_changes import blank_boards
from bot.rules.hexes.map_export import write_map
from bot.rules.warstorm.input.cells import read_address, read_size
from bot.rules.warstorm.input.table_text import read_table
from bot.rules.warstorm.input.targets import read_target
from bot.rules.warstorm.table import SpottingTable


def mapped(game, typed):
    board = blank_boards()[game]
    written = write_map(read_map(typed, board.map.layout, board.terrains(Context())))
    # A released map was always typed, which the export of a bare layout now has to say.
    return written.removesuffix("artwork: no\n")


def entries(typed):
    read = read_table(typed, SpottingTable(), {}).entries
    return {
        "cells": sorted(f"{each.size}, {each.terrain}, {each.cell}" for each in read.cells)
    } | read.terrains


def defenders(typed):
    units = read_defenders(typed)
    return [unit.model_dump(exclude_defaults=True, exclude={"name"}) for unit in units]


READERS = {
    "warstorm map": lambda typed: mapped("warstorm", typed),
    "asl map": lambda typed: mapped("asl", typed),
    "asl terrain": lambda typed: read_order({"firepower": 1, "terrain": typed}, {}).terrain,
    "situation": lambda typed: list(read_order({"firepower": 1, "situation": typed}, {}).situation),
    "morale": defenders,
    "warstorm terrain": lambda typed: read_target(typed, SpottingTable(), {}, None)[0],
    "size": read_size,
    "address": lambda typed: list(read_address(typed, SpottingTable())),
    "table": entries,
}


@pytest.mark.parametrize("reader", READERS)
def test_a_released_spelling_keeps_its_meaning(reader):
    lines = map(json.loads, Path(__file__).with_name("hexes.jsonl").read_text("utf-8").splitlines())
    meant = {typed: line["means"] for line in lines if line["reader"] == reader for typed in line["typed"]}
    assert meant
    assert {typed: READERS[reader](typed) for typed in meant} == meant
