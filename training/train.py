"""Fits the network to labelled positions. The same command resumes an interrupted run.

python -m training.train RULE OUT.pt SHARD... [--start EARLIER.pt] [--epochs N] [--weights FILE]
"""

import argparse
import pickle
import random
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from doublecross.files import replacing
from training.examples import arrays_of
from training.model import Inputs, Network

BATCH, HELD_OUT = 256, 0.015
LOSS_SHARES = {"classic": [1, 2, 0.05], "alternate": [0, 2, 1.0]}
_SAVE_EVERY = 500

Arrays = dict[str, Tensor]


def load(shards: list[Path]) -> list[Arrays]:
    """One set of arrays for each number of nodes. Features are kept beside their shard."""
    parts = defaultdict(list)
    for shard in shards:
        kept = shard.with_suffix(".features")
        if not kept.exists():
            with replacing(kept) as draft:
                draft.write(pickle.dumps(arrays_of(shard)))
        for count, arrays in pickle.loads(kept.read_bytes()).items():
            parts[count].append(arrays)
    groups = []
    for some in parts.values():
        most = max(arrays["moves"].shape[1] for arrays in some)
        for arrays in some:
            padding = ((0, 0), (0, most - arrays["moves"].shape[1]), (0, 0))
            arrays["moves"] = np.pad(arrays["moves"], padding, constant_values=-1)
        groups.append({k: torch.from_numpy(np.concatenate([a[k] for a in some])) for k in some[0]})
    return groups


def losses(network: Network, rule: str, group: Arrays, rows: Tensor) -> Tensor:
    """Summed over the rows: the result's, the moves' and the margin's."""
    moves = group["moves"][rows]
    moves = moves[:, : max(1, int((moves[..., 4] >= 0).sum(1).max()))].long()
    inputs = Inputs(group["globals"][rows], group["nodes"][rows].long(), moves[..., :4])
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        result, margin, ratings = (output.float() for output in network(inputs))
    true_result, true_margin = group["targets"][rows].T
    is_labelled = moves[..., 4] >= 0
    cross_entropy = functional.binary_cross_entropy_with_logits
    move_loss = cross_entropy if rule == "classic" else functional.huber_loss
    each_move = move_loss(ratings, moves[..., 4].clamp(min=0) / 100, reduction="none")
    return torch.stack(
        [
            cross_entropy(result, true_result, reduction="sum"),
            (each_move * is_labelled).sum() / 20,
            functional.huber_loss(margin, true_margin, reduction="sum", delta=2),
        ]
    )


def held_out_count(group: Arrays) -> int:
    return int(HELD_OUT * len(group["targets"]))


def batches(groups: list[Arrays], epoch: int) -> list[list[tuple[Arrays, Tensor]]]:
    """Each step takes two sizes of position, since one alone would pull the network its way."""
    generator, pieces = torch.Generator().manual_seed(epoch), []
    for group in groups:
        skipped = held_out_count(group)
        order = skipped + torch.randperm(len(group["targets"]) - skipped, generator=generator)
        pieces += [(group, rows) for rows in order.split(BATCH)]
    random.Random(epoch).shuffle(pieces)
    return [pieces[at : at + 2] for at in range(0, len(pieces), 2)]


@torch.no_grad()
def held_out_losses(network: Network, rule: str, groups: list[Arrays]) -> str:
    some = [group for group in groups if held_out_count(group)]
    total = sum(losses(network, rule, each, torch.arange(held_out_count(each))) for each in some)
    mean = total / sum(map(held_out_count, some))
    return "result {:.4f}, moves {:.4f}, margin {:.3f}".format(*mean)


def optimisers_of(network: Network) -> list[torch.optim.Optimizer]:
    named = dict(network.named_parameters())
    matrices = [name for name in named if name.endswith("weight") and len(named[name]) > 1]
    return [
        torch.optim.Muon(
            [named.pop(n) for n in matrices], weight_decay=0.05, adjust_lr_fn="match_rms_adamw"
        ),
        torch.optim.AdamW(named.values(), weight_decay=0.01),
    ]


def save(path: Path, steps: int, parts: list[Network | torch.optim.Optimizer]) -> None:
    with replacing(path) as draft:
        torch.save({"steps": steps, "states": [part.state_dict() for part in parts]}, draft)


def train(arguments: argparse.Namespace) -> Network:
    torch.manual_seed(0)
    network, groups, done = Network(), load(arguments.shards), 0
    optimisers, rule = optimisers_of(network), arguments.rule
    shares = torch.tensor(LOSS_SHARES[rule])
    if arguments.out.exists():
        saved = torch.load(arguments.out)
        done = saved["steps"]
        for part, state in zip([network, *optimisers], saved["states"], strict=True):
            part.load_state_dict(state)
    elif arguments.start:
        network.load_state_dict(torch.load(arguments.start)["states"][0])
    if not groups:
        save(arguments.out, done, [network, *optimisers])
        return network

    per_epoch, started = len(batches(groups, 0)), time.process_time()
    steps = per_epoch * arguments.epochs
    for epoch in range(done // per_epoch, arguments.epochs):
        for pieces in batches(groups, epoch)[done % per_epoch :]:
            for piece in pieces:
                (losses(network, rule, *piece) @ shares / (2 * BATCH)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
            done += 1
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = arguments.rate * min(
                    done / 20, 1, 0.01 + 1.4 * (1 - done / steps)
                )
                optimiser.step()
                optimiser.zero_grad()
            if done % _SAVE_EVERY == 0 or done == steps:
                save(arguments.out, done, [network, *optimisers])
        seconds = time.process_time() - started
        held_out = held_out_losses(network, rule, groups)
        print(f"epoch {epoch + 1}, {seconds:.0f} s: {held_out}", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rule", choices=LOSS_SHARES)
    parser.add_argument("out", type=Path)
    parser.add_argument("shards", type=Path, nargs="*", help="with none, it stays untrained")
    parser.add_argument("--start", type=Path)
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--weights", type=Path, help="also write the kernel's file here")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    network = train(arguments)
    if arguments.weights:
        with replacing(arguments.weights) as draft:
            draft.write(network.as_bytes())


if __name__ == "__main__":
    main()
