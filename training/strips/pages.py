"""Renders patches of pages: print, typescript, handwriting, forms and pictures, some photocopied.

A patch holds ink, from 0 (paper) to 255, at about 150 dots an inch. It is drawn at twice that.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

Array = NDArray[np.float32]
Bytes = NDArray[np.uint8]

WIDTH, HEIGHT = 448, 256
DRAWN = (2 * WIDTH, 2 * HEIGHT)
# Each kind's share of the patches, and a pattern for its fonts' file names.
FONT_KINDS = [
    (0.25, r"Courier|cursor|FreeMono|LiberationMono|cmuntt|cmuntb|PTM|OCRB\.|SansMono"),
    (0.22, r"LiberationSerif|termes|FreeSerif|schola|pagella|bonum|Caladea"),
    (0.22, r"LiberationSans|heros|FreeSans|Carlito"),
    (0.19, r"cmun|Garamond|Lato-[RBIM]|Libertine_R|OldSt|OpenSans|PT|Charis|DejaVu|adventor"),
    (0.12, r"Breip|Comic|Dancing|dkg|Kristi|Rufscript|Delphine|SteveHand|chorus"),
]
EMPHASIS = re.compile(r"bold|italic|oblique", re.IGNORECASE)
PROSE = ["work", "law", "politics", "science", "people", "wisdom", "cookie", "computers"]
FOREIGN_PROSE = ["de/zitate", "es/vida.fortunes"]


@dataclass
class Face:
    """A font at one size, which keeps the glyphs that it has drawn."""

    font: ImageFont.FreeTypeFont
    glyphs: dict[str, tuple[Bytes, int, int, float]] = field(default_factory=dict)

    def glyph(self, letter: str) -> tuple[Bytes, int, int, float]:
        """Its ink, the ink's corner from the pen, and the pen's advance."""
        if letter not in self.glyphs:
            left, top, right, bottom = map(int, self.font.getbbox(letter, anchor="ls"))
            ink = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
            ImageDraw.Draw(ink).text((-left, -top), letter, 255, self.font, anchor="ls")
            self.glyphs[letter] = (np.asarray(ink), left, top, self.font.getlength(letter))
        return self.glyphs[letter]


def stamp(page: Bytes, ink: Bytes, x: int, y: int) -> None:
    if x >= 0 and y >= 0:
        under = page[y : y + ink.shape[0], x : x + ink.shape[1]]
        np.maximum(under, ink[: under.shape[0], : under.shape[1]], out=under)


class Press:
    """Makes patches from the fonts and prose that fetch.sh left in a folder."""

    def __init__(self, rng: Generator, folder: Path) -> None:
        self.rng = rng
        fonts = sorted(path for path in folder.rglob("*.[ot]tf") if not path.is_symlink())
        self.fonts = [[f for f in fonts if re.search(kind, f.name)] for _, kind in FONT_KINDS]
        self.prose = [
            "".join(next(folder.rglob(f"games/fortunes/{name}")).read_text() for name in names)
            .replace("%", "")
            .replace("--", "")
            .split()
            for names in (PROSE, FOREIGN_PROSE)
        ]
        self.grain = rng.standard_normal((2 * DRAWN[1], 2 * DRAWN[0]), np.float32)

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def field(self, cell: float) -> Array:
        """Smooth noise of about unit spread, with blobs `cell` pixels across."""
        columns, rows = (int(side / cell) + 2 for side in DRAWN)
        x, y = self.rng.integers(DRAWN[0] - 2), self.rng.integers(DRAWN[1] - 2)
        coarse = Image.fromarray(self.grain[y : y + rows, x : x + columns])
        return np.asarray(coarse.resize(DRAWN, Image.Resampling.BILINEAR)) * np.float32(1.4)

    def font(self, kind: int) -> Path:
        font = self.fonts[kind][self.rng.integers(len(self.fonts[kind]))]
        return self.font(kind) if EMPHASIS.search(font.name) and self.chance(0.75) else font

    def words(self, foreign: bool, figures: float) -> list[str]:
        prose = self.prose[foreign]
        start = self.rng.integers(len(prose) - 40)
        numbers = (f"{10 ** self.rng.uniform(0, 5):,.{self.rng.choice([0, 2])}f}" for _ in prose)
        return [next(numbers) if self.chance(figures) else w for w in prose[start : start + 40]]

    def text(self) -> Bytes:
        rng = self.rng
        kind = int(rng.choice(len(FONT_KINDS), p=[share for share, _ in FONT_KINDS]))
        by_hand, typed = kind == len(FONT_KINDS) - 1, kind == 0 and self.chance(0.5)
        size = np.clip(rng.lognormal(np.log(45), 0.2), 26, 80) * (1.3 if by_hand else 1)
        size *= rng.uniform(1.5, 3) if self.chance(0.05) else 1
        face = Face(ImageFont.truetype(self.font(kind), size, layout_engine=ImageFont.Layout.BASIC))
        leading = size * (rng.uniform(1.0, 1.35) if self.chance(0.8) else rng.uniform(1.35, 2.1))
        tracking = 0 if self.chance(0.5) else rng.normal(0, 0.025) * size
        wobble = 1.5 if by_hand else rng.uniform(0.3, 1) if typed else 0
        form, foreign = self.chance(0.25), self.chance(0.12)
        figures = 0.7 if form and self.chance(0.3) else 0.03
        margin = 200
        page = np.zeros((DRAWN[1] + 2 * margin, DRAWN[0] + 2 * margin), np.uint8)
        indent = rng.uniform(margin, 500) if self.chance(0.15) else rng.uniform(50, margin)
        for baseline in np.arange(margin + rng.uniform(0, leading), len(page) - 150, leading):
            if self.chance(0.08):
                continue
            x = indent if self.chance(0.85) else rng.uniform(indent, DRAWN[0])
            end = rng.uniform(x, page.shape[1]) if self.chance(0.2) else page.shape[1] - margin
            capitals, underlined = self.chance(0.08), self.chance(0.06)
            stretch = rng.uniform(0, 0.25) * size if kind > 0 and self.chance(0.3) else 0
            rule, weight = int(baseline + size * 0.12), rng.integers(2, 5)
            for word in self.words(foreign, figures):
                start = x
                shakes = rng.normal(0, wobble, (len(word) + 1, 2)).tolist()
                for letter, (dx, dy) in zip(
                    (word.upper() if capitals else word) + " ", shakes, strict=False
                ):
                    ink, left, top, advance = face.glyph(letter)
                    stamp(page, ink, round(x + left + dx), round(baseline + top + dy))
                    x += advance + tracking
                x += stretch
                gap = form and self.chance(0.25)
                x += rng.uniform(1, 7) * size if gap else 0
                if underlined or (gap and self.chance(0.3)):
                    page[rule : rule + weight, int(start) : int(x)] = 255
                if x > end:
                    break
            if form and self.chance(0.2):
                page[rule + 6 : rule + 6 + weight] = 255
        return page[margin:-margin, margin:-margin]

    def add_lines(self, page: Image.Image) -> None:
        """Boxes, rings and the loops of a signature."""
        rng, pen = self.rng, ImageDraw.Draw(page)
        for _ in range(rng.integers(1, 5)):
            x, y = rng.uniform(0, DRAWN[0]), rng.uniform(0, DRAWN[1])
            weight = int(rng.integers(2, 7))
            if self.chance(0.4):
                across, down = 10 ** rng.uniform(1.2, 2.7), 10 ** rng.uniform(1.1, 2.3)
                shape = pen.rectangle if self.chance(0.7) else pen.ellipse
                fill = int(rng.integers(60, 256)) if self.chance(0.15) else None
                shape((x - across, y - down, x + across, y + down), fill, 255, weight)
                continue
            time = np.linspace(0, rng.uniform(5, 40), 300)
            waves = np.sin(time * rng.uniform(0.2, 2, (2, 3, 1)) + rng.uniform(0, 7, (2, 3, 1)))
            across, down = waves.sum(1) * rng.uniform(6, 35, (2, 1))
            xs = x - 200 + across + 0.4 * down + time * rng.uniform(8, 25)
            pen.line(list(zip(xs, y + down + time * rng.normal(0, 4), strict=True)), 255, weight)

    def picture(self) -> Array:
        """Shaded regions with sharp borders."""
        tone = 0.5 + 0.15 * self.field(200)
        for cell in 10 ** self.rng.uniform(1.3, 2.3, 3):
            inside = self.field(cell) + 0.2 * self.field(cell / 4) > self.rng.uniform(0, 1)
            tone = np.where(inside, self.rng.random() + 0.1 * self.field(cell / 2), tone)
        return tone.clip(0, 1).astype(np.float32)

    def photocopied(self, page: Image.Image) -> Array:
        """Strokes grow or shrink, turn ragged, and lose their greys."""
        rng = self.rng
        soft = np.asarray(page.filter(ImageFilter.GaussianBlur(rng.uniform(0.8, 2.2))), np.float32)
        level = rng.uniform(0.18, 0.55) * max(float(soft.max()), 1)
        rough = rng.uniform(0, 0.25) * self.field(rng.uniform(2, 5))
        rough += rng.uniform(0, 0.25) * self.field(rng.uniform(20, 80))
        return ((soft * (1 + rough) - level) / 30 + 0.5).clip(0, 1)

    def patch(self) -> tuple[Bytes, bool]:
        """A patch, and whether it shows which way is up."""
        rng = self.rng
        page, upright = Image.fromarray(self.text()), True
        if self.chance(0.08):
            side = DRAWN[1]
            squares = [self.text()[:, :side].T[::step, ::-step] for step in rng.choice([-1, 1], 2)]
            page, upright = Image.fromarray(np.hstack(squares)[:, : DRAWN[0]]), False
        if self.chance(0.25):
            self.add_lines(page)
        ink = self.photocopied(page) if self.chance(0.5) else np.asarray(page, np.float32) / 255
        if self.chance(0.15):
            # Worn ribbon, or a dithered print.
            ink = ink * (0.75 + 0.35 * self.field(rng.uniform(1.5, 4))).clip(0, 1)
        if self.chance(0.2):
            dirt = self.field(rng.uniform(3, 7)) + rng.uniform(0, 0.8) * self.field(120)
            ink = np.maximum(ink, dirt > rng.uniform(2.6, 3.8))
        if self.chance(0.04):
            ink, upright = self.picture(), False
        elif self.chance(0.02):
            ink = 1 - ink
        small = Image.fromarray((ink * 255).astype(np.uint8)).reduce(2)
        if self.chance(0.4):
            small = small.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 0.9)))
        patch = np.asarray(small, np.float32)
        return (patch * (255 / max(float(patch.max()), 100))).astype(np.uint8), upright
