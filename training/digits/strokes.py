"""Draws digits as a pen would, in the shapes that MNIST's American writers seldom use."""

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline

Mask = NDArray[np.floating[Any]]

# Each shape is smooth pieces, split by "|", through points "x,y" of a 10 by 10 box with y down.
SHAPES = {
    1: [
        "5,0 5,5 5,10",
        "6,0 5,5 4,10",
        "3,2 6,0|6,0 6,5 6,10",
        "1,5 4,3 7,0|7,0 7,5 7,10",
        "0,6 4,3 7,0|7,0 6,5 6,10",
        "0,8 3,4 6,0|6,0 7,5 8,10",
        "1,4 4,3 7,0|7,0 6,5 5,10",
        "2,3 5,0|5,0 5,5 5,10|1,10 5,10 9,10",
        "1,4 4,2 6,0|6,0 5,5 5,10|0,10 5,10 10,9",
    ],
    2: [
        "1,2 4,0 8,2 6,6 1,10|1,10 5,10 10,10",
        "1,3 4,0 8,2 6,7 2,10 0,9 2,7 6,9 10,10",
        "1,1 5,0 8,1|8,1 5,5 1,10|1,10 5,9 10,10",
        "3,4 1,2 5,0 8,3 5,7 1,10|1,10 4,9 7,10 10,9",
        "2,1 6,0 7,3 3,7 1,9 4,10 10,9",
        "2,2 5,0 7,3 5,8 2,10 1,8 4,7 9,9",
    ],
    3: [
        "1,1 5,0 8,2 4,5|4,5 8,6 8,9 4,10 1,9",
        "1,0 5,0 9,0|9,0 4,4|4,4 8,5 8,9 4,10 1,9",
        "2,1 6,0 7,2 3,4|3,4 8,5 9,7 6,9 1,10",
        "1,2 5,0 8,2 5,4 3,5 5,5 9,7 6,10 2,9",
        "2,0 6,0 8,2 5,4|5,4 8,7 6,10 2,10",
    ],
    4: [
        "2,0 1,3 1,6|1,6 5,6 10,6|7,0 7,5 7,10",
        "7,0 3,4 0,7|0,7 5,7 10,7|7,0 7,5 7,10",
        "5,0 2,4 0,7|0,7 5,7 10,7|6,4 6,7 6,10",
        "2,0 1,4 4,5 8,4|8,0 8,5 7,10",
        "4,0 2,4 1,7 5,7 10,6|7,3 6,7 5,10",
        "3,0 1,5|1,5 5,5 8,4|9,1 8,5 7,10",
        "4,0 1,6|1,6 5,6 8,5|8,3 7,7 7,10",
    ],
    5: [
        "9,0 5,0 2,0|2,0 2,4|2,4 6,4 9,7 6,10 1,9",
        "3,0 2,4|2,4 6,4 8,7 5,10 1,9|3,1 7,0 10,0",
        "9,0 4,0 2,2 4,4 8,6 7,9 1,10",
        "3,1 2,5|2,5 6,5 7,8 4,10 1,9|5,1 10,0",
        "10,0 3,1|3,1 3,4 7,6 7,9 3,10 0,8",
    ],
    6: [
        "8,0 4,2 1,7 4,10 8,8 7,5 2,7",
        "6,0 2,5 2,9 6,10 9,7 6,6 4,8 4,10",
        "8,1 5,0 2,3 1,7 5,10 9,7 5,5 1,7",
        "5,0 2,4 1,8 4,10 8,9 8,6 4,7 1,9",
        "7,0 3,4 2,8 5,10 8,8 6,6 3,7",
    ],
    7: [
        "1,0 5,0 9,0|9,0 6,5 4,10",
        "1,0 5,0 9,0|9,0 6,5 4,10|2,5 6,5 10,5",
        "0,1 4,1 8,0|8,0 7,5 6,10|3,6 7,5 10,5",
        "1,3 1,0|1,0 5,0 9,0|9,0 7,5 5,10",
        "1,2 1,0|1,0 5,1 8,0|8,0 6,5 4,10|2,6 6,5 10,5",
        "1,1 5,0 8,1 7,5 5,10|3,6 10,5",
        "0,0 4,1 8,0|8,0 5,6 4,10|4,10 3,7 4,5 10,5",
    ],
    8: [
        "8,1 5,0 2,2 5,5 8,8 5,10 2,8 5,5 8,1",
        "5,0 2,2 5,4 8,2 5,0|5,4 1,7 5,10 9,7 5,4",
        "7,1 4,0 2,2 5,5 7,8 4,10 2,8 5,4 10,1",
        "5,0 1,2 5,5 7,8 4,10 3,8 6,4 8,2 5,0",
        "3,1 6,0 8,2 4,5 1,8 5,10 8,8 4,4 3,1",
    ],
    9: [
        "8,1 5,0 1,3 4,5 8,2|8,1 8,5 7,10",
        "8,1 5,0 1,3 4,5 8,3|8,1 8,6 6,10 1,9",
        "8,2 5,0 2,2 4,5 8,3|8,1 9,5 7,9 4,10 2,8",
        "7,0 3,1 1,4 4,4 8,1|8,1 6,5 4,10",
        "8,3 4,5 1,3 4,0 8,1 8,5 4,10",
        "8,0 4,0 2,3 5,4 8,1|8,1 8,7 5,10 1,10",
    ],
}
SIDE = 64
STEPS = 14


@cache
def spline_basis(points: int) -> NDArray[np.float64]:
    """The matrix that takes `points` control points to a smooth polyline through them."""
    spline = CubicSpline(np.arange(points), np.eye(points), bc_type="natural")
    return np.asarray(spline(np.linspace(0, points - 1, STEPS + 2 * points)))


@cache
def pieces(shape: str) -> list[NDArray[np.int64]]:
    return [
        np.array([point.split(",") for point in piece.split()], dtype=np.int64)
        for piece in shape.split("|")
    ]


def draw(digit: int, pen: float, rng: Generator) -> Mask:
    """One writing of `digit`, with a line `pen` times as wide as the digit is high."""
    shapes = SHAPES[digit]
    # The tremor belongs to the place, so that pieces which share a point stay joined.
    tremor = rng.normal(0, rng.uniform(0.15, 0.5), (11, 11, 2))
    bend = rng.normal(0, 0.4, (3, 2))
    size = np.array([rng.uniform(2.2, 3.8), 4.2])
    canvas = np.zeros((SIDE, SIDE), np.uint8)
    for piece in pieces(shapes[rng.integers(len(shapes))]):
        x, y = (piece / 5 - 1).T
        points = (
            piece
            + tremor[piece[:, 0], piece[:, 1]]
            + np.stack([x * y, x * x - 0.5, y * y - 0.5], axis=1) @ bend
        )
        if rng.random() < 0.25:
            points += rng.normal(0, 0.3, 2)
        line = ((spline_basis(len(points)) @ points - 5) * size + SIDE / 2) * 16
        width = max(1, round(pen * 42 - 0.7))
        cv2.polylines(
            canvas,
            [line.astype(np.int32)],
            False,
            (int(rng.integers(190, 256)),),
            width,
            cv2.LINE_AA,
            4,
        )
    return canvas.astype(np.float32) / 255
