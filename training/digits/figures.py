"""Trains the small network that spots one typeset figure: 0 to 9, or a letter from A to G.

It reads what the digit network cannot: cages' sums, and the symbols of grids larger than 9x9. The
product slides a window over the print, so the network also learns to answer "nothing" unless a
figure of the right height stands in the window's middle. It needs only NumPy and Pillow.

    python training/digits/figures.py FONTS

FONTS holds an unpacked folder for each of PACKAGES, as `fetch.sh` leaves them.
"""

import re
import struct
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

Floats = NDArray[np.float32]
Face = dict[str, tuple[Image.Image, float]]
Layers = list[tuple[Floats, Floats]]

COMMON = ["liberation2", "roboto-unhinted", "open-sans", "dejavu-core", "texgyre"]
OTHERS = ["crosextra-carlito", "crosextra-caladea", "cabin", "cantarell", "clear-sans", "go"]
OTHERS += ["comic-neue", "hack", "karla", "manrope", "quicksand", "roboto-slab", "sora", "play"]
HELD_OUT = ["oxygen", "adf-tribun", "b612"]
PACKAGES = COMMON + OTHERS + HELD_OUT
UNFIT_FILES = re.compile("ital|obli|thin|hairline|chorus|math|smallcaps", re.IGNORECASE)
MODEL = Path(__file__).parents[2] / "crates/sudoku-scan/model"

# The window in pixels, and the height of a digit in it. `figures.rs` has the same.
WIDTH, HEIGHT, FIGURE = 16, 20, 12
# Output 0 is "nothing", and these follow. Small letters count as their capitals.
SYMBOLS = "0123456789ABCDEFG"
SIZES = [WIDTH * HEIGHT, 192, 96, 24]
# Added to a window's deviation, so that bare paper is not blown up into noise.
LEAST_DEVIATION = 0.02
# Scenes are drawn on a square of this side, with digits this high, and then made coarser.
SIDE, DRAWN = 112, 28
SCENES, EPOCHS, BATCH = 45_000, 9, 256


def load_face(path: Path) -> Face:
    """Each figure's ink, on a canvas whose middle is that of a digit, and its advance."""
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8")
    font = ImageFont.truetype(path, 100 * DRAWN / (bottom - top))
    face = {}
    for figure in SYMBOLS + "abcdefg":
        canvas = Image.new("L", (2 * DRAWN, 2 * DRAWN))
        ImageDraw.Draw(canvas).text((DRAWN / 3, 1.5 * DRAWN), figure, 255, font, "ls")
        left, _, right, _ = canvas.getbbox() or (0, 0, 1, 0)
        face[figure] = canvas.crop((left, 0, right, 2 * DRAWN)), font.getlength(figure)
    return face


def load_faces(fonts: Path, packages: list[str]) -> list[list[Face]]:
    files = [sorted((fonts / f"fonts-{name}").rglob("*.[ot]tf")) for name in packages]
    fit = [[path for path in paths if not UNFIT_FILES.search(path.name)] for paths in files]
    return [[load_face(path) for path in paths if not path.is_symlink()] for paths in fit]


def rule(pen: ImageDraw.ImageDraw, at: float, upright: bool, rng: Generator) -> None:
    """A line of the grid or of a cage: solid, dashed or dotted."""
    width, ink = int(rng.choice([1, 2, 2, 3, 3, 4, 6, 9])), int(rng.uniform(70, 255))
    dash = SIDE if width > 4 or rng.random() < 0.4 else rng.uniform(2, 18)
    period = dash + rng.uniform(2, 10)
    for start in np.arange(-rng.uniform(0, period) * (dash < SIDE), SIDE, period):
        box = (start, at - width / 2, start + dash, at - width / 2 + (width - 1))
        pen.rectangle((box[1], box[0], box[3], box[2]) if upright else box, ink)


