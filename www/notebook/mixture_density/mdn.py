"""A mixture density network (Bishop 1994) in PyTorch. It is part of mixture-density, under the MIT licence.

net = MixtureDensityNetwork.load("model.json")  # or a new one: MixtureDensityNetwork(2, 3, components=5)
loss = -net(x).log_prob(t).mean()               # x has the shape (n, inputs), and t (n, targets)
"""

import json
import math
import warnings
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.distributions import Categorical, Independent, MixtureSameFamily, MultivariateNormal, Normal

TRIES = 1000  # Draws for one sample. So many will hit bounds that hold as little as 1% of the mass.
# The model file of a new network, without its sizes and weights. It has all that an older version lacks.
BLANK = """{"format": "mixture-density", "version": 4, "scales": [], "bounds": [], "notices": [],
    "domain": {"tolerance": 1, "relations": null}, "options": {"minSigma": 0.001, "inputScaling": "standard",
    "loss": "likelihood", "homoscedastic": false, "closedForm": false, "widening": 1, "optimizer": "adam",
    "learningRate": 0.01, "schedule": "cosine", "batchSize": 64, "epochs": 300, "validation": 0,
    "jitter": {"x": 0, "t": 0}, "weightDecay": 0, "seed": 0}}"""


class MixtureDensityNetwork(nn.Module):
    """p(t | x) = Σᵢ αᵢ(x) N(t; μᵢ(x), Σᵢ(x)), where a tanh network gives α, μ and Σ.

    `inputs` and `targets` are counts, or lists of names. `covariance` is "isotropic", "diagonal" or "full".
    The network works in float64, so that data far from 0 keeps its digits. `.float()` makes it faster.
    """

    # The layers work on (value − mean) / scale. Each of these has a row of means and a row of scales.
    x_units: Tensor
    t_units: Tensor

    def __init__(
        self,
        inputs: int | Sequence[str],
        targets: int | Sequence[str],
        components: int,
        hidden_units: Sequence[int] = (32, 32),
        covariance: str = "full",
    ) -> None:
        super().__init__()
        x_names, t_names = _names("x", inputs), _names("t", targets)
        d, c, m = len(x_names), len(t_names), components
        sigmas_and_shears = {"isotropic": (1, 0), "diagonal": (c, 0), "full": (c, c * (c - 1) // 2)}
        _ensure(covariance in sigmas_and_shears, f"covariance must be one of {list(sigmas_and_shears)}.")
        are_counts = all(isinstance(size, int) and size >= 1 for size in (d, c, m, *hidden_units))
        _ensure(are_counts, "inputs, targets, components and hidden units must be whole numbers from 1.")
        self.sizes = [m * count for count in (1, c, *sigmas_and_shears[covariance])]  # of α, μ, σ and shears
        self.linear = [nn.Linear(*pair) for pair in pairwise([d, *hidden_units, sum(self.sizes)])]
        self.layers = nn.Sequential(*[part for layer in self.linear for part in (layer, nn.Tanh())][:-1])
        self.register_buffer("x_units", torch.tensor([[0.0] * d, [1.0] * d]))
        self.register_buffer("t_units", torch.tensor([[0.0] * c, [1.0] * c]))
        self.file: dict[str, Any] = json.loads(BLANK) | {"x": {"names": x_names}, "t": {"names": t_names}}
        self.file["options"] |= {"components": m, "hiddenUnits": [*hidden_units], "covariance": covariance}
        self.double()

    def forward(self, x: Tensor) -> MixtureSameFamily:
        """p(t | x) for each row of x, in the data's own units. It is not cut at the model's bounds."""
        return self.mixture(self.layers(self.scaled(x)))

    def scaled(self, x: Tensor) -> Tensor:
        """The inputs as the first layer takes them."""
        x = _rows("x", x, self.x_units)
        if self.file["options"]["inputScaling"] == "robust":
            x = torch.stack([_squashed(x[:, k], each) for k, each in enumerate(self.file["scales"])], dim=1)
        return (x - self.x_units[0]) / self.x_units[1]

    def mixture(self, z: Tensor, temperature: float = 1.0) -> MixtureSameFamily:
        """The mixture that the outputs z stand for. At temperature T it has α^(1/T) for α, and TΣ for Σ."""
        (mean, scale), m, c = self.t_units, self.sizes[0], self.t_units.shape[1]
        z_alpha, z_mu, z_sigma, shears = z.split(self.sizes, dim=1)
        alpha = Categorical(logits=z_alpha / temperature)
        mu = mean + scale * z_mu.unflatten(1, (m, c))
        sigma = self.file["options"]["minSigma"] + z_sigma.unflatten(1, (m, -1)).clamp(-30, 12).exp()
        sigma = sigma * math.sqrt(temperature)
        if self.sizes[3] == 0:
            return MixtureSameFamily(alpha, Independent(Normal(mu, scale * sigma), 1))
        # A has ones on its diagonal and the shears below it, and A(t − μ)/σ is standard normal.
        # So Σ = LLᵀ with L = A⁻¹ diag(σ), which is positive definite whatever z is.
        a = z.new_zeros(len(z), m, c, c).masked_scatter(z.new_ones(c, c).tril(-1).bool(), shears)
        factor = torch.linalg.solve_triangular(a, sigma.diag_embed(), upper=False, unitriangular=True)
        return MixtureSameFamily(alpha, MultivariateNormal(mu, scale_tril=scale[:, None] * factor))

    @torch.no_grad()
    def sample(self, x: Tensor, temperature: float = 1.0) -> Tensor:
        """One t for each row of x, within the bounds. Temperature 0 gives the heaviest component's centre."""
        _ensure(0 <= temperature < math.inf, f"The temperature is {temperature}, but it must be 0 or more.")
        z = self.layers(self.scaled(x))
        low, high = z.new_tensor(_limits(self.file["bounds"] or [[None, None]] * self.t_units.shape[1])).T
        t: Tensor = z.new_empty(len(z), len(low))
        rows = torch.arange(len(z), device=z.device)
        if temperature == 0:
            centers: Tensor = self.mixture(z).component_distribution.mean
            return centers[rows, z[:, : self.sizes[0]].argmax(dim=1)].clamp(low, high)
        for _ in range(TRIES):
            t[rows] = self.mixture(z[rows], temperature).sample()
            rows = rows[((t[rows] < low) | (t[rows] > high)).any(dim=1)]  # These draw again.
            if len(rows) == 0:
                return t
        warnings.warn(f"{len(rows)} samples kept missing the bounds, and were moved onto them.", stacklevel=3)
        return t.clamp(low, high)

    def fit_scaling(self, x: Tensor, t: Tensor) -> None:
        """Takes each column's mean and SD from your data. Call it once, before you train a new network."""
        for name, values, units in ("x", x, self.x_units), ("t", t, self.t_units):
            variance, units[0] = torch.var_mean(_rows(name, values, units).detach(), dim=0, correction=0)
            if name == "t" and self.file["options"]["covariance"] == "isotropic":
                variance = variance.mean()  # With one scale for all the targets, a Gaussian stays round.
            units[1] = variance.sqrt().where(variance > 0, 1)

    # The network ends here. The rest reads and writes its model file, and checks what it is given.

    @classmethod
    def load(cls, source: str | Path | dict[str, Any]) -> "MixtureDensityNetwork":
        """Reads any version of the model file, from its path or as a dict."""
        try:
            text = Path(source).read_bytes() if isinstance(source, str | Path) else json.dumps(source)
            file, blank = json.loads(text), json.loads(BLANK)
            _ensure(isinstance(file, dict) and file["format"] == blank["format"], "it has another format.")
            _ensure(file["version"] in (1, 2, 3, 4), f"version {file['version']} needs a newer mdn.py.")
            options = file["options"]
            if file["version"] < 3:
                file["scales"], file["bounds"], options["inputScaling"] = [], [], "standard"
            sizes = options["components"], options["hiddenUnits"], options["covariance"]
            net = cls(file["x"]["names"], file["t"]["names"], *sizes)
            net._read(file)
        except (KeyError, TypeError, ValueError) as error:
            cause = {KeyError: f"it lacks {error}.", json.JSONDecodeError: f"it is not whole JSON. {error}"}
            raise ValueError(f"This is not a usable model file: {cause.get(type(error), error)}") from None
        net.file = blank | file | {"version": blank["version"], "options": blank["options"] | options}
        return net

    def _read(self, file: dict[str, Any]) -> None:
        _ensure(len(file["layers"]) == len(self.linear), "its layers do not match its hiddenUnits.")
        for i, (layer, stored) in enumerate(zip(self.linear, file["layers"], strict=True)):
            _fill(layer.weight, stored["weights"], f"layers[{i}].weights")
            _fill(layer.bias, stored["biases"], f"layers[{i}].biases")
        for name, units in ("x", self.x_units), ("t", self.t_units):
            _fill(units[0], file[name]["mean"], f"{name}.mean")
            _fill(units[1], file[name]["scale"], f"{name}.scale", is_positive=True)
        _fill(torch.empty(()), file["options"]["minSigma"], "minSigma", is_positive=True)
        if file["options"]["inputScaling"] != "standard":
            for key in "center", "knee", "spread":
                values = [each[key] for each in file["scales"]]
                _fill(self.x_units[0].clone(), values, f"scales.{key}", is_positive=key == "spread")
        are_apart = [low < high for low, high in _limits(file["bounds"])]
        _ensure(are_apart in ([], [True] * self.t_units.shape[1]), "its bounds do not suit its targets.")

    def to_dict(self) -> dict[str, Any]:
        """The model file. Write it with `json.dump`, or show it with `figure.model = net.to_dict()`."""
        _ensure(all(each.isfinite().all() for each in self.parameters()), "Training has diverged to NaN.")
        file: dict[str, Any] = json.loads(json.dumps(self.file))
        file["x"]["mean"], file["x"]["scale"] = self.x_units.tolist()
        file["t"]["mean"], file["t"]["scale"] = self.t_units.tolist()
        layers = [{"weights": each.weight.tolist(), "biases": each.bias.tolist()} for each in self.linear]
        if layers != file.get("layers"):
            # Training here moves every weight, so what was said of the earlier fit no longer holds.
            file["options"] |= {
                "loss": "likelihood",
                "homoscedastic": False,
                "closedForm": False,
                "widening": 1,
            }
            file |= {"layers": layers, "notices": []}
        return file


def _squashed(x: Tensor, scale: dict[str, Any]) -> Tensor:
    """Robust scaling: an input is linear out to 3 SDs, then logarithmic, and never past 7."""
    if scale["log"]:
        x = (x / scale["knee"]).asinh() if scale["knee"] > 0 else x.clamp(min=torch.finfo(x.dtype).tiny).log()
    u: Tensor = (x - scale["center"]) / scale["spread"]
    return u.clamp(-3, 3) + u.sign() * (u.abs() - 2).clamp(min=1).log().clamp(max=4)


def _limits(bounds: list[list[float | None]]) -> list[list[float]]:
    return [[-math.inf if low is None else low, math.inf if high is None else high] for low, high in bounds]


def _names(stem: str, columns: int | Sequence[str]) -> list[str]:
    if isinstance(columns, int):
        return [stem] if columns == 1 else [f"{stem}{k + 1}" for k in range(columns)]
    return [columns] if isinstance(columns, str) else [*columns]


def _rows(name: str, values: Tensor, units: Tensor) -> Tensor:
    rows, width = torch.as_tensor(values, dtype=units.dtype, device=units.device), units.shape[1]
    _ensure(
        rows.shape[1:] == (width,), f"{name} has the shape {(*rows.shape,)}, but it must be (n, {width})."
    )
    _ensure(rows.isfinite().all(), f"{name} has a NaN or an infinity. Leave those rows out.")
    return rows


def _fill(tensor: Tensor, values: Any, name: str, is_positive: bool = False) -> None:
    try:
        numbers = torch.tensor(values, dtype=torch.float64)
    except (TypeError, ValueError):
        numbers = torch.tensor(math.nan)
    shape = (*tensor.shape,)
    _ensure(numbers.shape == shape and numbers.isfinite().all(), f"{name} must be numbers of shape {shape}.")
    _ensure(not is_positive or (numbers > 0).all(), f"{name} must be positive.")
    tensor.detach().copy_(numbers)


def _ensure(is_right: object, message: str) -> None:
    if not is_right:
        raise ValueError(message)
