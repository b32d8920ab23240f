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
        self.file = _new_file(inputs, targets, components, hidden_units, covariance)  # names and options
        d, c, m = len(self.file["x"]["names"]), len(self.file["t"]["names"]), components
        # Each component has an α, a μ for each target, its σ and, if its targets may correlate, a shear
        # for each pair of them.
        sigmas = 1 if covariance == "isotropic" else c
        shears = c * (c - 1) // 2 if covariance == "full" else 0
        self.sizes = [m, m * c, m * sigmas, m * shears]
        self.layers = nn.Sequential()
        for before, after in pairwise([d, *hidden_units, sum(self.sizes)]):
            self.layers.extend([nn.Linear(before, after), nn.Tanh()])
        self.layers.pop(-1)  # The last layer has no tanh.
        self.register_buffer("x_units", torch.tensor([[0.0] * d, [1.0] * d]))
        self.register_buffer("t_units", torch.tensor([[0.0] * c, [1.0] * c]))
        self.double()

    def forward(self, x: Tensor) -> MixtureSameFamily:
        """p(t | x) for each row of x, in the data's own units. It is not cut at the model's bounds."""
        return self.mixture(self.layers(self.scaled(x)))

    def mixture(self, z: Tensor, temperature: float = 1.0) -> MixtureSameFamily:
        """The mixture that the outputs z stand for. At temperature T it has α^(1/T) for α, and TΣ for Σ."""
        z_alpha, z_mu, z_sigma, shears = z.split(self.sizes, dim=1)
        mean, scale = self.t_units
        m, c = z_alpha.shape[1], len(mean)
        alpha = Categorical(logits=z_alpha / temperature)
        mu = mean + scale * z_mu.unflatten(1, (m, c))
        # The floor stops a component from shrinking onto one point, and the clamp keeps exp finite.
        sigma = self.file["options"]["minSigma"] + z_sigma.unflatten(1, (m, -1)).clamp(-30, 12).exp()
        sigma = sigma * math.sqrt(temperature)
        if shears.shape[1] == 0:
            return MixtureSameFamily(alpha, Independent(Normal(mu, scale * sigma), 1))
        # A has ones on its diagonal and the shears below it, and A(t − μ)/σ is standard normal.
        # So Σ = LLᵀ with L = A⁻¹ diag(σ), which is positive definite whatever z is.
        a = z.new_zeros(len(z), m, c, c)
        row, column = torch.tril_indices(c, c, offset=-1)
        a[..., row, column] = shears.unflatten(1, (m, -1))
        factor = torch.linalg.solve_triangular(a, sigma.diag_embed(), upper=False, unitriangular=True)
        return MixtureSameFamily(alpha, MultivariateNormal(mu, scale_tril=scale[:, None] * factor))

    @torch.no_grad()
    def sample(self, x: Tensor, temperature: float = 1.0) -> Tensor:
        """One t for each row of x, within the bounds. For k of each, pass `x.repeat_interleave(k, dim=0)`."""
        _ensure(0 <= temperature < math.inf, f"The temperature is {temperature}, but it must be 0 or more.")
        z = self.layers(self.scaled(x))
        low, high = z.new_tensor(_limits(self.file)).T
        t: Tensor = z.new_empty(len(z), len(low))
        rows = torch.arange(len(z), device=z.device)
        if temperature == 0:  # Only the centre of the heaviest component is left.
            heaviest = z.split(self.sizes, dim=1)[0].argmax(dim=1)
            t[:] = self.mixture(z).component_distribution.mean[rows, heaviest]
            return t.clamp(low, high)
        for _ in range(1000):  # So many tries will hit bounds that hold as little as 1% of the mass.
            t[rows] = self.mixture(z[rows], temperature).sample()
            rows = rows[((t[rows] < low) | (t[rows] > high)).any(dim=1)]  # These draw again.
            if len(rows) == 0:
                return t
        warnings.warn(f"{len(rows)} samples kept missing the bounds, and were moved onto them.", stacklevel=3)
        return t.clamp(low, high)

    # That is the whole network. The rest scales its data, reads and writes its file, and checks its input.

    def scaled(self, x: Tensor) -> Tensor:
        """The inputs as the first layer takes them."""
        x = _rows("x", x, self.x_units)
        if self.file["options"]["inputScaling"] == "robust":
            x = torch.stack([_squashed(x[:, k], each) for k, each in enumerate(self.file["scales"])], dim=1)
        return (x - self.x_units[0]) / self.x_units[1]

    def fit_scaling(self, x: Tensor, t: Tensor) -> None:
        """Takes each column's mean and SD from your data. Call it once, before you train a new network."""
        _ensure("layers" not in self.file, "A network that was loaded has its scaling already.")
        for name, values, units in ("x", x, self.x_units), ("t", t, self.t_units):
            variance, mean = torch.var_mean(_rows(name, values, units).detach(), dim=0, correction=0)
            if name == "t" and self.file["options"]["covariance"] == "isotropic":
                variance = variance.mean()  # With one scale for all the targets, a Gaussian stays round.
            units[0], units[1] = mean, variance.sqrt().where(variance > 0, 1)

    @classmethod
    def load(cls, source: str | Path | dict[str, Any]) -> "MixtureDensityNetwork":
        """Reads any version of the model file, from its path or as a dict."""
        try:
            text = Path(source).read_bytes() if isinstance(source, str | Path) else json.dumps(source)
            file = json.loads(text)
            _ensure(isinstance(file, dict) and file["format"] == "mixture-density", "it has another format.")
            _ensure(file["version"] in (1, 2, 3, 4), f"version {file['version']} needs a newer mdn.py.")
            options = file["options"]
            if file["version"] < 3:
                file["scales"], file["bounds"], options["inputScaling"] = [], [], "standard"
            sizes = options["components"], options["hiddenUnits"], options["covariance"]
            net = cls(file["x"]["names"], file["t"]["names"], *sizes)
            net._read(file)
        except (json.JSONDecodeError, UnicodeError) as error:
            raise ValueError("This is not a usable model file: it is cut short, or is not JSON.") from error
        except (KeyError, TypeError, ValueError) as error:
            cause = f"it lacks {error}." if isinstance(error, KeyError) else error
            raise ValueError(f"This is not a usable model file: {cause}") from None
        net.file |= file | {"version": net.file["version"], "options": net.file["options"] | options}
        return net

    def _read(self, file: dict[str, Any]) -> None:
        _ensure(len(file["layers"]) == len(self._linear()), "its layers do not match its hiddenUnits.")
        for i, (layer, stored) in enumerate(zip(self._linear(), file["layers"], strict=True)):
            _fill(layer.weight, stored["weights"], f"layers[{i}].weights")
            _fill(layer.bias, stored["biases"], f"layers[{i}].biases")
        for name, units in ("x", self.x_units), ("t", self.t_units):
            _fill(units[0], file[name]["mean"], f"{name}.mean")
            _fill(units[1], file[name]["scale"], f"{name}.scale", is_positive=True)
        _fill(torch.empty(()), file["options"]["minSigma"], "minSigma", is_positive=True)
        for key in ("log", "knee", "center", "spread") if file["options"]["inputScaling"] == "robust" else ():
            values = [each[key] for each in file["scales"]]
            _fill(self.x_units[0].clone(), values, f"scales.{key}", is_positive=key == "spread")
        are_apart = [low < high for low, high in _limits(file)]
        _ensure(are_apart == [True] * len(file["t"]["names"]), "its bounds do not suit its targets.")

    def to_dict(self) -> dict[str, Any]:
        """The model file. Write it with `json.dump`, or show it with `figure.model = net.to_dict()`."""
        _ensure(all(each.isfinite().all() for each in self.parameters()), "Training has diverged to NaN.")
        file: dict[str, Any] = json.loads(json.dumps(self.file))
        file["x"]["mean"], file["x"]["scale"] = self.x_units.tolist()
        file["t"]["mean"], file["t"]["scale"] = self.t_units.tolist()
        layers = [{"weights": each.weight.tolist(), "biases": each.bias.tolist()} for each in self._linear()]
        if layers != file.get("layers"):
            # Training here moves every weight. What was said of the data still holds, but not of the fit.
            file["layers"] = layers
            file["options"].update(loss="likelihood", homoscedastic=False, closedForm=False, widening=1)
            of_the_fit = "diverged", "underfit", "overfitting", "unused-component", "sigma-floor"
            file["notices"] = [each for each in file["notices"] if each["code"] not in of_the_fit]
        return file

    def _linear(self) -> list[nn.Linear]:
        kinds = [nn.Linear, nn.Tanh] * len(self.file["options"]["hiddenUnits"]) + [nn.Linear]
        _ensure([*map(type, self.layers)] == kinds, "A model file can hold only the usual tanh layers.")
        return [layer for layer in self.layers if isinstance(layer, nn.Linear)]

    # With these two, `state_dict` also has the bounds, the floor of σ and any robust scaling.
    def get_extra_state(self) -> str:
        return json.dumps(self.file)

    def set_extra_state(self, state: str) -> None:
        self.file = json.loads(state)


