"""Fits the network to labelled positions, in one pass with a falling learning rate."""

import copy
import random
from collections import defaultdict
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from training.examples import Row, rows_of, stacked
from training.model import Inputs, Network

# A batch is made of pieces, each of positions with the same number of nodes. One size alone would
# pull the network its way.
PIECE, PIECES_A_BATCH = 160, 5
# The weights of the losses on the result, on the moves and on the margin.
LOSS_SHARES = {"classic": [1, 2, 0.05], "alternate": [0, 2, 1.0]}
_WARM_UP_STEPS = 15


def losses(network: Network, rule: str, rows: list[Row]) -> Tensor:
    """Returns the three losses, each summed over the rows."""
    whole, nodes, moves, targets = map(torch.from_numpy, stacked(rows))
    result, margin, policy = network(Inputs(whole, nodes.long(), moves[..., :4].long()))
    true_result, true_margin = targets.T
    cross_entropy = functional.binary_cross_entropy_with_logits
    move_loss = cross_entropy if rule == "classic" else functional.huber_loss
    each_move = move_loss(policy, moves[..., 4].clamp(min=0) / 100, reduction="none")
    return torch.stack(
        [
            cross_entropy(result, true_result, reduction="sum"),
            (each_move * (moves[..., 4] >= 0)).sum() / 20,
            functional.huber_loss(margin, true_margin, reduction="sum", delta=2),
        ]
    )


def batches(shards: list[Path]) -> list[list[list[Row]]]:
    rng, by_size = random.Random(str([shard.name for shard in shards])), defaultdict(list)
    for shard in shards:
        for row in rows_of(shard):
            by_size[len(row.nodes)].append(row)
    pieces = []
    for rows in by_size.values():
        rng.shuffle(rows)
        pieces += [rows[at : at + PIECE] for at in range(0, len(rows), PIECE)]
    rng.shuffle(pieces)
    return [pieces[at : at + PIECES_A_BATCH] for at in range(0, len(pieces), PIECES_A_BATCH)]


def optimisers_of(network: Network) -> list[torch.optim.Optimizer]:
    """Muon fits the hidden layers' matrices, and AdamW everything else."""
    named = dict(network.named_parameters())
    matrices = [name for name in named if name.endswith("weight") and len(named[name]) > 1]
    return [
        torch.optim.Muon(
            [named.pop(n) for n in matrices], weight_decay=0.05, adjust_lr_fn="match_rms_adamw"
        ),
        torch.optim.AdamW(named.values(), weight_decay=0.01),
    ]


def fit(rule: str, weights: bytes, shards: list[Path], rate: float, bfloat16: bool) -> bytes:
    """The gradients come from a working copy, which may have a lower precision."""
    torch.set_num_threads(1)
    network, steps = Network.from_bytes(weights), batches(shards)
    working = copy.deepcopy(network).to(torch.bfloat16 if bfloat16 else torch.float32)
    optimisers, shares = optimisers_of(network), torch.tensor(LOSS_SHARES[rule])
    total, count = torch.zeros(3), 0
    for step, pieces in enumerate(steps, 1):
        for rows in pieces:
            loss = losses(working, rule, rows)
            (loss @ shares / (PIECE * PIECES_A_BATCH)).backward()
            total, count = total + loss.detach(), count + len(rows)
        for own, copied in zip(network.parameters(), working.parameters(), strict=True):
            assert copied.grad is not None
            own.grad, copied.grad = copied.grad.float(), None
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        share = min(step / _WARM_UP_STEPS, 1, 0.02 + 1.4 * (1 - step / len(steps)))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
        working.load_state_dict(network.state_dict())
    mean = "result {:.4f}, moves {:.4f}, margin {:.3f}".format(*total / count)
    print(f"fitted to {count:,} positions, with the losses: {mean}", flush=True)
    return network.as_bytes()