def scene(face: Face, rng: Generator) -> tuple[Image.Image, list[tuple[str, float]]]:
    """Up to two figures among lines, and the middle of each across the scene."""
    kind = rng.random()
    digits = "".join(rng.choice(list(SYMBOLS[:10]), 2))
    letter = str(rng.choice(list("ABCDEFGabcdefg")))
    text = "" if kind < 0.08 else letter if kind < 0.3 else digits[0] if kind < 0.48 else digits
    if len(text) == 2 and rng.random() < 0.5:
        text = str(rng.choice(list("11123"))) + text[1]
    squeeze, spacing = rng.uniform(0.82, 1.12), rng.uniform(0.86, 1.08)
    advances = [face[figure][1] * squeeze * spacing for figure in text]
    left = (SIDE - sum(advances)) / 2
    ink, middles, x = Image.new("L", (SIDE, SIDE)), [], left
    for figure, advance in zip(text, advances, strict=True):
        glyph = face[figure][0]
        glyph = glyph.resize((max(round(glyph.width * squeeze), 1), glyph.height))
        start = round(x + (advance - glyph.width) / 2)
        ink.paste(255, (start, SIDE // 2 - DRAWN), glyph)
        middles.append((figure, start + glyph.width / 2))
        x += advance

    lines = Image.new("L", (SIDE, SIDE))
    pen, top = ImageDraw.Draw(lines), (SIDE - DRAWN) / 2
    for upright, edge in ((True, left), (False, top)):
        if rng.random() < 0.7:
            rule(pen, edge + rng.uniform(-10, 10), upright, rng)
    # A cage's outline gives way to its sum, but a line of the grid may touch it.
    if text:
        gap = rng.uniform(0, 5)
        pen.rectangle((left - gap, top - gap, x + gap, top + DRAWN + gap), 0)
    for upright, edge, away in ((True, left, -1), (False, top, -1), (False, top + DRAWN, 1)):
        if rng.random() < (0.55 if away < 0 else 0.15):
            rule(pen, edge + away * rng.uniform(1, 18), upright, rng)
    if rng.random() < 0.25:
        rule(pen, x + rng.uniform(4, 30), True, rng)
    if rng.random() < 0.25:
        large = face[str(rng.integers(1, 10))][0]
        large = large.resize((3 * large.width, 3 * large.height))
        lines.paste(255, (int(x + rng.uniform(-12, 15)), int(top + rng.uniform(-25, 0))), large)

    picture = ImageChops.lighter(ink, lines).rotate(rng.normal(0, 1), Image.Resampling.BILINEAR)
    side = round(SIDE / DRAWN * np.exp(rng.uniform(np.log(6), np.log(24))))
    picture = picture.resize((side, side), Image.Resampling.BOX)
    if rng.random() < 0.5:
        picture = picture.filter(ImageFilter.GaussianBlur(rng.uniform(0.04, 0.085) * side / 4))
    levels = (np.asarray(picture, np.float32) / 255) ** rng.uniform(0.6, 1.5)
    grain = rng.standard_normal(levels.shape, np.float32) * 0.08 * rng.random() ** 2
    return Image.fromarray(((levels + grain) * rng.uniform(0.25, 1)).astype(np.float32)), middles


def window(picture: Image.Image, x: float, y: float, zoom: float) -> Floats:
    """Around a point of the scene as it was drawn. Mirrors `figures.rs`."""
    scale = picture.width / SIDE
    across, down = (pixels * DRAWN / FIGURE * zoom / 2 for pixels in (WIDTH, HEIGHT))
    x, y = min(max(x, across), SIDE - across), min(max(y, down), SIDE - down)
    edges = [
        min(max(at * scale, 0), picture.width)
        for at in (x - across, y - down, x + across, y + down)
    ]
    box = (edges[0], edges[1], edges[2], edges[3])
    return np.asarray(picture.resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR, box)).ravel()


def samples(families: list[list[Face]], scenes: int, rng: Generator) -> tuple[Floats, np.ndarray]:
    windows, labels, pixel = [], [], DRAWN / FIGURE
    for _ in range(scenes):
        family = families[rng.integers(len(families))]
        picture, middles = scene(family[rng.integers(len(family))], rng)
        for figure, middle in middles * 3:
            right, down, zoom = rng.uniform(-1, 1, 3) * (1.1 * pixel, 1.2 * pixel, 0.12)
            windows.append(window(picture, middle + right, SIDE / 2 + down, np.exp(zoom)))
            labels.append(1 + SYMBOLS.index(figure.upper()))
        for _ in range(6):
            right, down, zoom = rng.uniform(-1, 1, 3) * (14 * pixel, 10 * pixel, 0.7)
            # Most misses that matter lie on the figures' own line.
            if rng.random() < 0.5:
                down, zoom = down / 9, zoom / 6
            x = SIDE / 2 + right
            is_off = all(abs(x - middle) > 2.2 * pixel for _, middle in middles)
            if is_off or abs(down) > 2.6 * pixel or abs(zoom) > 0.3:
                windows.append(window(picture, x, SIDE / 2 + down, np.exp(zoom)))
                labels.append(0)
    inputs = np.stack(windows)
    inputs -= inputs.mean(1, keepdims=True)
    inputs /= inputs.std(1, keepdims=True) + LEAST_DEVIATION
    return inputs, np.array(labels)


def forward(layers: Layers, inputs: Floats) -> list[Floats]:
    """The input of each layer, and then the scores."""
    values = [inputs]
    for weights, biases in layers[:-1]:
        values.append(np.maximum(values[-1] @ weights + biases, 0))
    return [*values, values[-1] @ layers[-1][0] + layers[-1][1]]


def fit(inputs: Floats, labels: np.ndarray, rng: Generator) -> Layers:
    """Gradient descent with momentum on the cross-entropy."""
    layers = [
        (rng.standard_normal((a, b), np.float32) * (1 / a) ** 0.5, np.zeros(b, np.float32))
        for a, b in pairwise(SIZES)
    ]
    speeds = [[np.zeros_like(part) for part in layer] for layer in layers]
    batches = len(labels) // BATCH
    for epoch in range(EPOCHS):
        order = rng.permutation(len(labels))[: batches * BATCH].reshape(batches, BATCH)
        for step, batch in enumerate(order, epoch * batches):
            rate = 0.08 * min(step / 200, 1 - step / (EPOCHS * batches))
            *values, scores = forward(layers, inputs[batch])
            error = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -30))
            error /= error.sum(1, keepdims=True)
            error[np.arange(BATCH), labels[batch]] -= 1
            error /= BATCH
            for layer, speed, value in reversed(list(zip(layers, speeds, values, strict=True))):
                slopes = value.T @ error + 1e-4 * layer[0], error.sum(0) + 1e-4 * layer[1]
                if value is not values[0]:
                    error = (error @ layer[0].T) * (value > 0)
                for part, moving, slope in zip(layer, speed, slopes, strict=True):
                    moving *= 0.9
                    moving += slope
                    part -= rate * moving
    return layers