def _new_file(inputs: Any, targets: Any, components: Any, units: Any, covariance: str) -> dict[str, Any]:
    """A model file without its numbers. It has all that an older version lacks."""
    kinds = ["isotropic", "diagonal", "full"]
    _ensure(covariance in kinds, f"covariance must be one of {kinds}.")
    is_list = isinstance(units, Sequence) and all(isinstance(n, int) and n > 0 for n in [components, *units])
    _ensure(is_list, "components must be an int from 1, and hidden_units a list of those.")
    file: dict[str, Any] = json.loads("""{"format": "mixture-density", "version": 4, "scales": [],
        "bounds": [], "notices": [], "domain": {"tolerance": 1, "relations": null}, "options": {
        "minSigma": 0.001, "inputScaling": "standard", "loss": "likelihood", "homoscedastic": false,
        "closedForm": false, "widening": 1, "optimizer": "adam", "learningRate": 0.01, "schedule": "cosine",
        "batchSize": 64, "epochs": 300, "validation": 0, "jitter": {"x": 0, "t": 0}, "weightDecay": 0,
        "seed": 0}}""")
    file["options"].update(components=components, hiddenUnits=[*units], covariance=covariance)
    return file | {"x": {"names": _names("x", inputs)}, "t": {"names": _names("t", targets)}}


