"""Labelled cells in the form that the network takes."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

INPUT = 32
# As a digit: neither blank nor one digit. As a hand: not known whether printed or written.
UNKNOWN = -1
# Inputs lie between -2 and 2, and are stored in steps of 1/63.
STEPS = 63


def normalise(light: np.ndarray, reference: float) -> NDArray[np.float32]:
    """Ink against the cell's own paper, given the contrast of the grid's digits.

    Mirrors `rectify.rs`.
    """
    paper = np.partition(light[4:28, 4:28].ravel(), 288)[288]
    ink = (paper - light) / max(paper, 0.04)
    own = np.partition(np.abs(ink[7:25, 7:25]).ravel(), 317)[317]
    scale = max(own, np.sqrt(max(own, 0.15 * reference) * reference))
    return np.asarray(np.clip(ink / scale, -2, 2), np.float32)


@dataclass
class Cells:
    pixels: NDArray[np.int8]
    digits: NDArray[np.int8]
    hands: NDArray[np.int8]

    @staticmethod
    def empty(count: int) -> "Cells":
        return Cells(
            np.zeros((count, INPUT, INPUT), np.int8),
            np.zeros(count, np.int8),
            np.zeros(count, np.int8),
        )

    @staticmethod
    def read(path: Path) -> "Cells":
        """Reads what `cargo xtask cut-cells` wrote: each cell's digit, hand and pixels."""
        table = np.fromfile(path, np.int8).reshape(-1, 2 + INPUT * INPUT)
        return Cells(table[:, 2:].reshape(-1, INPUT, INPUT), table[:, 0], table[:, 1])

    @staticmethod
    def join(parts: list["Cells"]) -> "Cells":
        pixels, digits, hands = zip(
            *((part.pixels, part.digits, part.hands) for part in parts), strict=True
        )
        return Cells(np.concatenate(pixels), np.concatenate(digits), np.concatenate(hands))

    def put(self, index: int, pixels: np.ndarray, digit: int, hand: int) -> None:
        self.pixels[index], self.digits[index], self.hands[index] = (
            np.rint(pixels * STEPS),
            digit,
            hand,
        )

    def pick(self, which: np.ndarray) -> "Cells":
        return Cells(self.pixels[which], self.digits[which], self.hands[which])

    def __len__(self) -> int:
        return len(self.digits)
