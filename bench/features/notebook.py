"""The Python package and the PyTorch module, on one core.

It takes the inputs' folder, the size's name, the rows to fit and the rows to ask about.
"""

import json
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import torch

sys.path.insert(0, "www/notebook")
import mixture_density as md
from mixture_density.mdn import MixtureDensityNetwork


@contextmanager
def timed(job: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(json.dumps([job, 1000 * (time.perf_counter() - start)]))


def own_model(x: np.ndarray) -> dict[str, np.ndarray]:
    half = np.full((len(x), 2), 0.5)
    return {"weights": half, "means": np.hstack([x, -x]), "sigmas": half}


folder, size, asked = Path(sys.argv[1]), sys.argv[2], int(sys.argv[4])
swing, sensor = (pd.read_csv(folder / f"{name}-{size}.csv") for name in ("swing", "sensor"))
with timed("Make a figure's output, one target"):
    figure = md.figure(swing, x="x", t="t")
    figure._repr_html_()
with timed("Change an attribute"):
    figure.components = 5
with timed("Show your own model"):
    figure.predict = own_model
with timed("Make a figure's output, three targets"):
    md.figure(sensor, x=["x1", "x2"], t=["t1", "t2", "t3"], figure="corner")._repr_html_()

# The tag's benchmark has saved this zip.
unzipped = folder / size
zipfile.ZipFile(folder / f"{size}.zip").extractall(unzipped)
with timed("Save and load, one target"):
    net = MixtureDensityNetwork.load(MixtureDensityNetwork.load(unzipped / "model.json").to_dict())
x, t = (torch.tensor(swing[[name]].to_numpy()[:asked]) for name in ("x", "t"))
with torch.no_grad():
    with timed("Loss, one target"):
        net(x).log_prob(t).mean()
    with timed("Samples, one target"):
        net.sample(x)
with timed("Run train.py"):
    subprocess.run([sys.executable, unzipped / "train.py"], check=True, capture_output=True)
