import io
import random
import zlib

import pytest
from PIL import Image

from rendering import Look, pitch_png
from rendering.pitch import pitch_image
from rendering.png import band, png
from rules import Game, Pitch


@pytest.mark.parametrize("seed", range(20))
def test_bands_join_into_one_valid_stream(seed):
    rng = random.Random(seed)
    width = rng.randint(1, 3000)
    bands = [[rng.randbytes(width) for _ in range(rng.randint(1, 30))] for _ in range(5)]
    lines = [line for each in bands for line in each]
    file = png((width, len(lines)), bytes(768), list(map(band, bands)))
    Image.open(io.BytesIO(file)).verify()
    stream = file[file.index(b"IDAT") + 4 : -16]
    assert zlib.decompress(stream) == b"".join(b"\0" + line for line in lines)


@pytest.mark.parametrize("pitch", [Pitch(), Pitch(12, 16, 4)], ids=str)
def test_reused_bands_give_the_same_picture_as_a_whole_one(pitch):
    rng, game = random.Random(1), Game.new(pitch)
    while not game.outcome and len(game.steps) < 40:
        game = game.play([rng.choice(game.position.legal_steps)])
        for look in Look:
            drawn = Image.open(io.BytesIO(pitch_png(game, look)))
            assert drawn.convert("RGB") == pitch_image(game, look).convert("RGB")
