"""Photographs outlines on a table: print, bevel, side wall, shadows, glare and camera faults."""

import cv2
import numpy as np
from numpy.random import Generator
from shapes import Array, Shape
from textures import PRINT_SIZE, colour, noise, table_top

SUPERSAMPLING = 4
FRACTION_BITS = 4


def fixed_point(outline: Array, scale: int) -> np.ndarray:
    """OpenCV's drawing coordinates for an outline in which a pixel's centre is at a half."""
    return np.round((outline * scale - 0.5) * 2**FRACTION_BITS).astype(np.int32)


def coverage(shapes: list[Shape], size: int) -> Array:
    """The share of each pixel that the shapes' top faces cover.

    A hairline parts those that touch.
    """
    fine = np.zeros((size * SUPERSAMPLING,) * 2, np.uint8)
    for shape in shapes:
        path = [fixed_point(shape.outline, SUPERSAMPLING)]
        cv2.fillPoly(fine, path, (255,), shift=FRACTION_BITS)
        cv2.polylines(fine, path, True, (0,), 1, shift=FRACTION_BITS)
    return cv2.resize(fine, (size, size), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def shifted(image: Array, by: Array) -> Array:
    return cv2.warpAffine(image, np.array([[1, 0, by[0]], [0, 1, by[1]]]), image.shape[:2])


def blurred(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (0, 0), max(sigma, 0.1))


def blend(under: Array, over: Array, share: Array) -> Array:
    return under + (over - under) * cv2.merge([share] * 3)


def direction(rng: Generator) -> Array:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


def faces(
    rng: Generator, shapes: list[Shape], size: int, side: float, picture: Array, table: Array
) -> Array:
    """Each shape's own part of the picture, reaching a little past its outline."""
    if rng.random() < 0.15:
        plain = colour(rng)
        while np.abs(plain - table).max() < 0.06:
            plain = colour(rng)
        grain = noise(rng, size, size / rng.uniform(1, 4)) * float(rng.uniform(0, 0.06))
        return plain * (1 + grain[..., None])
    owner = np.zeros((size, size), np.uint8)
    paths = [[fixed_point(shape.outline, 1)] for shape in shapes]
    for index, path in enumerate(paths):
        cv2.polylines(owner, path, True, (index,), 3, shift=FRACTION_BITS)
    for index, path in enumerate(paths):
        cv2.fillPoly(owner, path, (index,), shift=FRACTION_BITS)
    zoom = min(float(np.exp(rng.uniform(3, 5.2))) / side, 2.5)
    ys, xs = np.mgrid[:size, :size].astype(np.float32) * zoom
    starts = rng.uniform(-size * zoom / 2, PRINT_SIZE - size * zoom / 2, (2, 256)).astype(
        np.float32
    )
    face = cv2.remap(
        picture,
        xs + starts[0][owner],
        ys + starts[1][owner],
        cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REFLECT,
    )[..., rng.permutation(3)]
    face = np.ascontiguousarray(face) * float(rng.choice([1, rng.uniform(0.15, 1)], p=[0.75, 0.25]))
    if rng.random() < 0.3:
        # Print in the table's own colour: the case that thresholds cannot do.
        sample = face[tuple(np.clip(rng.normal(size / 2, size / 5, 2), 0, size - 1).astype(int))]
        near = np.clip(2 - np.abs(face - sample) @ np.full(3, rng.uniform(3, 9), np.float32), 0, 1)
        miss = rng.normal(0, rng.uniform(0.01, 0.07), 3).astype(np.float32)
        face = blend(face, np.clip(table + miss + (face - sample) * 0.4, 0, 1), near)
    return face


def with_margin(
    rng: Generator, face: Array, shapes: list[Shape], side: float, table: Array
) -> Array:
    """Many pictures have a printed margin.

    Along a flat side it looks like a side wall or the table.
    """
    paint = (colour(rng), np.full(3, rng.uniform(0.85, 1)), table + rng.normal(0, 0.06, 3))[
        rng.integers(3)
    ]
    band, width = np.zeros(face.shape[:2], np.uint8), max(int(side * rng.uniform(0.12, 0.45)), 1)
    for shape in shapes:
        edges = [fixed_point(shape.corners[[i, (i + 1) % 4]], 1) for i in shape.flats]
        cv2.polylines(band, edges, False, (255,), width, cv2.LINE_AA, FRACTION_BITS)
    return blend(face, np.clip(paint, 0, 1).astype(np.float32), band.astype(np.float32) / 255)


def with_mottling(rng: Generator, face: Array, side: float) -> Array:
    """Rock, fur and foliage: strong detail at every scale."""
    size = len(face)
    detail = noise(rng, size, size / side * rng.uniform(3, 10)) + noise(
        rng, size, size / rng.uniform(1.2, 4)
    )
    grey = float(rng.random()) * (face.mean(2, keepdims=True) - face)
    return np.clip(
        (face + grey) * (1 + np.tanh(detail) * float(rng.uniform(0.1, 0.7)))[..., None], 0, 1
    )


def bevelled(rng: Generator, face: Array, mask: Array, side: float, light: Array) -> Array:
    """The die rounds a piece's edge, which then catches or loses the light."""
    sigma = max(side * rng.uniform(0.005, 0.03), 0.4)
    height = blurred(mask, sigma)
    slope = [cv2.Sobel(height, cv2.CV_32F, 1 - axis, axis, scale=sigma * 0.32) for axis in (0, 1)]
    lit = slope[0] * float(light[0]) + slope[1] * float(light[1])
    rim = np.clip(2 - 2 * height, 0, 1)
    gain = 1 + lit * float(rng.uniform(0, 0.5)) - rim * float(rng.uniform(0, 0.6) * rng.random())
    shine = rim * float(rng.uniform(0, 0.45) * (rng.random() < 0.25))
    for _ in range(rng.integers(3)):
        lamp = direction(rng).astype(np.float32) if rng.random() < 0.5 else light.astype(np.float32)
        facing = slope[0] * lamp[0] + slope[1] * lamp[1]
        glint = np.exp(-(((facing - float(rng.uniform(0.5, 1))) / 0.22) ** 2))
        patchy = np.clip(0.7 + noise(rng, len(mask), 14) * 0.5, 0, 1)
        shine = shine + glint * patchy * float(rng.uniform(0, 0.8) * rng.random())
    return blend(face * gain[..., None], np.ones_like(face), np.clip(shine, 0, 1))


def shadowed(
    rng: Generator, table: Array, foot: Array, side: float, light: Array, hard: bool
) -> Array:
    shade = 1 - blurred(foot, side * rng.uniform(0.01, 0.06)) * float(
        rng.uniform(0, 0.6) * rng.random()
    )
    for lamp in range(rng.choice(3, p=[0.2, 0.6, 0.2])):
        fall = (
            (direction(rng) if lamp else light)
            * side
            * rng.uniform(0.02, 0.13)
            * rng.uniform(0.5, 1)
        )
        cast = np.maximum(shifted(foot, fall), shifted(foot, fall / 2))
        shade *= 1 - blurred(cast, side * np.exp(rng.uniform(-5.7, -3))) * float(
            rng.uniform(0.08, 0.75)
        )
    if hard and rng.random() < 0.25:
        # One small lamp: a crisp, dark shadow that looks like part of the piece.
        fall = light * side * rng.uniform(0.03, 0.1)
        cast = np.maximum(shifted(foot, fall), shifted(foot, fall / 2))
        shade = np.minimum(
            shade,
            1 - blurred(cast, side * rng.uniform(0.002, 0.01)) * float(rng.uniform(0.3, 0.75)),
        )
    tint = np.exp(rng.normal(0, 0.13, 3)).astype(np.float32)
    return table * np.clip(1 + (shade[..., None] - 1) * tint, 0.03, 1)


def through_camera(rng: Generator, scene: Array, side: float) -> np.ndarray:
    size = len(scene)
    bumps = 2 + size / side * rng.uniform(0, 0.8)
    scene = (
        scene
        * (1 + noise(rng, size, bumps) * float(rng.uniform(0, 0.16) * rng.random()))[..., None]
    )
    if rng.random() < 0.25:
        scene = (
            scene
            + (1 - scene)
            * np.clip(noise(rng, size, bumps) * float(rng.uniform(0, 0.25)), 0, 0.7)[..., None]
        )
    scene = blurred(
        scene, float(rng.choice([0.1, 0.45, 0.7, min(1.2, 0.02 * side)], p=[0.4, 0.3, 0.2, 0.1]))
    )
    if rng.random() < 0.4:
        scene = scene + (scene - blurred(scene, rng.uniform(0.6, 1.8))) * float(rng.uniform(0, 1))
    grain = noise(rng, size, size / rng.uniform(1, 1.8)) * float(np.exp(rng.uniform(-6.5, -3.9)))
    photo = (np.clip(scene + grain[..., None], 0, 1) * 255 + 0.5).astype(np.uint8)
    if rng.random() < 0.4:
        saved = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(65, 98))])[
            1
        ]
        photo = np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))
    return photo


