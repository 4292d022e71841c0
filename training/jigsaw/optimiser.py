"""Momentum with orthogonalised steps, the idea known as Muon.

It needs fewer scenes than Adam on small networks.
"""

import torch
from torch import Tensor, nn


def orthogonalised(step: Tensor) -> Tensor:
    """Brings the singular values of a convolution's step near 1, by repeating an odd polynomial."""
    matrix = step.flatten(1) / (step.norm() + 1e-9)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix.view(step.shape)


class Optimiser:
    """Orthogonalised steps for the inner convolutions, Adam for everything else."""

    def __init__(self, net: nn.Module) -> None:
        named = list(net.named_parameters())
        self.kernels = [
            (weight, torch.zeros(weight.shape)) for name, weight in named if ".conv." in name
        ]
        self.adam = torch.optim.Adam(
            [weight for name, weight in named if ".conv." not in name], betas=(0.9, 0.98)
        )

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """`rate` scales the learning rates, from 0 to 1."""
        self.adam.param_groups[0]["lr"] = 4e-3 * rate
        self.adam.step()
        for weight, momentum in self.kernels:
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.05)
            weight.mul_(1 - 3e-4 * rate).sub_(
                orthogonalised(momentum.lerp(weight.grad, 0.05)), alpha=0.015 * rate
            )
