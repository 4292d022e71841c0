"""The two models, and the file in which the product receives the network."""

import struct
from pathlib import Path

import torch
from cells import INPUT
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

# Outputs 0 to 9 are blank and the digits; then "written by hand", then "one digit, the right way
# up".
HAND, UPRIGHT, OUTPUTS = 10, 11, 12
# Kernel, stride, padding, channels, and whether a 2x2 max pool follows.
LAYERS = [
    (5, 2, 2, 16, False),
    (3, 1, 1, 32, True),
    (3, 1, 1, 48, False),
    (3, 2, 1, 80, False),
    (3, 1, 1, 80, False),
]
FEATURES = 128
# The product needs a multiple of eight outputs.
STORED_OUTPUTS = 16


def convolutional() -> nn.Sequential:
    layers: list[nn.Module] = []
    before = 1
    for kernel, stride, padding, channels, pool in LAYERS:
        layers.append(nn.Conv2d(before, channels, kernel, stride, padding, bias=False))
        layers += [nn.MaxPool2d(2)] if pool else []
        layers += [nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    layers += [
        nn.Flatten(),
        nn.Linear(before * 16, FEATURES),
        nn.ReLU(inplace=True),
        nn.Linear(FEATURES, OUTPUTS),
    ]
    return nn.Sequential(*layers)


def logistic() -> nn.Sequential:
    return nn.Sequential(nn.Flatten(), nn.Linear(INPUT * INPUT, OUTPUTS))


def pack(weight: Tensor, bias: Tensor, stride: int = 1) -> bytes:
    """Any kernel but 3x3 is stored as 1x1: the product gives it whole patches as channels."""
    channels, before, kernel, _ = weight.shape
    shape = (before, kernel, stride) if kernel == 3 else (before * kernel * kernel, 1, 1)
    return struct.pack("<4I", channels, *shape) + b"".join(
        part.detach().numpy().astype("<f4").tobytes() for part in (weight.permute(2, 3, 1, 0), bias)
    )


def export(model: nn.Sequential, path: Path) -> None:
    """Writes every layer as a convolution, in the layout that `Convolution::read_all` describes."""
    model.eval()
    convolutions = [layer for layer in model if isinstance(layer, nn.Conv2d)]
    norms = [layer for layer in model if isinstance(layer, nn.BatchNorm2d)]
    hidden, last = (layer for layer in model if isinstance(layer, nn.Linear))
    data = b""
    for convolution, norm, (_, stride, _, _, pool) in zip(convolutions, norms, LAYERS, strict=True):
        if pool and bool((norm.weight < 0).any()):
            raise ValueError("a negative scale cannot be folded through a max pool")
        fused = fuse_conv_bn_eval(convolution, norm)
        assert fused.bias is not None
        data += pack(fused.weight, fused.bias, stride)
    data += pack(hidden.weight.reshape(FEATURES, -1, 4, 4), hidden.bias)
    spare = STORED_OUTPUTS - OUTPUTS
    weight = torch.cat([last.weight, torch.zeros(spare, FEATURES)])
    data += pack(weight[:, :, None, None], torch.cat([last.bias, torch.zeros(spare)]))
    path.write_bytes(data)
