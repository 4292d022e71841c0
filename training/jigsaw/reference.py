"""Writes what the saved networks give for a fixed input.

A Rust test holds the product's forward pass to it.
"""

import json

import torch
from network import UNet
from torch import Tensor
from train import RECIPES, WEIGHTS


def probe(channels: int, width: int, height: int) -> Tensor:
    c, y, x = torch.meshgrid(*map(torch.arange, (channels, height, width)), indexing="ij")
    return ((x // 5 * 7 + y // 3 * 13 + c * 29 + x * y) % 64 / 32 - 1)[None]


def outputs(name: str, width: int, height: int) -> list[float]:
    recipe = RECIPES[name]
    net, features = UNet(recipe.inputs, recipe.widths, 8), probe(recipe.inputs, width, height)
    net.load(WEIGHTS / f"{name}.bin", features)
    return [
        round(value, 4)
        for value in net(features)[0, :, ::5, ::15].permute(1, 2, 0).flatten().tolist()
    ]


if __name__ == "__main__":
    (WEIGHTS / "reference.json").write_text(
        json.dumps([outputs("finder", 96, 32), outputs("tracer", 64, 64)]) + "\n"
    )
