"""sbi's neural posterior estimation on its defaults, with a mixture and with a spline flow, on one core.

It reads {"train": data, "test": data, "seed": n} as JSON, and prints a line of JSON for each estimator.
"""

import json
import sys
import tempfile
import time
from contextlib import chdir, redirect_stdout

import torch
from sbi.inference import NPE
from sbi.utils import BoxUniform

# sbi divides each density by its mass within the prior, which it estimates from this many accepted draws.
# The error of that averages out over the test points.
DRAWS = {"num_rejection_samples": 100, "rejection_sampling_batch_size": 500_000}

torch.set_num_threads(1)
given = json.load(sys.stdin)
x, t, test_x, test_t = (
    torch.tensor(given[part][name]).reshape(len(given[part][name]), -1)
    for part in ("train", "test")
    for name in ("x", "t")
)
# Each problem that has bounds draws its targets uniformly within them.
bounds = given["train"].get("bounds")
prior = BoxUniform(*torch.tensor(bounds, dtype=torch.float32).reshape(-1, 2).T) if bounds else None
for name, estimator in (("sbi, mixture", "mdn"), ("sbi, spline flow", "nsf")):
    torch.manual_seed(given["seed"])
    # sbi prints its progress, and writes logs where it runs.
    with tempfile.TemporaryDirectory() as folder, chdir(folder), redirect_stdout(sys.stderr):
        start = time.perf_counter()
        inference = NPE(prior, density_estimator=estimator)
        inference.append_simulations(t, x).train()
        seconds = time.perf_counter() - start
        log_densities = inference.build_posterior().log_prob_batched(
            test_t, test_x, norm_posterior=prior is not None, leakage_correction_params=DRAWS
        )
    print(json.dumps({"name": name, "nll": -log_densities.mean().item(), "seconds": seconds}))
