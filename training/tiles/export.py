"""Writes trained weights in the form that crates/fragments/src/tiles/misfit.rs reads."""

import argparse
import struct
from pathlib import Path

import numpy as np


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="a file that train.py wrote")
    parser.add_argument("out", type=Path)
    args = parser.parse_args()

    weights, parts = dict(np.load(args.weights)), []
    for name in ("first", "second", "last", "shortcut"):
        inputs, outputs = weights[name].shape
        biases = weights.get(f"{name} bias", np.zeros(outputs))
        values = np.r_[weights[name].ravel(), biases].astype("<f4")
        parts += [struct.pack("<4I", outputs, inputs, 1, 1), values.tobytes()]
    args.out.write_bytes(b"".join(parts) + np.exp(weights["shares"]).astype("<f4").tobytes())


if __name__ == "__main__":
    main()
