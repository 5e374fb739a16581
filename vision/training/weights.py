"""Puts an exported model's weights back into its network, so that training goes on from a shipped reader."""

from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

KERNEL_NORM = 1.5
"""Of each output channel's kernel: about where the trainer's steps and its weight decay balance."""


def _convolutions(model: Path) -> Iterator[tuple[Tensor, Tensor]]:
    """The kernel and bias of each, in order, whether or not they were rounded to 8 bits."""
    graph = onnx.load(model).graph
    stored = {item.name: torch.tensor(onnx.numpy_helper.to_array(item)).float() for item in graph.initializer}
    for node in graph.node:
        if node.op_type == "Conv":
            yield stored[node.input[1]], stored[node.input[2]]
        elif node.op_type == "QLinearConv":
            input_scale, _, kernel, scale, zero, _, _, bias = (stored[name] for name in node.input[1:])
            yield (kernel - zero.view(-1, 1, 1, 1)) * scale.view(-1, 1, 1, 1), bias * scale * input_scale


def recover(network: nn.Module, model: Path, pictures: Tensor) -> None:
    """Exporting folds each batch norm into its convolution. The statistics of `pictures` part them again."""
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.BatchNorm2d)]
    convolutions = [place for place, layer in enumerate(layers) if isinstance(layer, nn.Conv2d)]
    folded = {}
    for place, (kernel, bias) in zip(convolutions, _convolutions(model), strict=True):
        layer, gain = layers[place], kernel.flatten(1).norm(dim=1) / KERNEL_NORM + 1e-9
        if layer.bias is None:
            layer.weight.data.copy_(kernel / gain.view(-1, 1, 1, 1))
            folded[layers[place + 1]] = gain, bias
        else:
            layer.weight.data.copy_(kernel)
            layer.bias.data.copy_(bias)

    def unfold(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        (gain, bias), (variance, mean) = folded[norm], torch.var_mean(inputs[0], dim=(0, 2, 3))
        norm.running_mean, norm.running_var = mean, variance
        norm.weight.data.copy_(gain * (variance + norm.eps).sqrt())
        norm.bias.data.copy_(bias + gain * mean)

    hooks = [norm.register_forward_pre_hook(unfold) for norm in folded]
    with torch.no_grad():
        network.eval()(pictures)
    network.train()
    for hook in hooks:
        hook.remove()
