"""Cuts patches as a shredder would, and samples the band of paper along each side of a cut."""

import torch
from network import DEPTH
from pages import HEIGHT, WIDTH
from torch import Tensor
from torch.nn import functional

# The length of a cut, in pixels, and the cuts made side by side in one patch.
LENGTH = 96
CUTS = 24


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return low + (high - low) * torch.rand(shape)


def wander(count: int, period: int) -> Tensor:
    """Smooth noise along `count` cuts."""
    knots = torch.randn(count, 1, LENGTH // period + 2)
    return functional.interpolate(knots, LENGTH, mode="linear", align_corners=True)


def band(patches: Tensor, x: Tensor, y: Tensor, side: int, rough: Tensor) -> Tensor:
    """The paper to the left (`side` -1) or right (1) of the cuts at `x` and `y`.

    Its rows lie ever deeper in the paper. The right band runs upwards, as it would if its strip
    were turned over. `rough` is each cut's damage, from 0 to 1.
    """
    count = len(x)
    depth = torch.arange(DEPTH)[None, :, None] + 0.5
    # The blade eats paper, the edge is traced a little wrongly, and neighbours never quite align.
    eaten = rough * (uniform(-0.3, 1.8, count, 1, 1) + 0.5 * wander(count, 24))
    xs = x + side * (depth + eaten + 0.25 * wander(count, 4))
    ys = y + uniform(-0.9, 0.9, count, 1, 1) + 0.025 * torch.randn(count, 1, 1) * depth
    grid = torch.stack([2 * xs / WIDTH - 1, (2 * ys / HEIGHT - 1).expand_as(xs)], -1)
    grid = grid.view(len(patches), -1, LENGTH, 2)
    ink = functional.grid_sample(patches, grid, align_corners=False).view(count, DEPTH, LENGTH)

    # The print flakes off along the edge, or a bevel of bare paper shows.
    bare = uniform(-0.5, 2.0, count, 1, 1) + 0.8 * wander(count, 32) + 0.5 * wander(count, 3)
    ink = ink * (depth - rough * bare + 0.5).clamp(0, 1) * uniform(0.85, 1.1, count, 1, 1)
    # The backing or a shadow shows in the first pixel.
    stain = uniform(-0.4, 0.5, count, 1, 1).clamp(min=0) * (1 + 0.6 * wander(count, 4))
    ink = torch.maximum(ink, stain * (1.5 - depth).clamp(0, 1))
    # A narrow strip ends within the band.
    ink = ink * (depth < uniform(10, 200, count, 1, 1))
    ink = ink + uniform(-0.01, 0.04, count, 1, 1) + 0.04 * rough * torch.randn_like(ink) * rough
    return ink.clamp(0, 1).flip(-1) if side > 0 else ink.clamp(0, 1)


def cut(patches: Tensor) -> tuple[Tensor, Tensor]:
    """The bands to the left and to the right of `CUTS` cuts through the same rows of each patch."""
    count = len(patches) * CUTS

    def of_patch(low: float, high: float) -> Tensor:
        return uniform(low, high, len(patches), 1, 1).repeat_interleave(CUTS, 0)

    patches = patches[:, None] / 255 * uniform(0.55, 1.1, len(patches), 1, 1, 1)
    pitch = (WIDTH - 3 * DEPTH) / CUTS
    place = (torch.arange(count) % CUTS)[:, None, None] + uniform(0.1, 0.9, count, 1, 1)
    along = torch.arange(LENGTH) - LENGTH / 2
    x = 1.5 * DEPTH + pitch * place + of_patch(-0.03, 0.03) * along
    x = x + of_patch(-1, 2).clamp(min=0) * (wander(count, 32) + 0.3 * wander(count, 8))
    y = of_patch(LENGTH * 0.6, HEIGHT - LENGTH * 0.6) + along * of_patch(0.9, 1.1)
    rough = of_patch(0.2, 1)
    return band(patches, x, y, -1, rough)[:, None], band(patches, x, y, 1, rough)[:, None]
