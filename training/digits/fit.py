"""Fits a model to cells, and calibrates it."""

import numpy as np
import torch
from cells import INPUT, STEPS, UNKNOWN, Cells
from network import HAND, UPRIGHT
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

RENDERED_PER_BATCH, REAL_PER_BATCH, TURNED_PER_BATCH = 114, 14, 9


def inputs(cells: Cells) -> Tensor:
    return torch.from_numpy(cells.pixels.astype(np.float32) / STEPS)[:, None]


def jitter(pixels: Tensor) -> Tensor:
    """Moves and dims each cell a little, so that none is seen the same way twice."""
    count = len(pixels)
    warp = torch.eye(2, 3) + torch.randn(count, 2, 3) * 0.035
    grid = functional.affine_grid(warp, [count, 1, INPUT, INPUT], align_corners=False)
    moved = functional.grid_sample(pixels, grid, padding_mode="border", align_corners=False)
    # Resampling blurs, so some cells stay as sharp as they were cut.
    pixels = torch.where(torch.rand(count, 1, 1, 1) < 0.7, moved, pixels)
    return pixels * (1 + 0.1 * torch.randn(count, 1, 1, 1))


def loss(outputs: Tensor, digits: Tensor, hands: Tensor, turned: Tensor) -> Tensor:
    """A turned or stray mark teaches only that it is neither blank nor upright."""
    stray = (digits == UNKNOWN) | (turned & (digits > 0))
    scores = outputs[:, :HAND]
    total = functional.cross_entropy(
        scores,
        digits.masked_fill(stray, UNKNOWN),
        ignore_index=UNKNOWN,
        reduction="sum",
        label_smoothing=0.004,
    )
    misturned = scores[turned & (digits > 0)]
    total += 0.3 * (misturned.logsumexp(1) - misturned[:, 1:].logsumexp(1)).sum()
    known = (hands != UNKNOWN) & ~stray
    total += 0.5 * functional.binary_cross_entropy_with_logits(
        outputs[known, HAND], hands[known].float(), reduction="sum"
    )
    marked = digits != 0
    total += 0.4 * functional.binary_cross_entropy_with_logits(
        outputs[marked, UPRIGHT], (~stray[marked]).float(), reduction="sum"
    )
    return total / len(digits)


def fit(
    model: nn.Module, rendered: Cells, real: Cells, steps: int, rate: float, rng: Generator
) -> None:
    model.to(memory_format=torch.channels_last).train()
    groups = [
        {"params": [p for p in model.parameters() if p.dim() > 1], "weight_decay": 0.05},
        {"params": [p for p in model.parameters() if p.dim() == 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, rate, betas=(0.9, 0.99), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(step / 200, 1.0, 1.4 * (1 - step / steps))
    )
    # Real blanks and printed digits are plentiful and easy.
    weights = np.cumsum(np.where(real.digits == 0, 1, np.where(real.hands == 0, 2, 5)))
    order, running = rng.permutation(len(rendered)), 0.0
    turned = torch.arange(RENDERED_PER_BATCH + REAL_PER_BATCH) < TURNED_PER_BATCH
    for step in range(steps):
        from_rendered = order.take(
            range(step * RENDERED_PER_BATCH, (step + 1) * RENDERED_PER_BATCH), mode="wrap"
        )
        from_real = np.searchsorted(weights, rng.random(REAL_PER_BATCH) * weights[-1])
        batch = Cells.join([rendered.pick(from_rendered), real.pick(from_real)]).pick(
            rng.permutation(len(turned))
        )
        for index, way in enumerate(rng.integers(1, 8, TURNED_PER_BATCH)):
            batch.pixels[index] = np.rot90(
                batch.pixels[index].T if way > 3 else batch.pixels[index], way
            ).copy()
        outputs = model(jitter(inputs(batch)).contiguous(memory_format=torch.channels_last))
        error = loss(
            outputs,
            torch.from_numpy(batch.digits).long(),
            torch.from_numpy(batch.hands).long(),
            turned,
        )
        optimiser.zero_grad()
        error.backward()
        optimiser.step()
        schedule.step()
        running += error.item()
        if (step + 1) % 500 == 0:
            print(f"step {step + 1} of {steps}: loss {running / 500:.4f}", flush=True)
            running = 0.0
    model.eval()


@torch.no_grad()
def predict(model: nn.Module, cells: Cells) -> Tensor:
    return torch.cat([model(batch) for batch in inputs(cells).split(256)])


@torch.no_grad()
def calibrate(model: nn.Sequential, cells: Cells) -> float:
    """Divides the digit scores by the temperature that makes held-out cells likeliest.

    Returns that temperature.
    """
    scores, digits = predict(model, cells)[:, :HAND], torch.from_numpy(cells.digits).long()
    temperature = min(
        (tenth / 20 for tenth in range(10, 41)),
        key=lambda value: functional.cross_entropy(
            scores / value, digits, ignore_index=UNKNOWN
        ).item(),
    )
    last = model[-1]
    assert isinstance(last, nn.Linear)
    last.weight[:HAND] /= temperature
    last.bias[:HAND] /= temperature
    return temperature
