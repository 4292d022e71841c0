"""Trains the network that describes strips' sides, on rendered pages alone.

Writes its weights into the fragments crate, with the outputs that a Rust test holds them to.
"""

import argparse
import math
import time
from pathlib import Path

import numpy as np
import torch
from cuts import CUTS, cut
from network import DEPTH, FEATURES, Network
from optimiser import Optimiser
from pages import Press
from torch import Tensor
from torch.nn import functional

MODELS = Path(__file__).parents[2] / "crates/fragments/models"
PATCHES = 4000
PATCHES_IN_BATCH = 6
# A cut is judged in two halves, of about two lines each: the whole would be too easy to teach much.
HALVES = 2
# Of the false pairs, by weight: those from the same rows of the same page, which are the hardest.
SAME_PAGE = 0.8
# The weight of all false pairs for each true one.
FALSE_PER_TRUE = 12


def halves(outputs: Tensor) -> Tensor:
    """Each half's descriptions in one row, without the ends, which see the padding."""
    return outputs[:, 1:-1].reshape(len(outputs), HALVES, -1).transpose(0, 1)


def pairing_loss(before: Tensor, after: Tensor) -> tuple[Tensor, Tensor]:
    """Noise-contrastive loss, which makes a pair's product its log-likelihood ratio.

    Also gives the share of halves whose true partner is the best of their patch.
    """
    as_right, as_left = slice(FEATURES), slice(FEATURES, 2 * FEATURES)
    rights, lefts = halves(before[..., as_right]), halves(after[..., as_left].flip(1))
    prior = math.log(FALSE_PER_TRUE)
    odds = rights @ lefts.mT - prior
    # Pairs of which one strip is upside down.
    turned = torch.cat(
        [
            rights @ halves(before[::4, :, as_left].flip(1)).mT,
            lefts @ halves(after[::4, :, as_right]).mT,
        ]
    )
    index = torch.arange(len(before))
    same = index[:, None] // CUTS == index // CUTS
    costs = functional.softplus(odds)
    false = SAME_PAGE * costs[:, same & (index[:, None] != index)].mean()
    false += (1 - SAME_PAGE) * 0.7 * costs[:, ~same].mean()
    false += (1 - SAME_PAGE) * 0.3 * functional.softplus(turned - prior).mean()
    loss = functional.softplus(-odds.diagonal(0, 1, 2)).mean() + FALSE_PER_TRUE * false
    return loss, (odds.masked_fill(~same, -1e9).argmax(2) == index).float().mean()


def side_loss(before: Tensor, after: Tensor, upright: Tensor) -> Tensor:
    """The paper before a cut has a right side there, if the page shows which way is up."""
    odds = torch.cat([halves(before[..., 2 * FEATURES]), -halves(after[..., 2 * FEATURES])]).sum(2)
    wanted = (0.5 + 0.5 * upright).repeat_interleave(CUTS).expand_as(odds)
    return functional.binary_cross_entropy_with_logits(odds, wanted)


def render(material: Path, seed: int) -> tuple[Tensor, Tensor]:
    """The patches and which are upright. They are kept beside the material for the next run."""
    kept = material / f"patches-{seed}-{PATCHES}.pt"
    if not kept.exists():
        press = Press(np.random.default_rng(seed), material)
        patches, upright = zip(*(press.patch() for _ in range(PATCHES)), strict=True)
        torch.save((torch.from_numpy(np.stack(patches)), torch.tensor(upright)), kept)
    return torch.load(kept)


def write(net: Network, folder: Path) -> None:
    net.save(folder / "strips.bin")
    y, x = torch.meshgrid(torch.arange(DEPTH), torch.arange(32), indexing="ij")
    probe = (x // 5 * 7 + y // 3 * 13 + x * y) % 16 / 16
    outputs = net(probe[None, None])[0, ::3, : 2 * FEATURES + 1].flatten().tolist()
    (folder / "strips-reference.txt").write_text("".join(f"{value:.4f}\n" for value in outputs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path, help="the folder that fetch.sh filled")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--out", type=Path, default=MODELS)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)

    patches, upright = render(args.material, args.seed)
    net = Network().to(memory_format=torch.channels_last)
    net.head.weight.data *= 0.2
    optimiser, totals = Optimiser(net), torch.zeros(3)
    for step in range(1, args.steps + 1):
        chosen = torch.randint(len(patches), (PATCHES_IN_BATCH,))
        before, after = net.train()(torch.cat(cut(patches[chosen]))).chunk(2)
        pairing, found = pairing_loss(before, after)
        side = side_loss(before, after, upright[chosen])
        net.zero_grad()
        (pairing + 0.5 * side).backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 2.0)
        optimiser.step(min(step / 50, 1, 1.25 * (1 - step / args.steps)))
        totals += torch.stack([pairing, found, side]).detach()
        if step % 250 == 0:
            figures = "pairing {:.3f}, found {:.3f}, side {:.3f}".format(*(totals / 250))
            print(f"step {step}: {figures}, {time.process_time():.0f} CPU seconds", flush=True)
            totals.zero_()
            write(net, args.out)


if __name__ == "__main__":
    main()
