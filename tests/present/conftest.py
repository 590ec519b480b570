import pytest

from bot.present.hexes.picture.canvas import HexCanvas
from bot.present.language import language


@pytest.fixture
def texts(monkeypatch):
    """All that has been written on pictures of maps."""
    written, write = [], HexCanvas.text

    def record(canvas, words, *args, **options):
        written.append(language().plain(words))
        write(canvas, words, *args, **options)

    monkeypatch.setattr(HexCanvas, "text", record)
    return written
