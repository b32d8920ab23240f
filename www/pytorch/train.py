"""Trains the figure's network further on data.csv, and writes trained.json. Run `python train.py`.

It needs only PyTorch. To see the result, give trained.json to a figure:

    figure.model = await (await fetch("trained.json")).json()  # in a page
    figure.model = net.to_dict()                               # in a notebook
"""

import csv
import json
from pathlib import Path

import torch
from mdn import MixtureDensityNetwork

STEPS = 2000
BATCH_SIZE = 256
LEARNING_RATE = 0.001  # It is low, since the network has been trained already.

here = Path(__file__).parent
net = MixtureDensityNetwork.load(here / "model.json")
options = net.file["options"]
inputs, targets = len(net.file["x"]["names"]), len(net.file["t"]["names"])

# A row has the inputs and then the targets. A last column marks any rows that the figure held out.
with open(here / "data.csv", encoding="utf-8-sig", newline="") as file:
    _, *rows = filter(None, csv.reader(file))
numbers = [[float(cell) for cell in row[: inputs + targets]] for row in rows]
x, t = torch.tensor(numbers, dtype=torch.float64).split([inputs, targets], dim=1)
is_held_out = torch.tensor([row[-1] == "held-out" for row in rows])
parts = {"training": ~is_held_out} | ({"held-out": is_held_out} if is_held_out.any() else {})


@torch.no_grad()
def loss_on(chosen: torch.Tensor) -> float:
    """The mean of −ln p(t | x) over these rows. Lower is better."""
    chunks = zip(x[chosen].split(10_000), t[chosen].split(10_000), strict=True)
    return float(-sum(net(x_part).log_prob(t_part).sum() for x_part, t_part in chunks) / chosen.sum())


def report(step: int) -> float:
    """Prints the losses, and gives the one to judge by: that of the held-out rows, if there are any."""
    losses: dict[str, float] = {name: loss_on(chosen) for name, chosen in parts.items()}
    print(f"Step {step}: " + ", ".join(f"{name} loss {loss:.4f}" for name, loss in losses.items()))
    return losses.get("held-out", losses["training"])


print(f"The figure's loss on all the rows: {loss_on(torch.ones_like(is_held_out)):.4f}")
best_loss, best_step, best = report(0), 0, net.to_dict()

# These guard against overfitting as the figure did: weight decay, and jitter, which is noise on each point.
torch.manual_seed(1)
scaled_x, training_t = net.scaled(x[~is_held_out]), t[~is_held_out]
jitter_x = options["jitter"]["x"] * scaled_x.std(dim=0, correction=0)
jitter_t = options["jitter"]["t"] * training_t.std(dim=0, correction=0)
# A target that moves in steps, such as a count, always gets some. Without any, σ would fall to its floor.
gaps = [column.unique().diff() for column in training_t.T]
jitter_t = jitter_t.maximum(torch.tensor([0.05 * gap.min() if len(gap) else 0 for gap in gaps]))
weights, biases = ([each for each in net.parameters() if each.dim() == rank] for rank in (2, 1))
groups = [{"params": weights, "weight_decay": options["weightDecay"]}, {"params": biases, "weight_decay": 0}]
adam = torch.optim.AdamW(groups, LEARNING_RATE)
schedule = torch.optim.lr_scheduler.CosineAnnealingLR(adam, STEPS)

for step in range(1, STEPS + 1):
    batch = torch.randint(len(scaled_x), [BATCH_SIZE])
    batch_x = torch.normal(scaled_x[batch], jitter_x.expand(BATCH_SIZE, -1))
    batch_t = torch.normal(training_t[batch], jitter_t.expand(BATCH_SIZE, -1))
    adam.zero_grad()
    (-net.mixture(net.layers(batch_x)).log_prob(batch_t).mean()).backward()
    adam.step()
    schedule.step()
    if (step % 200 == 0 or step == STEPS) and (loss := report(step)) < best_loss:
        best_loss, best_step, best = loss, step, net.to_dict()

(here / "trained.json").write_text(json.dumps(best))
print(f"Wrote trained.json, with the weights of step {best_step}, which were the best.")
for notice in best["notices"]:
    print(notice["message"])
