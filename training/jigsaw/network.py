"""The small U-Net behind both models, and the file that crates/vision/src/net reads."""

import struct
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.hooks import RemovableHandle

# The length at which the optimiser's steps and its weight decay hold each kernel.
KERNEL_NORM = 2.5


class Layer(nn.Module):
    """A convolution with batch normalisation, which saving folds into the weights."""

    def __init__(self, inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(self.norm(self.conv(x)), inplace=True)

    def unfold(self, weight: Tensor, bias: Tensor) -> RemovableHandle:
        """Takes folded weights.

        The normalisation is set by the next batch, after which the hook must go.
        """
        scale = weight.flatten(1).norm(dim=1) / KERNEL_NORM + 1e-9
        self.conv.weight.copy_(weight / scale[:, None, None, None])

        def match(_module: nn.Module, _inputs: tuple[Tensor, ...], output: Tensor) -> None:
            self.norm.weight.copy_(
                (output.var((0, 2, 3), correction=0) + self.norm.eps).sqrt() * scale
            )
            self.norm.bias.copy_(output.mean((0, 2, 3)) * scale + bias)

        return self.conv.register_forward_hook(match)

    def folded(self) -> tuple[Tensor, Tensor, int]:
        assert self.norm.running_var is not None and self.norm.running_mean is not None
        gain = self.norm.weight / (self.norm.running_var + self.norm.eps).sqrt()
        bias = self.norm.bias - self.norm.running_mean * gain
        return self.conv.weight * gain[:, None, None, None], bias, self.conv.stride[0]


class UNet(nn.Module):
    """Each level halves the picture. The output has half the input's size."""

    def __init__(self, inputs: int, widths: list[int], outputs: int) -> None:
        super().__init__()
        self.levels = len(widths)
        layers = []
        for level, width in enumerate(widths):
            layers += [
                Layer(widths[level - 1], width, 3, 2) if level else Layer(inputs, width, 4, 2)
            ]
            layers += [Layer(width, width)]
        layers += [Layer(widths[-1], widths[-1])]
        for level in reversed(range(self.levels - 1)):
            layers += [
                Layer(widths[level + 1], widths[level], 1),
                Layer(widths[level], widths[level]),
            ]
        self.layers = nn.ModuleList(layers)
        self.head = nn.Conv2d(widths[0], outputs, 3, padding=1)

    def forward(self, x: Tensor) -> Tensor:
        layers, skips = iter(self.layers), []
        for _ in range(self.levels):
            x = next(layers)(x)
            x = x + next(layers)(x)
            skips.append(x)
        x = skips.pop() + next(layers)(x)
        while skips:
            x = skips.pop() + functional.interpolate(next(layers)(x), scale_factor=2)
            x = x + next(layers)(x)
        return self.head(x)

    @torch.no_grad()
    def load(self, path: Path, features: Tensor) -> None:
        """Reads a saved file, and sets the normalisation to change nothing on `features`."""
        words = np.fromfile(path, "<f4")
        hooks = []
        for layer in [*self.layers, self.head]:
            outputs, inputs, kernel = words[:3].view("<u4").tolist()
            values, words = np.split(words[4:], [outputs * (kernel * kernel * inputs + 1)])
            weight = (
                torch.tensor(values[:-outputs])
                .view(kernel, kernel, inputs, outputs)
                .permute(3, 2, 0, 1)
            )
            if isinstance(layer, Layer):
                hooks.append(layer.unfold(weight, torch.tensor(values[-outputs:])))
            else:
                self.head.load_state_dict(
                    {"weight": weight, "bias": torch.tensor(values[-outputs:])}
                )
        self(features)
        for hook in hooks:
            hook.remove()

    def save(self, path: Path) -> None:
        """For each layer: outputs, inputs, kernel and stride (u32), then weights and biases (f32).

        The weights are in the order [y][x][in][out].
        """
        assert self.head.bias is not None
        folded = [layer.folded() for layer in self.layers if isinstance(layer, Layer)]
        with path.open("wb") as file:
            for weight, bias, stride in [*folded, (self.head.weight, self.head.bias, 1)]:
                file.write(struct.pack("<4I", *weight.shape[:3], stride))
                values = torch.cat([weight.permute(2, 3, 1, 0).flatten(), bias])
                file.write(values.detach().numpy().astype("<f4").tobytes())
