"""Digits as ink masks, from fonts, MNIST, Semeion and drawn strokes."""

import re
from pathlib import Path

import cv2
import numpy as np
import strokes
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont
from strokes import Mask

Font = dict[str, Mask]

DIGITS = "0123456789"
LETTERS = "ACDEFHKMNPRUVWXYaehkmnrw%#+"
HAND_PACKAGES = re.compile(
    "breip|bwht|dancing|dkg|ecolier|femke|humor|kristi|rufscript|sjfonts|tomson"
)
# Setters print givens in these too, so they say nothing about who wrote the digit.
CASUAL_PACKAGES = re.compile("comic|kaushan|klee|leckerli|yusei|dustin")
# Most Sudoku is set in something like Helvetica, Roboto, Frutiger or Times.
COMMON_PACKAGES = re.compile(
    "texgyre|liberation|roboto-un|open-sans|inter$|freefont|dejavu-core|lato|carlito"
)
UNFIT_FILES = re.compile(
    "Initials|_K|_I\\.|Hairline|Thin|Keyboard|Flatline|flatline|Wargames|Balker|MarkedFool|Swift"
)
THINNING = np.ones((7, 7), np.uint8)


def crop(mask: Mask) -> Mask:
    x, y, width, height = cv2.boundingRect((mask > 0.2).astype(np.uint8))
    return mask[y : y + height, x : x + width] if width else np.zeros((1, 1), np.float32)


def load_font(path: Path) -> Font:
    face = ImageFont.truetype(path, 64)
    font = {}
    for character in DIGITS + LETTERS:
        image = Image.new("L", (128, 128))
        ImageDraw.Draw(image).text((24, 90), character, fill=255, font=face, anchor="ls")
        font[character] = crop(np.asarray(image, np.float32) / 255)
    return font


def has_digits(font: Font) -> bool:
    return len({font[digit].tobytes() for digit in DIGITS}) == len(DIGITS)


class Glyphs:
    """The sources of digits. Training and validation use different writers and font packages."""

    def __init__(self, data: Path, semeion: Path, validation: bool) -> None:
        self.print_families: list[list[Font]] = []
        self.hand_families: list[list[Font]] = []
        self.casual_families: list[list[Font]] = []
        for index, package in enumerate(sorted((data / "fonts").iterdir())):
            self._add_package(package, held_out=index % 12 == 5, validation=validation)

        prefix = "t10k" if validation else "train"
        images = np.fromfile(
            data / f"mnist/{prefix}-images-idx3-ubyte", np.uint8, offset=16
        ).reshape(-1, 28, 28)
        labels = np.fromfile(data / f"mnist/{prefix}-labels-idx1-ubyte", np.uint8, offset=8)
        self.mnist = [images[labels == digit] for digit in range(10)]

        table = np.array(semeion.read_text().split(), np.float32).reshape(-1, 267)
        table = table[(np.arange(len(table)) % 10 == 0) == validation]
        self.semeion = [
            table[table[:, 256 + digit] == 1, :256].reshape(-1, 16, 16) for digit in range(10)
        ]

    def _add_package(self, package: Path, held_out: bool, validation: bool) -> None:
        hand, casual = HAND_PACKAGES.search(package.name), CASUAL_PACKAGES.search(package.name)
        common = COMMON_PACKAGES.search(package.name)
        if not (hand or casual) and (held_out and not common) != validation:
            return
        files = [
            path for path in sorted(package.rglob("*.[ot]tf")) if not UNFIT_FILES.search(path.name)
        ]
        fonts = [(path, load_font(path)) for path in files if not path.is_symlink()]
        family = []
        for path, font in fonts:
            if has_digits(font):
                family += [font] * (1 if re.search("ital|obli", path.name, re.IGNORECASE) else 3)
        if family:
            kind = (
                self.hand_families
                if hand
                else self.casual_families
                if casual
                else self.print_families
            )
            kind += [family] * (4 if common else 1)

    @staticmethod
    def font(families: list[list[Font]], rng: Generator) -> Font:
        family = families[rng.integers(len(families))]
        return family[rng.integers(len(family))]

    def handwritten(self, digit: int, rng: Generator) -> Mask:
        source = rng.random()
        if source < 0.52:
            scan = self.mnist[digit][rng.integers(len(self.mnist[digit]))].astype(np.float32) / 255
            return crop(repen(cv2.resize(scan, (64, 64), interpolation=cv2.INTER_CUBIC), rng))
        if source < 0.64:
            # Semeion stretches each digit to fill a square.
            scan = self.semeion[digit][rng.integers(len(self.semeion[digit]))]
            width = int(rng.integers(14, 26) if digit == 1 else rng.integers(24, 40))
            return crop(repen(np.pad(cv2.resize(scan, (width, 46)), 6), rng))
        if source < 0.95:
            return crop(strokes.draw(digit, rng.uniform(0.04, 0.14), rng))
        return self.font(self.hand_families, rng)[str(digit)]


def repen(scan: np.ndarray, rng: Generator) -> Mask:
    """Redraws a scanned digit along its ridge.

    A ballpoint in a Sudoku is finer than these data sets' strokes.
    """
    soft = cv2.GaussianBlur(scan, (0, 0), 2.0)
    ridge = soft / np.maximum(cv2.dilate(soft, THINNING), 0.25)
    level = rng.uniform(0.45, 0.8)
    return np.asarray(np.clip((ridge - level) * 5, 0, 1) * (soft > 0.15), np.float32)
