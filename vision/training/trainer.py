"""The training loop, with checkpoints that an interrupted run resumes from."""

import warnings
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from vision.training.task import Examples, Task
from vision.training.weights import recover

CHECKPOINT_EVERY = 250
WARM_UP_STEPS = 60
MUON_RATE, ADAM_RATE = 0.01, 2e-3
"""Half of what suits a network that starts from nothing."""


def _orthogonalised(step: Tensor) -> Tensor:
    """Newton-Schulz, with the coefficients published for Muon. It iterates on the small Gram matrix."""
    step = step / (step.norm() + 1e-9)
    gram, identity = step @ step.T, torch.eye(len(step))
    whole = identity
    for _ in range(4):
        factor = 3.4445 * identity - 4.775 * gram + 2.0315 * gram @ gram
        whole, gram = factor @ whole, factor @ gram @ factor
    return whole @ step


class _Kernels:
    """Views of the hidden convolutions as matrices, which is the form that Muon optimises.

    Muon orthogonalises each step. torch's own works in bfloat16, which many CPUs only emulate.
    """

    def __init__(self, kernels: list[nn.Parameter]) -> None:
        self.kernels = kernels
        self.momenta = [torch.zeros(len(kernel), kernel[0].numel()) for kernel in kernels]

    def step(self, rate: float) -> None:
        for kernel, momentum in zip(self.kernels, self.momenta, strict=True):
            gradient = kernel.grad.flatten(1)
            step = gradient.lerp(momentum.lerp_(gradient, 0.1), 0.9)
            kernel.data.mul_(1 - rate * 0.04).sub_(_orthogonalised(step).view(kernel.shape), alpha=rate)


def _rate(step: int, steps: int) -> float:
    return min((step + 1) / WARM_UP_STEPS, 1, (steps - step) / (steps * 0.75))


def train(
    task: Task, examples: Examples, steps: int, seed: int, checkpoint: Path, start: Path, *, bfloat16: bool
) -> nn.Module:
    """Trains on from the exported model `start`."""
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    network = task.network().to(memory_format=torch.channels_last)
    hidden = [
        layer.weight for layer in network.modules() if isinstance(layer, nn.Conv2d) and layer.bias is None
    ]
    muon = _Kernels(hidden)
    adam = torch.optim.Adam([p for p in network.parameters() if all(p is not kernel for kernel in hidden)])
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        adam.load_state_dict(saved["adam"])
        done, muon.momenta = saved["step"], saved["momenta"]
    else:
        batches = [task.batch(examples, np.random.default_rng(number))[0] for number in range(4)]
        recover(network, start, torch.from_numpy(np.concatenate(batches)))

    recent: dict[str, float] = {}
    progress = tqdm(range(done, steps), desc=checkpoint.stem, initial=done, total=steps, mininterval=10)
    for step in progress:
        pictures, *labels = map(torch.from_numpy, task.batch(examples, np.random.default_rng([seed, step])))
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            output = network(pictures.contiguous(memory_format=torch.channels_last))
        losses = task.losses(output.float(), *labels)
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        adam.param_groups[0]["lr"] = ADAM_RATE * _rate(step, steps)
        adam.step()
        muon.step(MUON_RATE * _rate(step, steps))
        recent = {
            name: 0.98 * recent.get(name, loss.item()) + 0.02 * loss.item() for name, loss in losses.items()
        }
        progress.set_postfix(recent, refresh=False)
        if (step + 1) % CHECKPOINT_EVERY == 0 or step + 1 == steps:
            state = {"network": network.state_dict(), "adam": adam.state_dict(), "momenta": muon.momenta}
            torch.save({**state, "step": step + 1}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    return network.eval()


def export(task: Task, network: nn.Module, examples: Examples, folder: Path) -> None:
    sample = torch.from_numpy(task.batch(examples, np.random.default_rng(0))[0][:1])
    any_size = {"pictures": {2: "height", 3: "width"}} if task.name == "finder" else None
    folder.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings():
        # The older exporter needs no further package, and keeps the weights in the same file.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network.to(memory_format=torch.contiguous_format),
            (sample,),
            folder / f"{task.name}.onnx",
            dynamo=False,
            opset_version=13,
            input_names=["pictures"],
            dynamic_axes=any_size,
        )
