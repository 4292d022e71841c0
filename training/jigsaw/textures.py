"""Made-up prints and table tops. Colours run from 0 to 1."""

import cv2
import numpy as np
from numpy.random import Generator
from shapes import Array, rounded

PRINT_SIZE = 384


def noise(rng: Generator, size: int, cells_x: float, cells_y: float | None = None) -> Array:
    """Smooth noise of unit strength with about this many bumps across and down."""
    shape = (max(int(cells_y or cells_x), 2), max(int(cells_x), 2))
    return cv2.resize(
        rng.standard_normal(shape, np.float32), (size, size), interpolation=cv2.INTER_CUBIC
    )


def fractal(rng: Generator, size: int, roughness: float) -> Array:
    total = np.sum([noise(rng, size, 3 * 2**octave) * roughness**octave for octave in range(7)], 0)
    return np.asarray(total / total.std(), np.float32)


def colour(rng: Generator) -> Array:
    kind = rng.random()
    if kind < 0.14:
        mix = rng.uniform(0, 0.14) + rng.normal(0, 0.012, 3)
    elif kind < 0.28:
        mix = rng.uniform(0.75, 1) + rng.normal(0, 0.025, 3)
    elif kind < 0.55:
        mix = rng.uniform(0.15, 0.8) + rng.normal(0, 0.07, 3)
    else:
        mix = rng.beta(0.9, 0.9, 3)
    return np.clip(mix, 0, 1).astype(np.float32)


def cartoon(rng: Generator) -> Array:
    """Overlapping patches, strokes, stripes and lettering from a small palette."""
    palette = [(colour(rng) * 255).tolist() for _ in range(rng.integers(3, 16))]
    canvas = np.full((PRINT_SIZE, PRINT_SIZE, 3), palette[0], np.uint8)
    inked = rng.random() < 0.4
    for size in np.sort(np.exp(rng.uniform(1.2, 5, int(np.exp(rng.uniform(2.5, 6))))))[::-1]:
        paint, at, kind = (
            palette[rng.integers(len(palette))],
            rng.uniform(0, PRINT_SIZE, 2),
            rng.random(),
        )
        points = at + rng.normal(0, size, (rng.integers(3, 8), 2)) * [1, rng.uniform(0.2, 1)]
        path = (rounded(np.vstack([points, points[:1]])) if rng.random() < 0.7 else points).astype(
            np.int32
        )
        if kind < 0.7:
            cv2.fillPoly(canvas, [path], paint, cv2.LINE_AA)
            if inked:
                cv2.polylines(
                    canvas, [path], True, (20, 18, 18), int(rng.integers(1, 3)), cv2.LINE_AA
                )
        elif kind < 0.9:
            cv2.polylines(
                canvas,
                [path[: len(path) // 2 + 1]],
                False,
                paint,
                int(rng.integers(1, 6)),
                cv2.LINE_AA,
            )
        elif kind < 0.95:
            step, reach = rng.normal(0, 9, 2), rng.normal(0, 70, 2)
            stripes = [
                np.array([at + i * step, at + i * step + reach], np.int32) for i in range(10)
            ]
            cv2.polylines(canvas, stripes, False, paint, int(rng.integers(1, 5)), cv2.LINE_AA)
        else:
            word = "".join(chr(code) for code in rng.integers(65, 122, 8))
            cv2.putText(
                canvas,
                word,
                (int(at[0]), int(at[1])),
                0,
                rng.uniform(0.3, 1.2),
                paint,
                2,
                cv2.LINE_AA,
            )
    return canvas.astype(np.float32) / 255


def printed_picture(rng: Generator) -> Array:
    """A cartoon, or one warped, softened and roughened until it has a photograph's statistics."""
    picture = cartoon(rng)
    if rng.random() < 0.55:
        ys, xs = np.mgrid[:PRINT_SIZE, :PRINT_SIZE].astype(np.float32)
        warp = [
            fractal(rng, PRINT_SIZE, rng.uniform(0.4, 0.8)) * float(rng.uniform(2, 18))
            for _ in range(2)
        ]
        picture = cv2.remap(
            picture, xs + warp[0], ys + warp[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT
        )
        blur = np.clip(0.5 + noise(rng, PRINT_SIZE, 5), 0, 1)[..., None]
        picture = picture + blur * (cv2.blur(picture, (25, 25)) - picture)
        grain = fractal(rng, PRINT_SIZE, rng.uniform(0.6, 1.1)) * float(rng.uniform(0.03, 0.3))
        picture = picture * (1 + grain[..., None])
    shade = 1 + noise(rng, PRINT_SIZE, 6) * float(rng.uniform(0, 0.12))
    return np.clip(picture * shade[..., None], 0, 1).astype(np.float32)


def table_top(rng: Generator, size: int, base: Array) -> Array:
    """Paper, cloth, wood or a cutting mat in the colour `base`."""
    kind, strength = rng.random(), float(np.exp(rng.uniform(-4.5, -1.7)))
    if kind < 0.5:
        pattern = noise(rng, size, size / rng.uniform(1, 4)) * min(strength, 0.04)
    elif kind < 0.7:
        pattern = (
            noise(rng, size, size / rng.uniform(1, 5)) + noise(rng, size, rng.uniform(5, 30)) / 3
        ) * strength
    else:
        fine = size / rng.uniform(1, 7)
        pattern = noise(rng, size, rng.uniform(2, 14), fine) + noise(rng, size, 2, fine / 5)
        if kind < 0.8:
            pattern += noise(rng, size, fine, rng.uniform(2, 14))
        turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 180), 1)
        pattern = cv2.warpAffine(pattern, turn, (size, size), borderMode=cv2.BORDER_REFLECT) * (
            0.7 * strength
        )
    top = np.ascontiguousarray(base + pattern[..., None] * (base + 0.12), np.float32)
    for _ in range(rng.choice([0, 1, 3, 9], p=[0.6, 0.15, 0.15, 0.1])):
        start = rng.uniform(0, size, 2)
        end = start + rng.normal(0, rng.choice([1, 6, size]), 2)
        mark = np.clip(base + rng.normal(0, 0.12), 0, 1).tolist()
        cv2.polylines(top, [np.array([start, end], np.int32)], False, mark, int(rng.integers(1, 3)))
    return top
