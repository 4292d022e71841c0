"""The network that describes a window of a tile's side, and the loss that it is trained by."""

import kernels
import numpy as np
from kernels import INPUTS, TRAITS

HIDDEN = 64
# Traits, the logarithms of their variances, one bias, and padding to whole vectors.
OUTPUTS = 2 * TRAITS + 8
# The last four traits, such as a slope across the seam, change their sign with the side.
SIGNS = np.array([1] * 12 + [-1] * 4, np.float32)
# A smaller slope by a pair's score is not worth following back.
NEGLIGIBLE = 2e-3

Weights = dict[str, np.ndarray]


def initial(rng: np.random.Generator) -> Weights:
    """The shortcut starts as a plain guess at the colours and slopes on the seam."""
    patch = np.zeros((TRAITS, 5, 6, 3))
    for side in (0, 1):
        patch[side, :2, 2 + side, 0] = patch[4 + side, :2, 2, 1 + side] = 1.3, -0.3
        patch[6 + side, :3, :, 1 + side] = 1 / 18
        patch[8 + side, 0, [1, 4], 1 + side] = patch[12 + side, :2, 2 + side, 0] = 0.7, -0.7
    patch[2, :2, :, 0], patch[3, 0, 2:4, 0] = 1 / 12, (1, -1)
    shortcut = np.zeros((INPUTS, TRAITS))
    shortcut[:90] = patch.reshape(TRAITS, -1).T
    last = rng.normal(0, 0.01, (HIDDEN, OUTPUTS))
    last[:, [10, 11, 14, 15]] *= 8
    weights = {
        "first": rng.normal(0, INPUTS**-0.5, (INPUTS, HIDDEN)),
        "second": rng.normal(0, (2 / HIDDEN) ** 0.5, (HIDDEN, HIDDEN)),
        "last": last,
        "shortcut": shortcut,
        "first bias": np.zeros(HIDDEN),
        "second bias": np.zeros(HIDDEN),
        "last bias": np.array([0] * TRAITS + [-1.5] * TRAITS + [0.5] + [0] * 7),
        "shares": np.array([[-2.0] * TRAITS, [-2.4] * TRAITS]),
    }
    return {name: value.astype(np.float32) for name, value in weights.items()}


def loss_and_slopes(weights: Weights, tiles: np.ndarray, columns: int) -> tuple[float, Weights]:
    """Each side chooses among all that face it, and none, whose score is 0."""
    windows = kernels.windows(tiles)
    count, length = len(tiles), windows.shape[1]
    rows = windows.reshape(-1, windows.shape[2])
    inputs, bases, units = np.split(rows, [INPUTS, INPUTS + TRAITS], axis=1)
    first = np.maximum(inputs @ weights["first"] + weights["first bias"], 0)
    second = np.maximum(first @ weights["second"] + weights["second bias"], 0)
    out = second @ weights["last"] + weights["last bias"]
    signed = units.copy()
    signed[count * length :] *= SIGNS
    traits = bases + signed * (out[:, :TRAITS] + inputs @ weights["shortcut"])
    variances = units * units * np.exp(out[:, TRAITS : 2 * TRAITS].clip(-12, 12))
    sides = np.hstack([traits, variances]).reshape(2 * count, length, -1)
    # Windows err together, so a side twice as long says less than twice as much.
    temper = np.float32((14 / length) ** 0.3)
    shares = np.exp(weights["shares"]) * temper
    biases = out[:, 2 * TRAITS].reshape(2, count, length).sum(2) * temper
    scores = biases[0][:, None] + biases[1] - kernels.misfits(sides, shares)
    np.fill_diagonal(scores, -1e4)

    below = np.arange(columns, count)
    by_score, loss = np.zeros_like(scores), -2 * scores[below, below - columns].sum()
    by_score[below, below - columns] = -2
    for axis in (0, 1):
        top = np.maximum(scores.max(axis, keepdims=True), 0)
        odds = np.exp(np.maximum(scores - top, -30))
        total = odds.sum(axis, keepdims=True) + np.exp(-top)
        by_score += odds / total
        loss += (np.log(total) + top).sum()
    by_score[np.abs(by_score) < NEGLIGIBLE] = 0

    by_side, by_share = kernels.slopes(sides, shares, -by_score)
    by_side = by_side.reshape(len(rows), -1)
    by_out = np.zeros_like(out)
    by_out[:, :TRAITS] = by_side[:, :TRAITS] * signed
    by_out[:, TRAITS : 2 * TRAITS] = by_side[:, TRAITS:] * variances
    by_out[:, 2 * TRAITS] = np.r_[by_score.sum(1), by_score.sum(0)].repeat(length) * temper
    live = np.flatnonzero(by_side[:, TRAITS])
    by_out, inputs, first, second = by_out[live], inputs[live], first[live], second[live]
    by_second = (by_out @ weights["last"].T) * (second > 0)
    by_first = (by_second @ weights["second"].T) * (first > 0)
    return float(loss) / (2 * count), {
        "first": inputs.T @ by_first,
        "second": first.T @ by_second,
        "last": second.T @ by_out,
        "shortcut": inputs.T @ by_out[:, :TRAITS],
        "first bias": by_first.sum(0),
        "second bias": by_second.sum(0),
        "last bias": by_out.sum(0),
        "shares": by_share * shares,
    }
