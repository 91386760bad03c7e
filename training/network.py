"""The tagger's network: a small BERT encoder, with a few more facts going in and labels coming out."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, HEADS, LAYERS, EPSILON = 384, 12, 6, 1e-12
# A piece comes with its look, gap, familiarity, parse and place. Each has its own rows in one table, from these on.
FIRST_ROWS, PLACES = [0, 32, 40, 56, 64], 192
DROPOUT = 0.06
# The last layer looks at this many pieces, with its own in the middle.
NEIGHBOURS = 5


def dropout(values: Tensor, is_training: bool) -> Tensor:
    """As torch's, which is several times slower on a processor."""
    return values * ((torch.rand_like(values) > DROPOUT) / (1 - DROPOUT)) if is_training else values


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = (nn.LayerNorm(WIDTH, EPSILON) for _ in range(2))

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        query, key, value = (
            part(states).unflatten(-1, (HEADS, -1)).transpose(1, 2) for part in (self.query, self.key, self.value)
        )
        attended = functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2)
        states = self.first_norm(states + dropout(self.mix(attended), self.training))
        changed = self.narrow(functional.gelu(self.widen(states)))
        result: Tensor = self.second_norm(states + dropout(changed, self.training))
        return result


class Network(nn.Module):
    def __init__(self, labels: int) -> None:
        """Starts from the base model."""
        super().__init__()
        base = load_file(hf_hub_download(BASE_MODEL, "model.safetensors"))
        # Frozen, so that words which no example has stay near those that one has.
        self.pieces = nn.Embedding.from_pretrained(base["embeddings.word_embeddings.weight"])
        places = base["embeddings.position_embeddings.weight"][:PLACES] + base["embeddings.token_type_embeddings.weight"][0]
        self.facts = nn.Embedding.from_pretrained(torch.zeros(FIRST_ROWS[-1], WIDTH), freeze=False)
        self.places = nn.Embedding.from_pretrained(places, freeze=False)
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        # The base model was made to sum up whole sentences, and is slow to learn what stands next to what.
        self.local = nn.Linear(NEIGHBOURS * WIDTH, WIDTH)
        self.local.weight.data *= 0.3
        self.labels = nn.Linear(WIDTH, labels)
        # With torch's smaller start, the first epoch learns half as much.
        nn.init.normal_(self.labels.weight, std=0.1)

        theirs = {
            "query": "attention.self.query",
            "key": "attention.self.key",
            "value": "attention.self.value",
            "mix": "attention.output.dense",
            "first_norm": "attention.output.LayerNorm",
            "widen": "intermediate.dense",
            "narrow": "output.dense",
            "second_norm": "output.LayerNorm",
        }
        names = {f"layers.{at}.{own}": f"encoder.layer.{at}.{name}" for at in range(LAYERS) for own, name in theirs.items()}
        for own, name in (names | {"norm": "embeddings.LayerNorm"}).items():
            self.get_submodule(own).load_state_dict({part: base[f"{name}.{part}"] for part in ("weight", "bias")})

    def forward(self, pieces: Tensor) -> Tensor:
        """Takes windows that are padded with zeros, and gives each piece a score for each label."""
        facts = self.facts(pieces[..., 1:] + torch.tensor(FIRST_ROWS[:-1])).sum(-2)
        first = dropout(self.norm(self.pieces(pieces[..., 0]) + facts + self.places.weight[: pieces.shape[1]]), self.training)
        states = first
        for layer in self.layers:
            states = layer(states, pieces[:, None, None, :, 0] > 0)
        padded = functional.pad((states + first) * (pieces[..., :1] > 0), (0, 0, NEIGHBOURS // 2, NEIGHBOURS // 2))
        states = states + functional.gelu(self.local(padded.unfold(1, NEIGHBOURS, 1).transpose(2, 3).flatten(2)))
        scores: Tensor = self.labels(dropout(states, self.training))
        return scores
