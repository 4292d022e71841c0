"""Renders whole Sudoku cells as a camera or a screenshot would deliver them."""

import math

import cv2
import numpy as np
from cells import INPUT, UNKNOWN, Cells, normalise
from glyphs import LETTERS, Font, Glyphs
from numpy.random import Generator
from strokes import Mask

# Cells are drawn at twice the network's resolution. A cell is 7/8 of the picture; the rest shows
# its neighbours.
SIDE = 2 * INPUT
CELL = SIDE * 7 / 8
Y, X = (np.mgrid[:SIDE, :SIDE].astype(np.float32) - (SIDE - 1) / 2) / np.float32(CELL)


def pixel(x: float, y: float) -> tuple[int, int]:
    """A place in cells from the centre, in OpenCV's sixteenths of a pixel."""
    return round(((SIDE - 1) / 2 + x * CELL) * 16), round(((SIDE - 1) / 2 + y * CELL) * 16)


class Renderer:
    """Ink is a share of the light taken away, with the grid's printed digits at about 1.

    Lengths are in cells.
    """

    def __init__(self, glyphs: Glyphs, rng: Generator) -> None:
        self.glyphs, self.rng = glyphs, rng
        white = rng.standard_normal((512, 512), np.float32)
        fields = [cv2.GaussianBlur(white, (0, 0), sigma) for sigma in (0.5, 1.2, 3, 9)]
        self.noise_fields = [field / field.std() for field in fields]

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def about(self, spread: float) -> float:
        return self.rng.normal(0, spread)

    def digit(self) -> int:
        return int(self.between(1, 10))

    def noise(self, coarseness: int) -> Mask:
        x, y = int(self.between(0, 512 - SIDE)), int(self.between(0, 512 - SIDE))
        return np.asarray(self.noise_fields[coarseness][y : y + SIDE, x : x + SIDE], np.float32)

    def place(
        self, glyph: Mask, height: float, x: float, y: float, slack: float, widest: float = 0.9
    ) -> Mask:
        """The glyph centred on (x, y). `slack` is 0 for print and 1 for a free hand."""
        rows, columns = glyph.shape
        width = min(height * columns / rows * math.exp(self.about(0.09 + 0.08 * slack)), widest)
        size = max(1, round(width * CELL)), max(1, round(height * CELL))
        small = cv2.resize(
            glyph, size, interpolation=cv2.INTER_AREA if height < 0.35 else cv2.INTER_LINEAR
        )
        turn, slant = self.about(0.02 + 0.08 * slack), self.about(0.02 + 0.12 * slack)
        a, b, c, d = math.cos(turn), slant - math.sin(turn), math.sin(turn), math.cos(turn)
        u, v = size[0] / 2, size[1] / 2
        matrix = np.array(
            [
                [a, b, SIDE / 2 + x * CELL - a * u - b * v],
                [c, d, SIDE / 2 + y * CELL - c * u - d * v],
            ]
        )
        return np.asarray(cv2.warpAffine(small, matrix, (SIDE, SIDE)), np.float32)

    def print_font(self) -> Font:
        return self.glyphs.font(self.glyphs.print_families, self.rng)

    def printed(self, glyph: Mask) -> Mask:
        height = (
            self.between(0.3, 0.45) if self.chance(0.08) else self.rng.triangular(0.36, 0.58, 0.9)
        )
        ink = self.place(glyph, height, self.about(0.04), self.about(0.05), 0)
        if self.chance(0.15):
            ink = np.minimum(cv2.GaussianBlur(ink, (0, 0), 0.9) * 1.8, 1)
        return ink

    def written(self, digit: int) -> Mask:
        height = self.rng.triangular(0.42, 0.68, 1.0)
        room = 0.035 + 0.11 * (1 - height)
        ink = self.place(
            self.glyphs.handwritten(digit, self.rng), height, self.about(0.08), self.about(room), 1
        )
        if self.chance(0.08):  # Gone over twice.
            ink = np.maximum(
                ink, np.roll(ink, (round(self.about(1.5)), round(self.about(1.5))), (0, 1))
            )
        if self.chance(0.4):
            wobble = self.between(0.3, 1.3)
            columns, rows = X * CELL + (SIDE - 1) / 2, Y * CELL + (SIDE - 1) / 2
            ink = cv2.remap(
                ink,
                columns + wobble * self.noise(3),
                rows + wobble * self.noise(3),
                cv2.INTER_LINEAR,
            )
        pressure = 1 + self.between(0, 0.25) * self.noise(2) + self.between(0, 0.25) * self.noise(0)
        return np.asarray(ink * np.clip(pressure, 0.25, 1.3), np.float32)

    def written_marks(self, beside_digit: bool) -> Mask:
        """A player's candidates: small digits in a row or in the corners, or dots."""
        ink = np.zeros((SIDE, SIDE), np.float32)
        style = self.rng.random()
        if style < 0.06:
            for _ in range(int(self.between(1, 6))):
                spot = (X - self.between(-0.4, 0.4)) ** 2 + (Y - self.between(-0.4, 0.4)) ** 2
                ink = np.maximum(ink, spot < self.between(0.02, 0.05) ** 2)
            return ink
        count = int(self.between(1, 4 if beside_digit or self.chance(0.6) else 7))
        height = self.between(
            0.15, 0.3 if beside_digit or count > 3 else (0.42, 0.56, 0.46)[count - 1]
        )
        if style < 0.6:
            step = min(height * self.between(0.6, 0.95), 0.88 / count)
            x = self.between(-0.45 + step / 2, 0.45 - step * (count - 0.5))
            if (
                count == 1 and height > 0.33
            ):  # Only its place in a corner tells so large a mark from an entry.
                x = math.copysign(self.between(0.22, 0.33), x)
            edge = (0.45 - height / 2) * (-1 if self.chance(0.75) else 1)
            y = (
                edge
                if beside_digit or self.chance(0.7 if count > 1 else 0.9 + (height > 0.3))
                else self.about(0.1)
            )
            places = [(x + index * step, y + self.about(0.02)) for index in range(count)]
        else:
            height = step = min(height, 0.38 if count < 3 else 0.33)
            reach = 0.44 - height / 2
            slots = [
                slot
                for slot in self.rng.permutation(9)
                if slot != 4 or (count > 1 and not beside_digit)
            ]
            places = [((slot % 3 - 1) * reach, (slot // 3 - 1) * reach) for slot in slots[:count]]
        for x, y in places:
            mark = self.place(
                self.glyphs.handwritten(self.digit(), self.rng), height, x, y, 0.8, step
            )
            ink = np.maximum(ink, np.minimum(mark * 1.7, 1))
            if self.chance(0.1):  # Struck out.
                ink = np.maximum(ink, self.scribble(x, y, height * 0.55, int(self.between(2, 7))))
        return ink

    def typed_marks(self) -> Mask:
        """An app's candidates: laid out like a keypad, or in a row."""
        font, ink = self.print_font(), np.zeros((SIDE, SIDE), np.float32)
        digits = np.sort(
            self.rng.permutation(9)[: int(self.between(1, 5 if self.chance(0.7) else 10))]
        )
        height, pitch = (
            self.between(0.14, 0.25 if len(digits) == 1 else 0.3),
            self.between(0.26, 0.33),
        )
        in_row, y = self.chance(0.3) and len(digits) < 6, 0 if self.chance(0.6) else -0.3
        for index, digit in enumerate(digits):
            if in_row:
                place = (index - (len(digits) - 1) / 2) * min(height * 0.8, 0.9 / len(digits)), y
            else:
                place = (digit % 3 - 1) * pitch, (digit // 3 - 1) * pitch
            mark = self.place(font[str(digit + 1)], height, *place, 0)
            if self.chance(0.06):  # Highlighted.
                patch = ((X - place[0]) ** 2 + (Y - place[1]) ** 2 < 0.15**2) * np.float32(
                    self.between(0.2, 0.9)
                )
                mark = np.abs(patch - mark)
            ink = np.maximum(ink, mark)
        return ink

    def scribble(self, x: float, y: float, reach: float, points: int) -> Mask:
        canvas = np.zeros((SIDE, SIDE), np.uint8)
        sides = [(-1) ** index * reach * self.between(0.5, 1) for index in range(points)]
        line = np.array(
            [pixel(x + side, y + self.between(-reach, reach)) for side in sides], np.int32
        )
        cv2.polylines(canvas, [line], False, (255,), int(self.between(1, 3)), cv2.LINE_AA, 4)
        return canvas.astype(np.float32) / 255

    def rules(self, ink: Mask, on_screen: bool) -> Mask:
        """Adds the four lines around the cell, and the neighbours' shading beyond them."""
        thin = self.between(0.05, 0.5) if self.chance(0.5) else self.between(0.5, 1.2)
        style, misfit = self.rng.random(), 0.06 if self.chance(0.2) else 0.018
        for across, along in ((X, Y), (-X, Y), (Y, X), (-Y, X)):
            beyond = across + along * self.about(0.015) - (0.5 + self.about(misfit))
            thick = self.chance(0.33)
            half_width = self.between(0.015, 0.07) if thick else self.between(0.005, 0.022)
            line = np.clip((half_width - np.abs(beyond)) * CELL + 0.5, 0, 1)
            if style < 0.05 and not thick:
                line *= np.sin(along * (40 + 600 * style)) > 0
            if self.chance(0.2 if on_screen else 0.06):
                ink = ink + (beyond > 0) * np.float32(
                    self.between(-0.3, 0.5) if self.chance(0.8) else 1
                )
            strength = self.between(0.6, 1.3) if thick else thin
            if style > 0.93:  # Gaps between tiles.
                ink = ink - line * (0.4 * strength)
            elif self.chance(0.97):
                ink = ink + line * np.maximum(strength - ink, 0)
        return ink

    def decoration(self) -> Mask:
        """The ring, disc or frame with which apps select a cell and setters mark one."""
        distance = np.hypot(X, Y) if self.chance(0.6) else (X**6 + Y**6) ** (1 / 6)
        inside = (self.between(0.39, 0.48) - distance) * CELL
        if self.chance(0.5):
            return np.asarray(np.clip(inside, 0, 1) * self.between(0.1, 0.45), np.float32)
        return np.asarray(
            np.clip(self.between(1, 2.5) - np.abs(inside), 0, 1) * self.between(0.3, 1), np.float32
        )

    def paper_flaws(self, strength: float) -> Mask:
        """What a page adds.

        `strength` is that of the cell's own digit, which ghosts must stay well under.
        """
        ink = np.zeros((SIDE, SIDE), np.float32)
        if self.chance(0.28):  # The next page's print, or the other side's in mirror image.
            mirrored = self.chance(0.65)
            darkest = 0.32 if mirrored else 0.15
            glyph = np.ascontiguousarray(
                self.print_font()[str(self.digit())][:, :: -1 if mirrored else 1]
            )
            ghost = self.place(glyph, self.between(0.3, 0.9), self.about(0.2), self.about(0.2), 0)
            ink += cv2.GaussianBlur(ghost, (0, 0), self.between(0.8, 2.2)) * (
                strength * self.between(0.03, darkest)
            )
        if self.chance(0.1):  # Rubbed out.
            ghost = cv2.GaussianBlur(self.written(self.digit()), (0, 0), self.between(0.8, 2))
            ink += ghost * (strength * self.between(0.04, 0.2)) + self.noise(2) * self.between(
                0, 0.02
            )
        if self.chance(0.12):  # A neighbour's tail.
            x, y = ((0, 1), (0, -1), (1, 0), (-1, 0))[int(self.between(0, 4))]
            away = self.between(0.7, 0.9)
            glyph = self.glyphs.handwritten(self.digit(), self.rng)
            ink += self.place(glyph, 0.85, x * away, y * away, 1) * self.between(0.3, 1)
        if self.chance(0.12):  # A shadow's edge, a crease or a line showing through.
            angle = (
                self.between(0, 6.3) if self.chance(0.5) else math.pi / 2 * int(self.between(0, 4))
            )
            distance = (
                X * math.cos(angle) + Y * math.sin(angle) - self.between(-0.5, 0.5)
            ) / self.between(0.015, 0.1)
            ink += (
                np.tanh(distance) if self.chance(0.5) else np.exp(-(distance**2))
            ) * self.between(-0.1, 0.25)
        if self.chance(0.1):  # Halftone dots.
            a, b = self.between(15, 90), self.between(-90, 90)
            ink += (np.sin(a * X + b * Y) + np.sin(b * X - a * Y)) * (
                strength * self.between(0.02, 0.12)
            )
        if self.chance(0.07):
            ink += self.scribble(
                self.about(0.3), self.about(0.3), self.between(0.02, 0.09), 2
            ) * self.between(0.2, 1)
        return ink + X * self.about(0.05) + Y * self.about(0.05)

    def moire(self) -> Mask:
        """The curved fringes in a photo of a screen, from -1 to 1: two to fourteen to a cell."""
        fringes = np.zeros((SIDE, SIDE), np.float32)
        for _ in range(2):
            angle, frequency = self.between(0, 6.3), 12 * 7 ** self.rng.random()
            bend = self.about(0.4) * X * X + self.about(0.4) * X * Y + self.about(0.4) * Y * Y
            phase = frequency * (X * math.cos(angle) + Y * math.sin(angle) + bend) + self.between(
                0, 6.3
            )
            fringes += np.sin(phase) * self.between(0.1, 0.5)
        return fringes

    def camera(self, ink: Mask, softest: float, strength: float, on_screen: bool) -> Mask:
        """Blur up to `softest` pixels, low resolution, noise, sharpening and JPEG.

        Returns brightness.
        """
        contrast = self.between(0.5, 0.9) if on_screen else self.between(0.15, 0.8)
        light = np.maximum(1 - contrast * ink, 0.02).astype(np.float32)
        if not on_screen and self.chance(0.04):  # The edge of the phone's shadow.
            angle, edge = self.between(0, 6.3), self.between(-0.5, 0.5)
            distance = (X * math.cos(angle) + Y * math.sin(angle) - edge) / self.between(0.03, 0.25)
            light *= 1 - self.between(0.1, 0.3) * (1 + np.tanh(distance))
        reference = contrast * self.between(0.8, 1.15)
        if not on_screen or self.chance(0.35):
            sigma = 0.4 + softest * self.rng.random() ** 2
            light = cv2.GaussianBlur(light, (0, 0), sigma * self.between(0.6, 1.2), sigmaY=sigma)
            # Blur dims the grid's other digits too.
            reference /= math.sqrt(1 + (sigma / 2.6) ** 2)
            if on_screen and self.chance(0.6):
                light = light * (1 + self.moire() * (strength * reference * self.between(0.1, 0.6)))
            grain = strength * reference * 0.09 * self.rng.random() ** 2 + 0.002
            light = (
                light + grain * self.noise(int(self.between(0, 2))) + 0.3 * grain * self.noise(2)
            )
            if self.chance(0.25):
                light = light + self.between(0.3, 1.2) * (
                    light - cv2.GaussianBlur(light, (0, 0), 2.2)
                )
        if strength * contrast > 0.1 and self.chance(0.4):
            side = int(self.between(22 if softest < 2 else 15, 48))
            small = np.clip(
                cv2.resize(light, (side, side), interpolation=cv2.INTER_AREA) * 180, 0, 255
            )
            quality = [
                cv2.IMWRITE_JPEG_QUALITY,
                int(self.between(35 if strength * contrast > 0.2 else 70, 95)),
            ]
            decoded = cv2.imdecode(
                cv2.imencode(".jpg", small.astype(np.uint8), quality)[1], cv2.IMREAD_GRAYSCALE
            )
            light = cv2.resize(np.asarray(decoded, np.float32) / 180, (SIDE, SIDE))
        return normalise(
            np.asarray(cv2.resize(light, (INPUT, INPUT), interpolation=cv2.INTER_AREA)), reference
        )

    def screen_cell(self) -> tuple[Mask, int, int]:
        digit, hand, strength = 0, UNKNOWN, self.between(0.22, 1.15)
        if self.chance(0.55):
            casual = self.chance(0.15)
            families = self.glyphs.casual_families if casual else self.glyphs.print_families
            digit, hand = self.digit(), UNKNOWN if casual else 0
            ink = self.printed(self.glyphs.font(families, self.rng)[str(digit)]) * strength
        else:
            ink = (
                self.typed_marks() * strength
                if self.chance(0.8)
                else np.zeros((SIDE, SIDE), np.float32)
            )
        if self.chance(0.15):  # A selected cell, light on dark.
            ink = -ink
            if self.chance(0.3):
                ink = ink - (np.hypot(X, Y) > self.between(0.42, 0.5)) * np.float32(strength)
        elif self.chance(0.2):
            ink = np.maximum(ink, self.decoration() * strength)
        return self.camera(self.rules(ink, True), 1.3, strength, True), digit, hand

    def paper_cell(self) -> tuple[Mask, int, int]:
        kind, digit, hand, softest = self.rng.random(), 0, UNKNOWN, 1.9
        strength = self.between(0.14, 0.6) if self.chance(0.45) else self.between(0.5, 1.3)
        if kind < 0.22:
            digit, hand, strength, softest = self.digit(), 0, self.between(0.5, 1.25), 3.2
            ink = self.printed(self.print_font()[str(digit)])
            if self.chance(0.2):  # Worn type.
                ink *= np.clip(1 + self.between(0.1, 0.35) * self.noise(1), 0.2, 1.1)
        elif kind < 0.77:
            digit, hand = self.digit(), 1
            ink = self.written(digit)
        elif kind < 0.89:
            ink = self.written_marks(False)
        elif kind < 0.895:
            ink = self.scribble(
                self.about(0.08),
                self.about(0.08),
                self.between(0.2, 0.35),
                int(self.between(12, 30)),
            )
        else:
            ink, strength, softest = np.zeros((SIDE, SIDE), np.float32), 0.8, 3.2
        if hand == 1 and self.chance(0.22):
            ink = np.maximum(ink, self.written_marks(True) * self.between(0.3, 1.1))
        if self.chance(0.025):
            ink = np.maximum(ink, self.decoration())
        ink = self.rules(ink * strength, False) + self.paper_flaws(min(strength, 0.8))
        return self.camera(ink, softest, strength, False), digit, hand

    def stray_cell(self) -> tuple[Mask, int, int]:
        """What other grids hold: a letter, or a number of several figures."""
        font = (
            self.glyphs.font(self.glyphs.hand_families, self.rng)
            if self.chance(0.2)
            else self.print_font()
        )
        if self.chance(0.55):
            ink = self.printed(font[LETTERS[int(self.between(0, len(LETTERS)))]])
        else:
            count, height = int(self.between(2, 4)), self.between(0.38, 0.65)
            step = min(0.75 * height, 0.85 / count)
            figures = [font[str(int(self.between(0, 10)))] for _ in range(count)]
            places = [(index - (count - 1) / 2) * step for index in range(count)]
            marks = [
                self.place(glyph, height, x, 0, 0, step * 0.9)
                for glyph, x in zip(figures, places, strict=True)
            ]
            ink = np.stack(marks).max(axis=0)
        return self.camera(self.rules(ink, False), 2, 1, self.chance(0.4)), UNKNOWN, UNKNOWN

    def cells(self, count: int) -> Cells:
        cells = Cells.empty(count)
        for index in range(count):
            kind = self.rng.random()
            render = (
                self.paper_cell
                if kind < 0.8
                else self.screen_cell
                if kind < 0.975
                else self.stray_cell
            )
            cells.put(index, *render())
        return cells
