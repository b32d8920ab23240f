"""sbi's neural posterior estimation on its defaults, with a mixture and with a spline flow, on one core.

It reads {"train": data, "test": data} as JSON, and prints a line of JSON for each estimator.
"""

import json
import sys
import tempfile
import time
from contextlib import chdir, redirect_stdout

import torch
from sbi.inference import NPE

torch.set_num_threads(1)
given = json.load(sys.stdin)
x, t, test_x, test_t = (
    torch.tensor(given[part][name]).reshape(len(given[part][name]), -1)
    for part in ("train", "test")
    for name in ("x", "t")
)
for name, estimator in (("sbi, mixture", "mdn"), ("sbi, spline flow", "nsf")):
    torch.manual_seed(1)
    # sbi prints its progress, and writes logs where it runs.
    with tempfile.TemporaryDirectory() as folder, chdir(folder), redirect_stdout(sys.stderr):
        start = time.perf_counter()
        network = NPE(density_estimator=estimator).append_simulations(t, x).train()
        seconds = time.perf_counter() - start
    nll = network.loss(test_t, test_x).mean().item()
    print(json.dumps({"name": name, "nll": nll, "seconds": seconds}))
