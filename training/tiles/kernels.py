"""Compiles kernels.rs, and calls it on arrays."""

import ctypes
import subprocess
import tempfile
from pathlib import Path

import numpy as np

INPUTS, TRAITS, LONGEST = 144, 16, 40


def compiled() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library, source = f"{folder}/kernels.so", Path(__file__).with_suffix(".rs")
        flags = ["--edition=2024", "--crate-type=cdylib", "-O", "-Ctarget-cpu=native"]
        subprocess.run(["rustc", *flags, "-o", library, source], check=True)
        return ctypes.CDLL(library)


LIBRARY = compiled()


def call(name: str, *arguments: np.ndarray | int) -> None:
    assert all(isinstance(it, int) or it.flags.c_contiguous for it in arguments)
    words = (it if isinstance(it, int) else it.ctypes.data for it in arguments)
    LIBRARY[name](*map(ctypes.c_size_t, words))


def windows(tiles: np.ndarray) -> np.ndarray:
    """By side and window: inputs, bases and units. All top sides come first, then the bottoms."""
    count, size = tiles.shape[:2]
    out = np.empty((2 * count, (min(size, LONGEST) + 1) // 2, INPUTS + 2 * TRAITS), np.float32)
    call("windows", tiles, count, size, out)
    return out


def misfits(sides: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Of each top side with each bottom side."""
    count = len(sides) // 2
    out = np.empty((count, count), np.float32)
    call("misfits", sides, count, sides.shape[1], weights, out)
    return out


def slopes(
    sides: np.ndarray, weights: np.ndarray, by_misfit: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The loss's slopes by the sides and by the weights."""
    by_side, by_weight = np.zeros_like(sides), np.zeros_like(weights)
    call("slopes", sides, len(sides) // 2, sides.shape[1], weights, by_misfit, by_side, by_weight)
    return by_side, by_weight