def _names(stem: str, columns: Any) -> list[str]:
    if isinstance(columns, int):
        columns = [stem] if columns == 1 else [f"{stem}{k + 1}" for k in range(columns)]
    is_list = isinstance(columns, list | tuple) and {*map(type, columns)} == {str}
    _ensure(is_list, "inputs and targets must each be an int from 1, or a list of names.")
    return [*columns]


def _limits(file: dict[str, Any]) -> list[list[float]]:
    bounds = file["bounds"] or [[None, None]] * len(file["t"]["names"])
    return [[-math.inf if low is None else low, math.inf if high is None else high] for low, high in bounds]


def _squashed(x: Tensor, scale: dict[str, Any]) -> Tensor:
    """Robust scaling: an input is linear out to 3 SDs, then logarithmic, and never past 7."""
    if scale["log"]:
        x = (x / scale["knee"]).asinh() if scale["knee"] > 0 else x.clamp(min=torch.finfo(x.dtype).tiny).log()
    u: Tensor = (x - scale["center"]) / scale["spread"]
    return u.clamp(-3, 3) + u.sign() * (u.abs() - 2).clamp(min=1).log().clamp(max=4)


def _rows(name: str, values: Tensor, units: Tensor) -> Tensor:
    rows, width = torch.as_tensor(values, dtype=units.dtype, device=units.device), units.shape[1]
    _ensure(rows.shape[1:] == (width,), f"{name} has the shape {(*rows.shape,)}, and not (n, {width}).")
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
