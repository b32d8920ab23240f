"""NGBoost and LightGBM on one split of a table, on one core.

Usage: boosting.py <train.csv> <test.csv> <target>
For each peer that is installed, it prints a line of JSON with its seconds to fit and its test quantiles.
"""

import importlib.util
import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

LEVELS = np.arange(0.025, 1, 0.05)
PATIENCE = 30

# Takes the rows to train on and those to stop early on, and gives a function from inputs to quantiles.
Peer = Callable[[Any, Any, Any, Any], Callable[[Any], Any]]


def ngboost(x: Any, t: Any, stop_x: Any, stop_t: Any) -> Callable[[Any], Any]:
    from ngboost import NGBRegressor

    medians = x.select_dtypes("number").median()

    def encoded(frame: Any) -> Any:
        return pd.get_dummies(frame.fillna(medians)).to_numpy(float)

    share = min(1.0, 10_000 / len(t))
    model = NGBRegressor(
        n_estimators=2000, learning_rate=0.03, minibatch_frac=share, verbose=False, random_state=0
    )
    model.fit(encoded(x), t, encoded(stop_x), stop_t, early_stopping_rounds=PATIENCE)

    def quantiles(frame: Any) -> Any:
        normal = model.pred_dist(encoded(frame), max_iter=model.best_val_loss_itr).dist
        return np.column_stack([normal.ppf(level) for level in LEVELS])

    return quantiles


def lightgbm(x: Any, t: Any, stop_x: Any, stop_t: Any) -> Callable[[Any], Any]:
    import lightgbm as lgb

    data = lgb.Dataset(x, t)
    stop = lgb.Dataset(stop_x, stop_t, reference=data)
    options = {"objective": "quantile", "learning_rate": 0.05, "num_threads": 1, "verbose": -1}
    models = [
        lgb.train(
            {**options, "alpha": level},
            data,
            1000,
            valid_sets=[stop],
            callbacks=[lgb.early_stopping(PATIENCE, verbose=False)],
        )
        for level in LEVELS
    ]
    return lambda frame: np.sort(np.column_stack([model.predict(frame) for model in models]))


def main(train_path: str, test_path: str, target: str) -> None:
    train, test = pd.read_csv(train_path), pd.read_csv(test_path)
    x = pd.concat([train, test], ignore_index=True).drop(columns=target)
    x = x.astype({name: "category" for name in x.select_dtypes(exclude="number")})
    x, test_x, t = x[: len(train)], x[len(train) :], train[target].to_numpy(float)
    # Prices are logged, as someone who knew these tools would do.
    is_logged = t.min() > 0 and t.max() > 1000
    z = np.log(t) if is_logged else t
    stops = np.random.default_rng(0).random(len(t)) < 0.15

    peers: dict[str, Peer] = {"NGBoost": ngboost, "LightGBM": lightgbm}
    for name, peer in peers.items():
        if importlib.util.find_spec(name.lower()) is None:
            continue
        importlib.import_module(name.lower())
        start = time.perf_counter()
        predict = peer(x[~stops], z[~stops], x[stops], z[stops])
        seconds = time.perf_counter() - start
        quantiles = np.exp(predict(test_x)) if is_logged else predict(test_x)
        clipped = quantiles.clip(t.min(), t.max())
        print(json.dumps({"name": name, "seconds": seconds, "quantiles": clipped.tolist()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
