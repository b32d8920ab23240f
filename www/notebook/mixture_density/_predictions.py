"""From a user's own model to a table of its predictions, which goes inside the tag.

The function is called here, on a grid, so the picture needs no kernel. The figure checks the numbers.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._table import as_array

PARTS = ("weights", "means", "sigmas")
#: The grid has this many even steps, and as many of the data's own inputs, so it is fine where they crowd.
STEPS = 500
#: Python does not know the inputs of an example or a formula. This grid coarsens away from 0, and the figure
#: asks for x_range if it is too coarse for them.
ANYWHERE = np.sinh(np.linspace(-8.3, 8.3, 3001)) / 2


def _grid(inputs: Sequence[float], ends: Sequence[float]) -> Any:
    if not inputs:
        return np.linspace(ends[0], ends[-1], 4 * STEPS) if ends else ANYWHERE
    known = np.unique(inputs)
    span = np.linspace(min([known[0], *ends]), max([known[-1], *ends]), STEPS)
    return np.union1d(span, known[:: max(1, len(known) // STEPS)])


def _parts(result: Any) -> list[Any]:
    if hasattr(result, "mixture_distribution"):
        normal = result.component_distribution
        normal = normal.base_dist if type(normal).__name__ == "Independent" else normal
        if type(normal).__name__ != "Normal":
            raise TypeError(f"predict gave a mixture of {type(normal).__name__}, but a figure shows Normal.")
        return [result.mixture_distribution.probs, normal.loc, normal.scale]
    if isinstance(result, Mapping) and all(part in result for part in PARTS):
        return [result[part] for part in PARTS]
    given = f"the keys {list(result)}" if isinstance(result, Mapping) else f"a {type(result).__name__}"
    raise TypeError(
        f"predict gave {given}. Libraries disagree on the order of μ and σ, so give them by name: "
        '{"weights": alpha, "means": mu, "sigmas": sigma}.'
    )


def _arrays(result: Any, x: Any) -> list[Any]:
    """Each part with a row for each x, and a column for each component."""
    arrays = [np.asarray(as_array(part)).astype(float) for part in _parts(result)]
    arrays = [array[..., 0] if array.ndim == 3 and array.shape[2] == 1 else array for array in arrays]
    if any(array.ndim != 2 or array.shape != (len(x), arrays[0].shape[-1]) for array in arrays):
        shapes = ", ".join(f"{part} {array.shape}" for part, array in zip(PARTS, arrays, strict=True))
        raise ValueError(
            f"For {len(x)} values of x from {x[0]:.4g} to {x[-1]:.4g}, predict gave the shapes {shapes}. "
            f"Each must be ({len(x)}, m), with a column for each of the m components."
        )
    return arrays


def tabulated(predict: Any, inputs: Sequence[float], ends: Sequence[float]) -> str:
    """The predictions as JSON. `inputs` are those of the data, if it is known here, and `ends` the axis's."""
    if not callable(predict):
        raise TypeError(f"predict is a {type(predict).__name__}, but it must be a function of x.")
    x = _grid(inputs, ends)
    try:
        result = predict(x[:, None].copy())
    except Exception as error:
        raise ValueError(
            f"predict failed on x from {x[0]:.4g} to {x[-1]:.4g}: {error}\n"
            f"It is given a NumPy array of shape ({len(x)}, 1). "
            "For PyTorch, begin with torch.as_tensor(x, dtype=torch.float32)."
            + (" To narrow those values of x, give x_range." if x is ANYWHERE else "")
        ) from error
    # JSON has no NaN. The figure takes null for one, and says where it is.
    columns = [np.ma.masked_invalid(array).tolist() for array in _arrays(result, x)]
    return json.dumps({"x": x.tolist(), **dict(zip(PARTS, columns, strict=True))}, separators=(",", ":"))