def rounded(values: Floats) -> Floats:
    """To steps that cost no accuracy, and let the file be packed small for the browser."""
    return (np.round(values * 1024) / 1024).astype(np.float32)


def main() -> None:
    fonts, rng = Path(sys.argv[1]), np.random.default_rng(1)
    families = load_faces(fonts, COMMON) * 3 + load_faces(fonts, OTHERS)
    layers = fit(*samples(families, SCENES, rng), rng)
    layers = [(rounded(weights), rounded(biases)) for weights, biases in layers]
    with (MODEL / "figures.bin").open("wb") as file:
        for weights, biases in layers:
            file.write(struct.pack("<4I", len(biases), len(weights), 1, 1))
            file.write(weights.astype("<f4").tobytes() + biases.astype("<f4").tobytes())

    inputs, labels = samples(load_faces(fonts, HELD_OUT), SCENES // 30, rng)
    scores = forward(layers, inputs)[-1]
    is_digit = (labels > 0) & (labels <= 10)
    print(f"{len(labels)} held-out windows: {np.mean(scores.argmax(1) == labels):.1%} right")
    right = scores[is_digit, 1:11].argmax(1) + 1 == labels[is_digit]
    print(f"{len(right)} digits among them: {np.mean(right):.1%} told from the other digits")


if __name__ == "__main__":
    main()
