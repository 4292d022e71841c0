"""Small tile puzzles, cut from photos and drawings that have been through what pictures suffer."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

# About so many tiles are each other's rivals.
TILES = 300


def photos_in(folder: Path) -> list[np.ndarray]:
    """Each photo at several scales, all small enough to have lost their own JPEG blocks."""
    photos = []
    for path in sorted(folder.iterdir()):
        photo = cv2.imread(str(path))
        assert photo is not None, path
        for side in (1300, 900, 640, 450):
            scale = min(side / min(photo.shape[:2]), 1.0 if path.suffix == ".png" else 0.7)
            photo_at = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            photos.append(photo_at)
    return photos


def drawing(rng: Generator, photos: list[np.ndarray]) -> np.ndarray:
    """What the photos are short of: straight edges, repeating windows, lettering and plain sky."""
    size = 1400
    corners = rng.uniform(60, 230, 3) + rng.normal(0, rng.uniform(3, 25), (3, 3, 1))
    corners = (corners + rng.normal(0, 4, (3, 3, 3))).astype(np.float32)
    canvas = cv2.resize(corners, (size, size), interpolation=cv2.INTER_CUBIC)
    sky = int(rng.uniform(0, 0.6) * size)
    for _ in range(rng.integers(15, 120)):
        width, height = np.exp(rng.uniform(np.log(8), np.log(600), 2)).astype(int)
        x, y = rng.integers(size - width), rng.integers(min(sky, size - height - 1), size - height)
        colour = rng.uniform(20, 235) + rng.normal(0, rng.uniform(3, 40), 3)
        photo = photos[rng.integers(len(photos))]
        grain = cv2.resize(photo[: 2 * height, : 2 * width], (width, height)).astype(np.float32)
        face = (grain - grain.mean()) * np.float32(rng.uniform(0, 1) ** 2) + colour.astype("f")
        if rng.random() < 0.5:
            for lines in (face, face.swapaxes(0, 1))[: rng.integers(1, 3)]:
                period = rng.integers(8, 70)
                lines[np.arange(len(lines)) % period < rng.integers(1, 7)] *= rng.uniform(0.4, 1.3)
        elif rng.random() < 0.4:
            scale, ink = rng.uniform(0.7, 3), rng.uniform(0, 255, 3).tolist()
            letters = np.zeros((height, width), np.uint8)
            for line in range(0, height, int(35 * scale)):
                text = "".join(map(chr, rng.integers(48, 123, 30)))
                cv2.putText(letters, text, (0, line), 0, scale, 255, 2)
            face[letters > 127] = ink
        canvas[y : y + height, x : x + width] = face
    slant = np.eye(3) + rng.normal(0, rng.choice([0.003, 0.03, 0.2]), (3, 3)) * [1, 1, 0]
    slant[2, :2] /= size
    picture = canvas.clip(0, 255).astype(np.uint8)
    picture = cv2.warpPerspective(picture, slant, (size, size), borderMode=cv2.BORDER_REFLECT)
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def as_jpeg(rng: Generator, picture: np.ndarray) -> np.ndarray:
    halved = rng.random() < 0.85
    sampling = cv2.IMWRITE_JPEG_SAMPLING_FACTOR_420 if halved else 0x111111
    quality = int(rng.integers(60, 96))
    options = [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, sampling]
    decoded = cv2.imdecode(cv2.imencode(".jpg", picture, options)[1], cv2.IMREAD_COLOR)
    assert decoded is not None
    return decoded


def developed(rng: Generator, picture: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """As another camera might have taken it."""
    colours = np.eye(3)[rng.permutation(3)] if rng.random() < 0.3 else np.eye(3)
    saturation = 0.0 if rng.random() < 0.04 else rng.uniform(0.4, 1.3)
    colours = (saturation * colours + (1 - saturation) / 3) * np.exp(rng.normal(-0.1, 0.3))
    shot = cv2.transform(picture.astype(np.float32), np.c_[colours, [rng.normal(10, 20)] * 3])
    sharpness = rng.uniform(-0.7, 1.0)
    shot = cv2.addWeighted(shot, 1 + sharpness, cv2.GaussianBlur(shot, (3, 3), 0), -sharpness, 0)
    x, y = rng.integers(200, size=2)
    grain = noise[y : y + shot.shape[0], x : x + shot.shape[1]]
    strength = np.exp(rng.uniform(np.log(0.15), np.log(3)))
    return cv2.addWeighted(shot, 1, grain, strength, 0, dtype=cv2.CV_8U)


def sensor_noise(rng: Generator) -> np.ndarray:
    """Fine in brightness and blotchy in colour, about 1 level strong."""
    blotches = cv2.GaussianBlur(rng.standard_normal((1600, 1600, 3), np.float32), (0, 0), 1.5)
    return rng.standard_normal((1600, 1600, 1), np.float32) + 2.5 * blotches


def puzzle(
    rng: Generator, source: np.ndarray, noise: np.ndarray, bled: float
) -> tuple[np.ndarray, int]:
    """Square RGB tiles, row by row, and how many are in a row.

    `bled` is the chance that they were saved as one JPEG while they were scrambled.
    """
    size = int(rng.choice([12, 16, 20, 20, 24, 28, 28, 32, 36, 50, *rng.integers(10, 41, 3)]))
    source = source[:1400, :1400]
    rows = min(int(rng.integers(12, 24)), (source.shape[0] - 16) // size)
    columns = min(TILES // rows, (source.shape[1] - 16) // size)
    height, width = rows * size + 16, columns * size + 16
    y, x = rng.integers(source.shape[0] - height + 1), rng.integers(source.shape[1] - width + 1)
    picture = developed(rng, source[y : y + height, x : x + width], noise)
    if rng.random() < 0.75:
        picture = as_jpeg(rng, picture)
    y, x = rng.integers(16, size=2) * (rng.random() < 0.25)
    turns = int(rng.integers(4))
    picture = np.rot90(picture[y : y + rows * size, x : x + columns * size], turns)
    rows, columns = picture.shape[0] // size, picture.shape[1] // size
    picture = np.ascontiguousarray(picture)
    tiles = cut(picture, size)
    if rng.random() < bled:
        order = rng.permutation(len(tiles))
        scrambled = tiles[order].reshape(rows, columns, size, size, 3).swapaxes(1, 2)
        tiles[order] = cut(as_jpeg(rng, scrambled.reshape(picture.shape)), size)
    flat = cv2.cvtColor(tiles.reshape(-1, size, 3), cv2.COLOR_BGR2RGB)
    return flat.reshape(tiles.shape), columns


def cut(picture: np.ndarray, size: int) -> np.ndarray:
    rows = picture.reshape(picture.shape[0] // size, size, -1, 3 * size)
    return rows.swapaxes(1, 2).reshape(-1, size, size, 3)
