"""Trains the network that compares the sides of tiles. docs/mend-tiles.md has the commands."""

import argparse
import time
from pathlib import Path

import cv2
import network
import numpy as np
import puzzles

WARM_UP = 60
DRAWINGS = 24


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of photos")
    parser.add_argument("out", type=Path, help="the weights' file")
    parser.add_argument("--steps", type=int, default=2500, help="one puzzle each")
    parser.add_argument("--rates", type=float, nargs=2, default=[4e-3, 2.6e-3], help="first, last")
    parser.add_argument("--bled", type=float, default=0.22, help="the share of scrambled JPEGs")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    cv2.setNumThreads(1)
    rng = np.random.default_rng(args.seed)
    photos, noise = puzzles.photos_in(args.photos), puzzles.sensor_noise(rng)
    sources = photos + 2 * [puzzles.drawing(rng, photos) for _ in range(DRAWINGS)]
    weights, losses = dict(np.load(args.start)) if args.start else network.initial(rng), []
    means = {name: np.zeros_like(value) for name, value in weights.items()}
    squares = {name: np.zeros_like(value) for name, value in weights.items()}
    for step in range(1, args.steps + 1):
        source = sources[rng.integers(len(sources))]
        tiles, columns = puzzles.puzzle(rng, source, noise, args.bled)
        loss, slopes = network.loss_and_slopes(weights, tiles, columns)
        # Adam, with each puzzle's say limited, since the hardest would drown the rest.
        size = 30 + sum(float(np.square(slope).sum()) for slope in slopes.values()) ** 0.5
        rate = float(np.interp(step, [0, args.steps], args.rates)) * min(step / WARM_UP, 1)
        for name, slope in slopes.items():
            means[name] += 0.07 * (slope / size - means[name])
            squares[name] += max(0.005, 1 / step) * (np.square(slope / size) - squares[name])
            weights[name] -= rate * means[name] / (np.sqrt(squares[name]) + 1e-8)
        losses.append(loss)
        if step % 250 == 0 or step == args.steps:
            print(f"{step}: loss {np.mean(losses[-250:]):.3f}, {time.process_time():.0f} s")
            np.savez(args.out, **weights)


if __name__ == "__main__":
    main()
