"""Writes the network as ONNX for one window, with its large tables in eight bits."""

from pathlib import Path
from typing import Any

import onnx
import torch
from network import EPSILON, FIRST_ROWS, HEADS, NEIGHBOURS, WIDTH, Layer, Network
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

# Some x86 processors add two products in 16 bits, which weights beyond this could overflow.
LARGEST_WEIGHT = 63


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | Tensor, **attributes: Any) -> str:
        return self.add_many(operator, 1, *inputs, **attributes)[0]

    def add_many(self, operator: str, count: int, *inputs: str | Tensor, **attributes: Any) -> list[str]:
        outputs = [f"value{len(self.nodes)}.{at}" for at in range(count)]
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def constant(self, value: Tensor) -> str:
        self.constants.append(numpy_helper.from_array(value.detach().contiguous().numpy(), f"table{len(self.constants)}"))
        return str(self.constants[-1].name)

    def linear(self, states: str, layer: nn.Linear) -> str:
        weights, scales = in_eight_bits(layer.weight, LARGEST_WEIGHT)
        whole, scale, zero = self.add_many("DynamicQuantizeLinear", 3, states)
        product = self.add("Cast", self.add("MatMulInteger", whole, weights.T, zero), to=TensorProto.FLOAT)
        return self.add("Add", self.add("Mul", product, self.add("Mul", scale, scales.flatten())), layer.bias)

    def norm(self, states: str, layer: nn.LayerNorm) -> str:
        return self.add("LayerNormalization", states, layer.weight, layer.bias, epsilon=EPSILON)

    def layer(self, states: str, layer: Layer) -> str:
        def by_head(part: nn.Linear, order: list[int]) -> str:
            split = self.add("Reshape", self.linear(states, part), torch.tensor([-1, HEADS, WIDTH // HEADS]))
            return self.add("Transpose", split, perm=order)

        fit = self.add("MatMul", by_head(layer.query, [1, 0, 2]), by_head(layer.key, [1, 2, 0]))
        attention = self.add("Softmax", self.add("Div", fit, torch.tensor((WIDTH // HEADS) ** 0.5)))
        attended = self.add("Transpose", self.add("MatMul", attention, by_head(layer.value, [1, 0, 2])), perm=[1, 0, 2])
        mixed = self.linear(self.add("Reshape", attended, torch.tensor([-1, WIDTH])), layer.mix)
        states = self.norm(self.add("Add", states, mixed), layer.first_norm)
        changed = self.linear(self.add("Gelu", self.linear(states, layer.widen)), layer.narrow)
        return self.norm(self.add("Add", states, changed), layer.second_norm)


def in_eight_bits(table: Tensor, largest: int) -> tuple[Tensor, Tensor]:
    """The table in whole numbers, and what each row is to be multiplied by."""
    scales = table.abs().amax(1, keepdim=True).clamp(min=1e-9) / largest
    return (table / scales).round().to(torch.int8), scales


def export(network: Network, folder: Path) -> None:
    graph = Graph()
    ids = graph.add("Gather", "pieces", torch.tensor(0), axis=1)
    facts = graph.add("Add", graph.add("Gather", "pieces", torch.arange(1, 6), axis=1), torch.tensor(FIRST_ROWS).int())
    table, scales = in_eight_bits(network.pieces.weight, 127)
    words = graph.add("Mul", graph.add("Cast", graph.add("Gather", table, ids), to=TensorProto.FLOAT), graph.add("Gather", scales, ids))
    known = graph.add("ReduceSum", graph.add("Gather", torch.cat([network.facts.weight, network.places.weight]), facts), torch.tensor([1]), keepdims=0)
    first = states = graph.norm(graph.add("Add", words, known), network.norm)
    for layer in network.layers:
        assert isinstance(layer, Layer)
        states = graph.layer(states, layer)
    padded = graph.add("Pad", graph.add("Add", states, first), torch.tensor([NEIGHBOURS // 2, 0] * 2))
    around = graph.add("Add", graph.add("Gather", "pieces", torch.tensor([5]), axis=1), torch.arange(NEIGHBOURS).int())
    nearby = graph.add("Reshape", graph.add("Gather", padded, around), torch.tensor([-1, NEIGHBOURS * WIDTH]))
    states = graph.add("Add", states, graph.add("Gelu", graph.linear(nearby, network.local)))
    scores = graph.add("Add", graph.add("MatMul", states, network.labels.weight.T), network.labels.bias)

    takes = helper.make_tensor_value_info("pieces", TensorProto.INT32, ["count", 6])
    gives = helper.make_tensor_value_info(scores, TensorProto.FLOAT, ["count", network.labels.out_features])
    whole = helper.make_graph(graph.nodes, "tagger", [takes], [gives], graph.constants)
    model = helper.make_model(whole, opset_imports=[helper.make_opsetid("", 20)])
    # Saving adds to the end of a file that is there.
    (folder / "weights.data").unlink(missing_ok=True)
    onnx.save(model, folder / "graph.onnx", save_as_external_data=True, location="weights.data")
