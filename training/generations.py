"""The steps of a training run, and the order in which its processes take them."""

import json
import multiprocessing
import random
import signal
from pathlib import Path
from typing import NamedTuple

import torch

from doublecross.engine import read_network
from doublecross.files import replacing
from training import alternate_games, classic_games
from training.examples import write_shard
from training.fit import fit
from training.gate import match_score
from training.model import Network

SELF_PLAY = {"classic": classic_games.game_examples, "alternate": alternate_games.game_examples}
GAMES_A_SHARD = 125
# About how often the learner sees each position. With many more, it overfits.
_REUSE = 4
# The share of the highest learning rate that is left in the last generation.
_LAST_RATE = 0.15


def write(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write(content)


class Run(NamedTuple):
    """The command's options of the same names."""

    rule: str
    folder: Path
    generations: int
    games: int
    match_games: int
    rate: float
    bfloat16: bool
    seed: int

    def train(self, start: Path | None, workers: int) -> Path:
        """Returns the file of the best weights. So that no process is idle, one generation's games
        are played while the learner is fitted to those before. The number of workers changes no
        result."""
        best = self._network(0)
        if not best.exists():
            torch.manual_seed(self.seed)
            untrained = Network().as_bytes()
            if start and start.stat().st_size != len(untrained):
                raise ValueError(
                    f"{start} does not hold weights: a file of weights has {len(untrained):,} bytes"
                )
            write(best, start.read_bytes() if start else untrained)
        ignore_interrupts = (signal.SIGINT, signal.SIG_IGN)
        with multiprocessing.get_context("spawn").Pool(
            workers, signal.signal, ignore_interrupts
        ) as pool:
            for generation in range(self.generations + 1):
                # Generation 0 has no games to learn from.
                learning = pool.apply_async(self._learn, (generation, best)) if generation else None
                if generation < self.generations:
                    pool.starmap(self._play, [(s, best) for s in self._shards(generation + 1)], 1)
                if learning:
                    score, learner = learning.get(), self._network(generation)
                    print(f"{learner.name} scored {score:.1%} against {best.name}", flush=True)
                    best = learner if score > 0.5 else best
        return best

    def _network(self, generation: int) -> Path:
        return self.folder / f"network-{generation}.weights"

    def _shards(self, generation: int) -> list[Path]:
        numbers = range(self.games // GAMES_A_SHARD)
        return [self.folder / f"games-{generation}-{number}.npz" for number in numbers]

    def _rng(self, step: Path) -> random.Random:
        return random.Random(f"training {self.seed} {step.name}")

    def _play(self, shard: Path, best: Path) -> None:
        if not shard.exists():
            network, rng = read_network(best.read_bytes()), self._rng(shard)
            games = (SELF_PLAY[self.rule](network, rng) for _ in range(GAMES_A_SHARD))
            write_shard(shard, (example for game in games for example in game))

    def _learn(self, generation: int, best: Path) -> float:
        """Fits the learner to a sample of the latest third of the games, and returns its score
        against the best network."""
        learner, match = self._network(generation), self.folder / f"match-{generation}.json"
        if not learner.exists():
            window = range(generation, 0, -1)[: max(_REUSE, generation // 3)]
            shards = [shard for earlier in window for shard in self._shards(earlier)]
            sampled = len(shards) * min(_REUSE, len(window)) // len(window)
            sample = self._rng(learner).sample(shards, sampled)
            rate = self.rate * min(1, _LAST_RATE + 1.5 * (1 - generation / self.generations))
            weights = self._network(generation - 1).read_bytes()
            write(learner, fit(self.rule, weights, sample, rate, self.bfloat16))
        if not match.exists():
            score = match_score(self.rule, learner, best, self.match_games // 2, self._rng(match))
            write(match, json.dumps({"against": best.name, "score": score}).encode())
        return float(json.loads(match.read_text())["score"])
