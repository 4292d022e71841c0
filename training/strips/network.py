"""The network that describes a strip's side, and the file that crates/vision/src/net reads."""

import struct
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

# How far into the paper it looks, and the stretch of edge that one output covers, in pixels.
DEPTH = 16
STRIDE = 4
# The length of a description.
FEATURES = 16
# A description as a right side, one as a left side, the log-odds of being a right side, and spares.
OUTPUTS = 2 * FEATURES + 8


class Layer(nn.Module):
    """A convolution with batch normalisation, which saving folds into the weights."""

    def __init__(self, inputs: int, outputs: int, kernel: int = 1, stride: int = 1) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(self.norm(self.conv(x)))


class Network(nn.Module):
    """From bands (batch, 1, DEPTH, length) to outputs (batch, length / STRIDE, OUTPUTS)."""

    def __init__(self) -> None:
        super().__init__()
        shapes = [(1, 16, 4, 2), (16, 16, 3, 1), (16, 32, 3, 2), (128, 64), (192, 64), (64, 64)]
        self.layers = nn.ModuleList(Layer(*shape) for shape in shapes)
        self.head = nn.Conv2d(64, OUTPUTS, 1)

    def forward(self, x: Tensor) -> Tensor:
        first, second, third, across, along, last = self.layers
        x = first(x)
        x = third(x + second(x))
        x = across(torch.cat(x.split(1, 2), 1))
        padded = functional.pad(x, (1, 1))
        x = along(torch.cat([padded[..., :-2], x, padded[..., 2:]], 1))
        return self.head(x + last(x))[:, :, 0].transpose(1, 2)

    def save(self, path: Path) -> None:
        """Writes the layers in the layout that `Convolution::read_all` describes."""
        self.eval()
        fused = [nn.utils.fuse_conv_bn_eval(layer.conv, layer.norm) for layer in self.layers]
        with path.open("wb") as file:
            for conv in [*fused, self.head]:
                file.write(struct.pack("<4I", *conv.weight.shape[:3], conv.stride[0]))
                values = torch.cat([conv.weight.permute(2, 3, 1, 0).flatten(), conv.bias])
                file.write(values.detach().numpy().astype("<f4").tobytes())
