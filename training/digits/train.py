"""Rebuilds the digit network that ships in crates/sudoku-scan/model. See docs/digit-model.md."""

import argparse
import subprocess
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import network
import numpy as np
import torch
from cells import UNKNOWN, Cells
from fit import calibrate, fit, predict
from glyphs import Glyphs
from render import Renderer
from torch import nn

ROOT = Path(__file__).resolve().parents[2]
SEED = 1
CHUNK, CHUNKS, STEPS, LOGISTIC_STEPS = 10_000, 64, 55_000, 2_000
TRAINING_FOLDERS = ["newspaper-train", "handwriting-train"]
# One photo in this many is kept out of training, to calibrate on and to measure.
HOLD_OUT = 5


@cache
def glyphs(work: Path, photos: Path, validation: bool) -> Glyphs:
    return Glyphs(work, photos / "semeion.data", validation)


def render(work: Path, photos: Path, validation: bool, chunk: int) -> Cells:
    cv2.setNumThreads(1)
    rng = np.random.default_rng([SEED, int(validation), chunk])
    return Renderer(glyphs(work, photos, validation), rng).cells(CHUNK)


def cut(folder: Path, work: Path, xtask: Path | None) -> tuple[Cells, Cells]:
    """The cells of the photos to train on and of those held out, cut by the product's own code."""
    path = work / f"{folder.name}.cells"
    subprocess.run(
        [*([xtask] if xtask else ["cargo", "xtask"]), "cut-cells", folder, path],
        cwd=ROOT,
        check=True,
    )
    cells = Cells.read(path)
    held_out = np.arange(len(cells)) // 81 % HOLD_OUT == 0
    return cells.pick(~held_out), cells.pick(held_out)


def report(name: str, model: nn.Module, sets: dict[str, Cells]) -> None:
    for title, cells in sets.items():
        cells = cells.pick(cells.digits != UNKNOWN)
        right = predict(model, cells)[:, : network.HAND].argmax(1).numpy() == cells.digits
        print(
            f"{name}, {title}: {right.mean():.2%} of {len(cells)} cells, "
            f"{right[cells.digits > 0].mean():.2%} of digits"
        )


def write_reference(model: nn.Module, cells: Cells, path: Path) -> None:
    """Writes some rendered cells for the product's test.

    Each is signed bytes, followed by PyTorch's outputs as floats.
    """
    outputs = predict(model, cells).numpy().astype("<f4")
    path.write_bytes(
        b"".join(
            pixels.tobytes() + row.tobytes()
            for pixels, row in zip(cells.pixels, outputs, strict=True)
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Example: python training/digits/train.py ~/photos"
    )
    parser.add_argument(
        "photos", type=Path, help="the folder with semeion.data, " + " and ".join(TRAINING_FOLDERS)
    )
    parser.add_argument(
        "--work", type=Path, default=ROOT / "target/digits", help="where downloads and cut cells go"
    )
    parser.add_argument(
        "--out", type=Path, default=ROOT / "crates/sudoku-scan/model", help="where the model goes"
    )
    parser.add_argument(
        "--jobs", type=int, default=2, help="processes that render; the result is the same"
    )
    parser.add_argument("--xtask", type=Path, help="an xtask binary that is already built")
    args = parser.parse_args()
    photos, work = args.photos.resolve(), args.work.resolve()
    if not (work / "mnist/train-images-idx3-ubyte").exists():
        subprocess.run([Path(__file__).with_name("fetch.sh"), work], check=True)

    with ProcessPoolExecutor(args.jobs, get_context("spawn")) as pool:
        rendered = Cells.join(list(pool.map(partial(render, work, photos, False), range(CHUNKS))))
    real, held_out = zip(
        *(cut(photos / folder, work, args.xtask) for folder in TRAINING_FOLDERS), strict=True
    )
    unseen = dict(zip(TRAINING_FOLDERS, held_out, strict=True)) | {
        "rendered": render(work, photos, True, 0)
    }

    # On one thread, sums are taken in one order, so the weights come out the same every time.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(SEED)
    rng = np.random.default_rng(SEED)
    model = network.convolutional()
    fit(model, rendered, Cells.join(list(real)), STEPS, 4e-3, rng)
    print(f"temperature {calibrate(model, Cells.join(list(unseen.values())))}")
    torch.save(model.state_dict(), work / "network.pt")
    network.export(model, args.out / "digits.bin")
    write_reference(model, unseen["rendered"].pick(np.arange(8)), args.out / "reference.bin")
    report("network", model, unseen)

    baseline = network.logistic()
    fit(baseline, rendered, Cells.join(list(real)), LOGISTIC_STEPS, 3e-3, rng)
    report("logistic regression", baseline, unseen)


if __name__ == "__main__":
    main()