def half_plane(rng: Generator, size: int, distance: float) -> Array:
    """1 beyond a straight line that passes `distance` pixels from the middle."""
    ys, xs = np.mgrid[:size, :size] - size / 2
    normal = direction(rng)
    return np.clip(xs * normal[0] + ys * normal[1] - distance, 0, 1).astype(np.float32)


def photograph(
    rng: Generator, shapes: list[Shape], size: int, side: float, pictures: list[Array], hard: bool
) -> np.ndarray:
    """An 8-bit picture of `shapes`, whose sides are about `side` pixels long."""
    base, light = colour(rng), direction(rng)
    table = table_top(rng, size, base)
    if rng.random() < (0.08 if side > size / 4 else 0.35):
        busy = cv2.resize(
            pictures[rng.integers(len(pictures))], (size, size), interpolation=cv2.INTER_AREA
        )
        beyond = busy if rng.random() < 0.4 else table_top(rng, size, colour(rng))
        table = blend(table, beyond, half_plane(rng, size, size * rng.uniform(0.25, 0.5)))
    mask = coverage(shapes, size)
    drop = direction(rng) * side * rng.uniform(0, 0.08) * rng.random()
    foot = np.maximum(mask, np.maximum(shifted(mask, drop), shifted(mask, drop / 2)))
    scene = shadowed(rng, table, foot, side, light, hard)
    card = (np.array([0.62, 0.52, 0.4]), np.full(3, 0.55), np.full(3, 0.9), colour(rng), base)[
        rng.integers(5)
    ]
    wall = (card * rng.uniform(0.15, 1.05)).astype(np.float32) * (1 + 0.15 * noise(rng, size, 20))[
        ..., None
    ]
    face = faces(rng, shapes, size, side, pictures[rng.integers(len(pictures))], base)
    if hard and rng.random() < 0.2:
        face = with_mottling(rng, face, side)
    if hard and rng.random() < 0.3:
        face = with_margin(rng, face, shapes, side, base)
    face = bevelled(rng, face, mask, side, light)
    scene = scene * (1 - foot)[..., None] + wall * (foot - mask)[..., None] + face * mask[..., None]
    return through_camera(rng, scene, side)
