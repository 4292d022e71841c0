"""Training pairs. The features must equal those in crates/jigsaw/src/cut/{find,trace}.rs."""

import cv2
import numpy as np
import shapes
import textures
from numpy.random import Generator
from render import coverage, direction, fixed_point, photograph
from shapes import Array, Shape

SIZE = 128
# The tracer's window reaches this many piece radii from the piece's centre.
WINDOW_REACH = 1.16
# Radii, in pixels, that the finder must fire on, and those beyond which it must not.
FOUND_RADII = (9.0, 22.0)
IGNORED_RADII = (6.0, 32.0)


def soft_sign(difference: Array) -> Array:
    """Keeps faint contrast, such as dark print on black cloth, as visible as strong contrast."""
    return difference / (np.abs(difference) + 0.05)


def border_colour(photo: np.ndarray) -> Array:
    ring = np.concatenate([photo[0], photo[-1], photo[:, 0], photo[:, -1]])
    return np.sort(ring, 0)[len(ring) // 2].astype(np.float32)


def tracer_features(photo: np.ndarray) -> Array:
    difference = (photo.astype(np.float32) - border_colour(photo)) / 255
    ys, xs = (np.mgrid[:SIZE, :SIZE].astype(np.float32) + 0.5) / (SIZE / 2) - 1
    brightness = photo.astype(np.float32) @ np.full(3, 2 / 765, np.float32) - 1
    return np.dstack(
        [2 * difference, soft_sign(difference), brightness, 1 - 1.5 * np.hypot(xs, ys)]
    )


def finder_features(photo: np.ndarray) -> Array:
    image = photo.astype(np.float32) / 255
    return np.dstack(
        [2 * image - 1, soft_sign(image - cv2.blur(image, (5, 5), borderType=cv2.BORDER_REPLICATE))]
    )


def spots(points: Array, sigma: float, size: int) -> Array:
    """A Gaussian around each point, one a layer."""
    axis = np.arange(size) + 0.5
    across, down = (
        np.exp(-((axis - points[:, i : i + 1]) ** 2) / (2 * sigma**2)).astype(np.float32)
        for i in (0, 1)
    )
    return down[:, :, None] * across[:, None, :]


class Studio:
    """Lays out and photographs random scenes. Hard ones add what is most easily mistaken."""

    def __init__(self, rng: Generator, hard: bool) -> None:
        self.rng, self.hard = rng, hard
        self.pictures = [textures.printed_picture(rng) for _ in range(260)]
        self.pieces = [shapes.piece(rng, hard) for _ in range(4000)]
        self.clutter = [shapes.clutter(rng) for _ in range(400)]

    def shape(self, radius: float, clutter_share: float, angle: float | None = None) -> Shape:
        rng = self.rng
        stock = self.clutter if rng.random() < clutter_share else self.pieces
        angle = rng.uniform(0, 2 * np.pi) if angle is None else angle
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        return stock[rng.integers(len(stock))].mapped((turn + rng.normal(0, 0.03, (2, 2))) * radius)

    def neighbours(self, middle: Shape, radius: float, crowded: bool) -> list[Shape]:
        """Slides other shapes towards `middle` until they touch it or nearly do."""
        rng, placed = self.rng, [middle]
        taken = np.zeros((3 * SIZE, 3 * SIZE), np.uint8)
        distances = np.arange(2.6 * radius, 0.8 * radius, -1.0)
        for _ in range(12 if crowded else rng.choice([0, 2, 4, 6])):
            cv2.fillPoly(taken, [fixed_point(placed[-1].outline + SIZE, 1)], (1,), shift=4)
            other, heading = self.shape(radius, 0.1).moved(np.full(2, SIZE / 2)), direction(rng)
            path = np.clip(
                other.outline + SIZE + distances[:, None, None] * heading, 0, 3 * SIZE - 1
            ).astype(int)
            blocked = taken[path[..., 1], path[..., 0]].any(1)
            if not blocked[0]:
                gap = (
                    rng.uniform(-1.5, 0)
                    if crowded or rng.random() < 0.3
                    else rng.uniform(0, 0.5 * radius)
                )
                placed.append(other.moved((distances[blocked.argmax()] + gap) * heading))
        return placed[:0:-1]

    def tracer_sample(self) -> tuple[np.ndarray, Array]:
        """A window on one piece; its top face and its corners."""
        rng = self.rng
        radius = SIZE / 2 / WINDOW_REACH * float(np.clip(rng.normal(0.99, 0.07), 0.75, 1.13))
        angle = rng.normal(0, 0.08) if rng.random() < 0.2 else None
        middle = self.shape(radius, 0.05, angle).moved(SIZE / 2 + rng.normal(0, 0.045 * radius, 2))
        # A gap between pieces has the shape of a piece.
        gap = self.hard and rng.random() < 0.03
        shown = self.neighbours(middle, radius, crowded=gap) + ([] if gap else [middle])
        photo = photograph(rng, shown, SIZE, radius / 0.85, self.pictures, self.hard)
        if rng.random() < 0.08:
            # Beyond the photo's edge the product paints the background's colour.
            photo[: rng.integers(4, 26)] = border_colour(photo)
        if gap or not middle.is_piece:
            return photo, np.zeros((SIZE, SIZE, 2), np.float32)
        return photo, np.dstack([coverage([middle], SIZE), spots(middle.corners, 2.0, SIZE).max(0)])

    def scattered(self, radius: float) -> list[Shape]:
        rng = self.rng
        placed: list[Shape] = []
        taken = np.zeros((3 * SIZE, 3 * SIZE), np.uint8)
        pitch, jitter = radius * rng.choice([1.6, 1.9, 2.3, 3.0]), radius * rng.uniform(0.05, 0.5)
        kept, clutter_share = rng.choice([0.2, 0.7, 1, 1]), float(rng.choice([0, 0.1, 0.5]))
        upright = rng.random() < 0.3
        for y in np.arange(rng.uniform(0, pitch), SIZE, pitch):
            for x in np.arange(rng.uniform(0, pitch), SIZE, pitch):
                if rng.random() > kept or len(placed) == 255:
                    continue
                angle = rng.normal(0, 0.1) + rng.integers(4) * np.pi / 2 if upright else None
                shape = self.shape(radius * np.exp(rng.normal(0, 0.08)), clutter_share, angle)
                tries = (
                    np.array([x, y])
                    + rng.normal(0, 1, (8, 2)) * np.linspace(jitter, 0.5 * radius, 8)[:, None]
                )
                paths = np.clip(
                    shape.outline * 0.96 + tries[:, None] + SIZE, 0, 3 * SIZE - 1
                ).astype(int)
                free = ~taken[paths[..., 1], paths[..., 0]].any(1)
                if free.any():
                    placed.append(shape.moved(tries[free.argmax()]))
                    cv2.fillPoly(taken, [fixed_point(placed[-1].outline + SIZE, 1)], (1,), shift=4)
        return placed

    def finder_sample(self) -> tuple[np.ndarray, Array]:
        """A table of pieces; at half size, their centres, log radii and each pixel's weight."""
        rng = self.rng
        radius = float(
            np.exp(rng.uniform(2.15, 3.15) if rng.random() < 0.85 else rng.choice([1.5, 3.7, 4.1]))
        )
        placed = self.scattered(radius)
        photo = photograph(rng, placed, SIZE, radius / 0.85, self.pictures, self.hard)
        target = np.zeros((SIZE // 2, SIZE // 2, 3), np.float32)
        target[..., 2] = 1
        for centre, reach in (shape.circle() for shape in placed if shape.is_piece):
            spot = spots(centre[None] / 2, 0.13 * reach, SIZE // 2)[0]
            whole = 0.5 * reach < centre.min() and centre.max() < SIZE - 0.5 * reach
            if whole and FOUND_RADII[0] <= reach <= FOUND_RADII[1]:
                target[..., 1][spot > 0.05] = np.log(reach / 14)
                target[..., 0] = np.maximum(target[..., 0], spot)
            elif IGNORED_RADII[0] <= reach <= IGNORED_RADII[1]:
                target[..., 2][spot > 0.02] = 0
        return photo, target
