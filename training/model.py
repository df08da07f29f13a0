"""The network of native/estimate/network.hpp, in PyTorch."""

from functools import partial
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH, SENT, ROUNDS, MOVE_WIDTH = 64, 32, 6, 32
GLOBALS, TAGS, MOVE_TAGS, EDGE_CLASSES = 48, 116, 128, 3


class Inputs(NamedTuple):
    """Positions with equally many nodes. Their moves are padded with some that touch no node."""

    globals: Tensor
    nodes: Tensor
    """Five tags, four neighbours and a length."""
    moves: Tensor
    """Two nodes and two tags."""


class Round(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.pool = nn.Linear(2 * WIDTH, WIDTH)
        self.share = nn.Linear(WIDTH, WIDTH)
        self.mix = nn.Linear(WIDTH + EDGE_CLASSES * SENT, WIDTH, bias=False)
        self.change = nn.Linear(WIDTH, WIDTH, bias=False)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.start = nn.Linear(GLOBALS, WIDTH)
        self.tags = nn.Parameter(0.3 * torch.randn(TAGS, WIDTH))
        self.by_length = nn.Parameter(0.3 * torch.randn(WIDTH))
        self.rounds = nn.ModuleList(Round() for _ in range(ROUNDS))
        self.pool = nn.Linear(2 * WIDTH, WIDTH)
        self.result, self.margin = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, 1)
        self.move_ends = nn.Linear(WIDTH, WIDTH, bias=False)
        self.move_share = nn.Linear(WIDTH, WIDTH)
        self.move_tags = nn.Parameter(0.3 * torch.randn(MOVE_TAGS, WIDTH))
        self.move_mix, self.move_result = nn.Linear(WIDTH, MOVE_WIDTH), nn.Linear(MOVE_WIDTH, 1)

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor, Tensor]:
        """The position's logit, what the margin adds to its base, and the policy."""
        batch, count, _ = inputs.nodes.shape
        counts = partial(_counts, dtype=self.tags.dtype)
        links = counts(inputs.nodes[..., 5:9], EDGE_CLASSES * count)
        links = links.view(batch, count, count, EDGE_CLASSES).transpose(2, 3).flatten(1, 2)
        length = inputs.nodes[..., 9:].clamp(max=64).to(self.tags.dtype) / 16
        nodes = counts(inputs.nodes[..., :5], TAGS) @ self.tags + length * self.by_length
        whole = self.start(inputs.globals.to(self.tags.dtype))

        def pooled_into_whole(layer: nn.Module) -> Tensor:
            pooled = nodes.sum(1) * (min(count, 40) / (16 * count))
            return whole + functional.relu(layer(torch.cat([whole, pooled], 1)))

        for each in self.rounds:
            whole = pooled_into_whole(each.pool)
            sent = (links @ nodes[..., :SENT]).view(batch, count, -1)
            hidden = each.mix(torch.cat([nodes, sent], 2)) + each.share(whole)[:, None]
            nodes = nodes + each.change(hidden.relu_())
        whole = pooled_into_whole(self.pool)

        moves = counts(inputs.moves[..., :2], count) @ self.move_ends(nodes)
        moves = moves + counts(inputs.moves[..., 2:], MOVE_TAGS) @ self.move_tags
        moves = self.move_mix((moves + self.move_share(whole)[:, None]).relu_()).relu_()
        return (
            self.result(whole)[:, 0].float(),
            4 * self.margin(whole)[:, 0].float(),
            self.move_result(moves)[..., 0].float(),
        )

    def as_bytes(self) -> bytes:
        """Returns the kernel's file, which is in half precision."""
        return (
            torch.cat([part.detach().flatten() for part in self._parts()]).half().numpy().tobytes()
        )

    @classmethod
    @torch.no_grad()
    def from_bytes(cls, content: bytes) -> Self:
        network, numbers = cls(), torch.frombuffer(bytearray(content), dtype=torch.half)
        parts = network._parts()
        for part, own in zip(parts, numbers.split([p.numel() for p in parts]), strict=True):
            part.copy_(own.view(part.shape))
        return network

    def _parts(self) -> list[Tensor]:
        """In the file's order. A layer is its bias, and then a row for each input."""

        def layer(linear: nn.Linear) -> list[Tensor]:
            return [*([] if linear.bias is None else [linear.bias]), linear.weight.T]

        parts = [*layer(self.start), self.tags, self.by_length]
        for each in self.rounds:
            parts += [*layer(each.pool), *layer(each.share), *layer(each.mix), *layer(each.change)]
        for linear in (self.pool, self.result, self.margin, self.move_ends, self.move_share):
            parts += layer(linear)
        return [*parts, self.move_tags, *layer(self.move_mix), *layer(self.move_result)]


def _counts(indices: Tensor, size: int, dtype: torch.dtype) -> Tensor:
    """How often each number below `size` is in the last dimension. -1 is none."""
    counts = torch.zeros(*indices.shape[:-1], size, dtype=dtype)
    return counts.scatter_add_(-1, indices.clamp(min=0), (indices >= 0).to(dtype))
