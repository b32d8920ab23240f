"""How often a classifier tells our samples from the true posterior's: sbibm's test, on one of its five folds.

It reads {"task": name} as JSON and prints the task's observations. With "samples" too, a list for each of
the ten observations, it prints the classifier's accuracy on each.
"""

import json
import sys
from importlib.metadata import distribution

import numpy as np
from sklearn.model_selection import KFold
from sklearn.neural_network import MLPClassifier


def stored(task: str, observation: int, name: str) -> np.ndarray:
    # Only the package's files are read, so its own dependencies need not be installed.
    path = distribution("sbibm").locate_file(f"sbibm/tasks/{task}/files/num_observation_{observation}/{name}")
    return np.loadtxt(str(path), delimiter=",", skiprows=1)


def c2st(truth: np.ndarray, ours: np.ndarray) -> float:
    points = (np.vstack([truth, ours]) - truth.mean(axis=0)) / truth.std(axis=0)
    labels = np.repeat([0, 1], [len(truth), len(ours)])
    train, test = next(KFold(5, shuffle=True, random_state=1).split(points))
    classifier = MLPClassifier((10 * truth.shape[1],) * 2, max_iter=10_000, random_state=1)
    return float(classifier.fit(points[train], labels[train]).score(points[test], labels[test]))


given = json.load(sys.stdin)
if "samples" in given:
    truths = (stored(given["task"], n, "reference_posterior_samples.csv.bz2") for n in range(1, 11))
    print(
        json.dumps(
            [c2st(truth, np.array(ours)) for ours, truth in zip(given["samples"], truths, strict=True)]
        )
    )
else:
    print(json.dumps([stored(given["task"], n, "observation.csv").tolist() for n in range(1, 11)]))
