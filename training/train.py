"""Trains the tagger on the examples, and writes it to crates/interpret/model. `training/run` sets it up and calls it."""

import argparse
import json
import subprocess
import time
from pathlib import Path
from random import Random

import torch
from export import export
from network import Network
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from vary import Varier

HERE = Path(__file__).resolve().parent
SEED, PIECES_IN_BATCH, LEARNING_RATE = 1, 512, 3e-4
# In each file, one line in this many is never trained on. Those calibrate the chances, and the tests read them.
HELD_BACK = 25

Window = tuple[Tensor, Tensor]


class Encoder:
    """Runs the interpreter's own code, so that training and reading see text alike."""

    def __init__(self, program: str) -> None:
        self.program = program
        self.kinds, self.roles = json.loads(self.run([])[0])

    def run(self, lines: list[str]) -> list[str]:
        text = "".join(line + "\n" for line in lines)
        return subprocess.run(self.program, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout.splitlines()

    def batches(self, lines: list[str], chance: Random) -> list[Window]:
        """Windows of one length go together, so that little is padding. A label of -1 is on no token."""
        windows = []
        for window in (window for line in self.run(lines)[1:] for window in json.loads(line)):
            pieces, given = torch.tensor(window["pieces"]), torch.tensor(window["labels"])
            labels = torch.full((len(pieces), 4), -1)
            labels[given[:, 0]] = given[:, 1:]
            windows.append((pieces, labels))
        windows.sort(key=lambda window: len(window[0]) * chance.uniform(0.93, 1.07))
        batches = []
        while windows:
            taken = [windows.pop() for _ in range(min(len(windows), max(1, PIECES_IN_BATCH // len(windows[-1][0]))))]
            padded = [pad_sequence([window[at] for window in taken], True, pad) for at, pad in enumerate([0, -1])]
            batches.append((padded[0], padded[1]))
        chance.shuffle(batches)
        return batches

    def losses(self, scores: Tensor, labels: Tensor) -> Tensor:
        """The loss of each of the four outputs, for each token."""
        kinds, roles, begins = scores.split([self.kinds, self.roles, 2], -1)
        choices = [functional.cross_entropy(own, labels[:, at], reduction="none") for at, own in enumerate([kinds, roles])]
        flags = functional.binary_cross_entropy_with_logits(begins, labels[:, 2:].float(), reduction="none")
        return torch.cat([torch.stack(choices, -1), flags], -1)


def train(network: Network, encoder: Encoder, examples: list[str], held_back: list[Window], epochs: int) -> None:
    chance = Random(SEED)
    varier = Varier(examples, chance)
    new = [*network.labels.parameters(), *network.local.parameters(), *network.facts.parameters()]
    groups = [{"params": [*network.layers.parameters(), *network.norm.parameters(), *network.places.parameters()]}, {"params": new}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    for epoch in range(epochs):
        started = time.monotonic()
        lines = examples + varier.rare + [varier.several() for _ in range(len(examples) // 16)]
        batches = encoder.batches([varier.vary(line) for line in lines], chance)
        network.train()
        for step, (pieces, labels) in enumerate(batches):
            done = (epoch + step / len(batches)) / epochs
            for group, factor in zip(optimiser.param_groups, [1, 1.5], strict=True):
                group["lr"] = LEARNING_RATE * factor * min(done / 0.04, 1 - done)
            is_token = labels[..., 0] >= 0
            # A short capture matters as much as a long one, so its words count for more.
            weights = (is_token / is_token.sum(1, keepdim=True).sqrt())[is_token]
            # Quicker where the processor has instructions for it, and far slower elsewhere.
            with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
                scores = network(pieces)[is_token]
            loss = (encoder.losses(scores.float(), labels[is_token]).sum(1) * weights).sum()
            (loss * 4 / PIECES_IN_BATCH).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
        scores, labels = score(network, held_back)
        losses = ", ".join(f"{loss:.3f}" for loss in encoder.losses(scores, labels).mean(0))
        print(f"Epoch {epoch + 1} of {epochs} took {time.monotonic() - started:.0f} s. Held-back losses: {losses}", flush=True)


@torch.no_grad()
def score(network: Network, batches: list[Window]) -> tuple[Tensor, Tensor]:
    network.eval()
    scored = [(network(pieces)[labels[..., 0] >= 0], labels[labels[..., 0] >= 0]) for pieces, labels in batches]
    return torch.cat([scores for scores, _ in scored]), torch.cat([labels for _, labels in scored])


@torch.no_grad()
def calibrate(network: Network, encoder: Encoder, held_back: list[Window]) -> None:
    """Divides each output by the temperature that makes its chances truest for examples that it has not seen."""
    scores, labels = score(network, held_back)
    trials = torch.linspace(0.6, 3, 49)
    best = trials[torch.stack([encoder.losses(scores / trial, labels).mean(0) for trial in trials]).argmin(0)]
    temperatures = best.repeat_interleave(torch.tensor([encoder.kinds, encoder.roles, 1, 1]))
    network.labels.weight /= temperatures[:, None]
    network.labels.bias /= temperatures
    print("Temperatures:", ", ".join(f"{own:.2f}" for own in best))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", help="the built example `encode` of qilife-interpret")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--out", type=Path, default=HERE.parent / "crates/interpret/model")
    args = parser.parse_args()

    torch.manual_seed(SEED)
    files = [file.read_text("utf-8").removesuffix("\n").split("\n") for file in sorted(HERE.glob("examples/*.txt"))]
    kept = {line for lines in files for line in lines[HELD_BACK - 1 :: HELD_BACK]}
    examples = [line for lines in files for line in lines if line and line not in kept]
    encoder = Encoder(args.encoder)
    held_back = encoder.batches(sorted(kept), Random(SEED))
    network = Network(encoder.kinds + encoder.roles + 2)
    train(network, encoder, examples, held_back, args.epochs)
    calibrate(network, encoder, held_back)
    export(network, args.out)


if __name__ == "__main__":
    main()
