"""Trains the piece finder or the outline tracer on rendered scenes.

Writes its weights into the jigsaw crate.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from network import UNet
from numpy.random import Generator
from optimiser import Optimiser
from samples import Studio, finder_features, tracer_features
from shapes import Array
from torch import Tensor
from torch.nn import functional

BATCH = 8
# Rendering costs as much as learning, so each scene is shown about four times, turned and
# recoloured.
FRESH_IN_BATCH = 2
SCENES_KEPT = 3000
WEIGHTS = Path(__file__).parents[2] / "crates/jigsaw/models"


def tracer_loss(output: Tensor, target: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(
        functional.pixel_shuffle(output, 2), target, reduction="none"
    )
    face = target[:, :1]
    near_edge = functional.interpolate(
        functional.avg_pool2d(face, 4), scale_factor=4, mode="bilinear"
    )
    return (losses[:, :1] * (1 + 8 * near_edge * (1 - near_edge))).mean() + 2 * losses[:, 1].mean()


def finder_loss(output: Tensor, target: Tensor) -> Tensor:
    centre, log_radius, counts = target.unbind(1)
    missed = functional.binary_cross_entropy_with_logits(output[:, 0], centre, reduction="none")
    return (missed * counts).mean() + 2 * (centre * (output[:, 1] - log_radius).abs()).mean()


@dataclass
class Stage:
    """The learning rate falls in a line from `rate` (but never above 1) to 0 at step `horizon`."""

    steps: int
    rate: float
    horizon: int


@dataclass
class Recipe:
    inputs: int
    widths: list[int]
    # On plain scenes, then on hard ones.
    stages: tuple[Stage, Stage]
    sample: Callable[[Studio], tuple[np.ndarray, Array]]
    features: Callable[[np.ndarray], Array]
    loss: Callable[[Tensor, Tensor], Tensor]


RECIPES = {
    "finder": Recipe(
        6,
        [16, 24, 40],
        (Stage(3500, 1.25, 3500), Stage(3500, 0.7, 3500)),
        Studio.finder_sample,
        finder_features,
        finder_loss,
    ),
    "tracer": Recipe(
        8,
        [16, 32, 48, 64],
        (Stage(9750, 1.25, 18000), Stage(10000, 0.65, 10000)),
        Studio.tracer_sample,
        tracer_features,
        tracer_loss,
    ),
}


def batches(rng: Generator, recipe: Recipe, hard: bool) -> Iterator[tuple[Tensor, Tensor]]:
    studio = Studio(rng, hard)
    scenes = [recipe.sample(studio) for _ in range(200)]
    while True:
        scenes = scenes[-SCENES_KEPT:] + [recipe.sample(studio) for _ in range(FRESH_IN_BATCH)]
        features, targets = [], []
        for index in rng.integers(len(scenes), size=BATCH):
            turns, step = int(rng.integers(4)), rng.choice([-1, 1])
            photo, target = (np.rot90(image, turns)[::step] for image in scenes[index])
            tones = (
                np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))
                * 255
                * min(rng.uniform(0.6, 1.5), 1)
            )
            photo = cv2.LUT(
                np.ascontiguousarray(photo[..., rng.permutation(3)]), tones.round().astype(np.uint8)
            )
            features.append(recipe.features(photo))
            targets.append(target)
        inputs, wanted = (
            torch.from_numpy(np.stack(part)).permute(0, 3, 1, 2) for part in (features, targets)
        )
        yield inputs, wanted


def train(recipe: Recipe, hard: bool, seed: int, out: Path) -> None:
    """One stage. The hard one goes on from the weights in `out`."""
    torch.manual_seed(seed)
    net, stage = UNet(recipe.inputs, recipe.widths, 8), recipe.stages[hard]
    torch.nn.init.constant_(net.get_parameter("head.bias"), -2)
    lessons = batches(np.random.default_rng(seed + hard), recipe, hard)
    if hard:
        net.load(out, torch.cat([next(lessons)[0] for _ in range(8)]))
    net.to(memory_format=torch.channels_last)
    optimiser, total = Optimiser(net), 0.0
    for step in range(1, stage.steps + 1):
        features, target = next(lessons)
        loss = recipe.loss(net(features), target)
        net.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 0.5)
        optimiser.step(min(step / 100, 1, stage.rate * (1 - step / stage.horizon)))
        total += loss.item()
        if step % 250 == 0:
            print(
                f"step {step}: loss {total / 250:.4f}, {time.process_time():.0f} CPU seconds",
                flush=True,
            )
            total = 0.0
            net.save(out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=RECIPES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder for MODEL.bin")
    parser.add_argument(
        "--hard-only", action="store_true", help="go on from the weights that are there"
    )
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    for hard in (False, True)[args.hard_only :]:
        train(RECIPES[args.model], hard, args.seed, args.out / f"{args.model}.bin")


if __name__ == "__main__":
    main()
