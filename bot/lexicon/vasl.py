"""The text in a VASL board archive: the names of its members, and its metadata."""

import re


def root_attributes(metadata: bytes) -> dict[str, str] | None:
    """Of the root alone, so a slip in the rest of the file costs nothing."""
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", metadata.decode("latin-1"))
    if (root := re.search(r"<boardMetadata\s([^<>]{0,2000})>", text)) is None:
        return None
    return {key: value for key, _, value in re.findall(r"""\b(\w+)\s*=\s*(["'])(.*?)\2""", root[1])}


def board_number(name: str) -> str | None:
    """`4` for `04`, and `1a` for `bd1a`."""
    found = re.fullmatch(r"(?:bd)?0*([0-9]{1,3}[ab]?)", name.strip().lower())
    return found[1] if found else None


def names_a_board_member(content: bytes) -> bool:
    """A zip's names are not compressed, so they can be found in one that will not open."""
    return re.search(rb"BoardMetadata\.xml|bd\w{1,20}\.gif", content) is not None
