"""Invented formats for the library, in a module that the worker can import."""

import io
import zipfile

from bot.errors import Invalid
from bot.rules.library import LibraryReader, Listing
from bot.text import t


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, compression)
    return content.getvalue()


def bestiary(title, **strengths):
    return "\n".join([f"BESTIARY {title}", *(f"{name}={n}" for name, n in strengths.items())]).encode()


def atlas(title):
    """A format that is itself a zip."""
    return zipped({"atlas.txt": title, "inside.txt": bestiary("Not for unpacking")})


def _read_bestiary(content):
    if not content.startswith(b"BESTIARY "):
        return None
    title, *lines = content.decode().removeprefix("BESTIARY ").splitlines()
    if not all("=" in line for line in lines):
        raise Invalid("A beast has no strength.")
    return title, {name: int(strength) for name, strength in (line.split("=") for line in lines)}


def _read_atlas(content):
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return None
    archive = zipfile.ZipFile(io.BytesIO(content))
    return archive.read("atlas.txt").decode() if "atlas.txt" in archive.namelist() else None


BESTIARY = LibraryReader(
    "test.bestiary",
    t("Bestiaries"),
    _read_bestiary,
    lambda read: Listing(identity=read[0].lower(), title=read[0], names=tuple(read[1])),
)
ATLAS = LibraryReader(
    "test.atlas", t("Atlases"), _read_atlas, lambda title: Listing(identity=title, title=title)
)
