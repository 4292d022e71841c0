"""Random outlines: jigsaw pieces of many cutting styles, and things that are not pieces."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[np.floating]


@dataclass
class Shape:
    """A closed outline, with its corners if it is a piece."""

    outline: Array
    corners: Array
    is_piece: bool = True
    # The sides that are flat; side i starts at corner i.
    flats: tuple[int, ...] = ()

    def mapped(self, matrix: Array) -> "Shape":
        return replace(self, outline=self.outline @ matrix.T, corners=self.corners @ matrix.T)

    def moved(self, offset: Array) -> "Shape":
        return replace(self, outline=self.outline + offset, corners=self.corners + offset)

    def circle(self) -> tuple[Array, float]:
        """The centre and radius of the smallest circle that holds the outline."""
        centre, radius = cv2.minEnclosingCircle(self.outline.astype(np.float32))
        return np.array(centre), radius

    def normalised(self) -> "Shape":
        centre, radius = self.circle()
        return self.moved(-centre).mapped(np.eye(2) / radius)


def rounded(points: Array, rounds: int = 3) -> Array:
    """Cut the corners of an open polyline until it is smooth. Its ends stay."""
    for _ in range(rounds):
        cut = np.stack(
            [0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1
        )
        points = np.vstack([points[:1], cut.reshape(-1, 2)[1:-1], points[-1:]])
    return points


def knob(rng: Generator, centre: float, base: float, size: float) -> Array:
    """Control points of a tab on a side that runs from (0, 0) to (1, 0)."""
    neck = size * rng.uniform(0.055, 0.135)
    head = min(neck * rng.uniform(1.0, 1.8) + size * rng.uniform(0.0, 0.07), 0.27)
    height = size * rng.uniform(0.19, 0.34)
    foot = neck + size * rng.uniform(0.0, 0.12)
    crown, cheek = rng.uniform(0.35, 1.0), rng.uniform(0.45, 0.75)
    half = np.array(
        [
            [foot, 0],
            [neck * 0.85, rng.uniform(0.12, 0.35)],
            [head * 1.1, cheek],
            [head * crown, 1.03],
        ]
    )
    points = np.vstack([half * [-1, height], half[::-1] * [1, height]])
    points += rng.normal(0, rng.uniform(0, 0.012), points.shape)
    points[:, 0] += rng.normal(0, 0.13) * points[:, 1]
    points[:, 1] += rng.normal(0, 0.1) * points[:, 0]
    return points + np.array([centre, base])


def side(rng: Generator, size: float, wave: float) -> Array:
    """One cut side from (0, 0) to (1, 0), with its lock towards +y."""
    style = rng.random()
    if style < 0.05:
        inner = np.stack([np.linspace(0.2, 0.8, 3), rng.normal(0, 0.12, 3)], 1)
    elif style < 0.07:
        inner = np.vstack(
            [knob(rng, 0.3, 0, 0.65), knob(rng, 0.7, 0, 0.65) * [1, rng.choice([-1, 1])]]
        )
    else:
        base = rng.normal(-0.6 * wave, wave)
        lock = knob(rng, float(np.clip(rng.normal(0.5, 0.06), 0.36, 0.64)), base, size)
        first, last = (
            lock[0, 0] * rng.uniform(0.3, 0.7),
            1 - (1 - lock[-1, 0]) * rng.uniform(0.3, 0.7),
        )
        inner = np.vstack(
            [[first, rng.normal(base / 2, wave / 2)], lock, [last, rng.normal(base / 2, wave / 2)]]
        )
    return rounded(np.vstack([[0, 0], inner, [1, 0]]), 2 if style >= 0.05 else 3)


def sides_keep_apart(sides: list[Array]) -> bool:
    middles = [points[len(points) // 6 : -len(points) // 6] for points in sides]
    gaps = (
        np.linalg.norm(a[:, None] - b, axis=2).min()
        for i, a in enumerate(middles)
        for b in middles[:i]
    )
    return all(gap > 0.1 for gap in gaps)


def piece(rng: Generator, hard: bool) -> Shape:
    """Hard ones are often long, with tabs at both ends and a waist, and look like two pieces."""
    waisted = hard and rng.random() < 0.4
    while True:
        aspect = np.exp(abs(rng.normal(0.27 if waisted else 0, 0.2)) / 2)
        corners = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]) * [
            aspect,
            1 / aspect,
        ]
        corners += rng.normal(
            0, rng.choice([0.01, 0.03, 0.06, 0.11], p=[0.35, 0.35, 0.23, 0.07]), (4, 2)
        )
        size, wave = (
            rng.uniform(0.62 if hard else 0.75, 1.35),
            float(rng.choice([0.005, 0.02, 0.04, 0.07])),
        )
        first_flat, flats = rng.integers(4), rng.choice(3, p=[0.58, 0.32, 0.1])
        sides = []
        for i in range(4):
            start, end = corners[(first_flat + i) % 4], corners[(first_flat + i + 1) % 4]
            along = end - start
            outwards = (
                (-1, 1)[(first_flat + i) % 2]
                if waisted and rng.random() < 0.9
                else rng.choice([-1, 1])
            )
            across = np.array([along[1], -along[0]]) / np.linalg.norm(along) * outwards
            bow = rng.normal(0, 0.15) if rng.random() < 0.05 else 0
            flat = rounded(np.array([[0, 0], [0.5, bow], [1, 0]]), 4)
            cut = flat if i < flats else side(rng, size, wave)
            sides.append(start + cut[:, :1] * along + cut[:, 1:] * across)
        if sides_keep_apart(sides):
            break
    if flats == 2 and rng.random() < 0.5:
        keep = rng.integers(2, 6)
        sides[:2] = [
            sides[0][:-keep],
            rounded(np.vstack([sides[0][-keep], sides[1][0], sides[1][keep]]))[:-1],
            sides[1][keep:],
        ]
        corners[(first_flat + 1) % 4] = sides[1][len(sides[1]) // 2]
    return Shape(
        np.vstack(sides), corners, flats=tuple(int(first_flat + i) % 4 for i in range(flats))
    ).normalised()


def clutter(rng: Generator) -> Shape:
    """A coin, card, pen, crumb or tool."""
    kind = rng.integers(4)
    count = (40, 4, 4, int(rng.integers(5, 12)))[kind]
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False) + np.pi / 4
    radii = rng.uniform(0.45, 1, count) if kind == 3 else np.ones(count)
    squash = rng.uniform(0.05, 0.3) if kind == 2 else min(rng.uniform(0.4, 1.4), 1)
    points: Array = np.stack([radii * np.cos(angles), squash * radii * np.sin(angles)], 1)
    points = np.vstack([points, points[:1]])
    if kind == 3 and rng.random() < 0.6:
        points = rounded(points)
    dense = np.vstack(
        [
            np.linspace(a, b, max(48 // len(points), 1), endpoint=False)
            for a, b in zip(points, points[1:], strict=False)
        ]
    )
    return Shape(dense, np.zeros((0, 2)), is_piece=False).normalised()
