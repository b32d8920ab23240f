"""The figure as a cell's output, and its link to the kernel."""

import html
import json
import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import anywidget
import traitlets

from ._attributes import CHOICES, OF_THE_FIT, shipped, suggestion, written
from ._predictions import tabulated
from ._table import holds_values, inline

if TYPE_CHECKING:
    from .mdn import MixtureDensityNetwork

_SCRIPT = shipped("mixture-density.js")
_QUOTED_SCRIPT = _SCRIPT.replace("&", "&amp;").replace("'", "&#39;")
_START = (
    'document.head.appendChild(document.createElement("script")).text = '
    'document.querySelector("[data-mixture-density]").dataset.mixtureDensity'
)
_SETTINGS = [*CHOICES, "data", "predict", "model"]
#: The attributes of each child that the element reads, by the trait that holds its text.
_CHILDREN = {
    "_table": {"type": "text/csv"},
    "_predictions": {"type": "application/json", "data-predictions": ""},
    "_model": {"type": "application/json", "data-model": ""},
}
_FALLBACK = (
    "This figure needs its script, which has not run. Trust the notebook or run this cell. "
    "In an export, untick “Sanitize HTML”. GitHub's preview runs no scripts."
)


class Figure(anywidget.AnyWidget):
    """A live figure. It has the tag's attributes, in snake case, and also `data`, `predict` and `model`."""

    # anywidget drops every update from Python if this takes 2 s to load, so the large script stays out of it.
    _esm = shipped("widget.js")
    # www/notebook/widget.ts is the other end of these.
    _name = traitlets.Unicode().tag(sync=True)
    _order = traitlets.Dict().tag(sync=True)
    _children = traitlets.Dict(_CHILDREN).tag(sync=True)
    _table = traitlets.Unicode().tag(sync=True)
    _predictions = traitlets.Unicode().tag(sync=True)
    _model = traitlets.Unicode().tag(sync=True)
    _answer = traitlets.Dict().tag(sync=True)
    _script = traitlets.Unicode().tag(sync=True)
    _needs_script = traitlets.Bool().tag(sync=True)

    #: The finished model as the JSON of its file. It is None until the browser has trained these settings.
    #: Setting it shows that model, until the data or a training option changes.
    model = traitlets.Dict(default_value=None, allow_none=True, read_only=True)

    def __init__(self, data: object = None, **settings: object) -> None:
        for name in settings:
            if name not in _SETTINGS:
                raise TypeError(f"A figure has no argument {name!r}.{suggestion(name, _SETTINGS)}")
        self._settings: dict[str, object] = {"data": data, **settings}
        attributes, children = _tag(self._settings)
        super().__init__(
            _name=uuid4().hex,
            _order={"revision": 0, "attributes": attributes},
            # An output's HTML has the script already. Any other view asks for it, which waits for the kernel.
            _script=_SCRIPT if _keeps_outputs_apart() or "marimo" in sys.modules else "",
            **children,
        )
        self._hold_model(None)

    def to_torch(self) -> "MixtureDensityNetwork":
        """The figure's model as a PyTorch module. To show it again, set `figure.model = net.to_dict()`."""
        if self.model is None:
            raise RuntimeError(
                "The figure has no finished model yet. It trains only while it is in view, and Python "
                "hears of that between cells. Let it finish, and run this cell again."
                if self.predict is None
                else "The figure shows your own predict, and has no network. Set figure.predict = None."
            )
        from .mdn import MixtureDensityNetwork

        return MixtureDensityNetwork.load(self.model)

    def __getattr__(self, name: str) -> Any:
        if name in _SETTINGS:
            return self._settings.get(name)
        raise AttributeError(f"A figure has no attribute {name!r}.{suggestion(name, _SETTINGS)}")

    def __setattr__(self, name: str, value: object) -> None:
        if name in _SETTINGS:
            self._change(name, value)
        elif name.startswith("_") or hasattr(type(self), name) or name in vars(self):
            super().__setattr__(name, value)
        else:
            raise AttributeError(f"A figure has no attribute {name!r}.{suggestion(name, _SETTINGS)}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_SETTINGS]

    def __repr__(self) -> str:
        return "<mixture-density figure>"

    def _change(self, name: str, value: object) -> None:
        ended = {"model": None} if name == "data" or name in OF_THE_FIT else {}
        settings = self._settings | ended | {name: value}
        attributes, children = _tag(settings)
        self._settings = settings
        with self.hold_sync():
            for trait, text in children.items():
                setattr(self, trait, text)
            revision = self._order["revision"] + 1
            self._order = {"revision": revision, "attributes": attributes, "last": name.replace("_", "-")}
        self._hold_model(None)

    def _hold_model(self, answer: object) -> None:
        """A model that was set is there at once, and does not wait for the browser's answer."""
        self.set_trait("model", answer or json.loads(self._model or "null"))

    @traitlets.observe("_answer")
    def _take_answer(self, _: object) -> None:
        if self._answer.get("revision") == self._order["revision"]:
            self._hold_model(self._answer["model"])

    @traitlets.observe("_needs_script")
    def _send_script(self, _: object) -> None:
        self._script = _SCRIPT

    def _repr_html_(self) -> str:
        pairs = {**self._order["attributes"], "data-widget": self._name}.items()
        attributes = "".join(f' {name}="{html.escape(value)}"' for name, value in pairs)
        children = "".join(_child(own, getattr(self, trait)) for trait, own in _CHILDREN.items())
        tag = f"<mixture-density{attributes}>{children}{_FALLBACK}</mixture-density>"
        # A sanitiser prints a script's text, but drops an attribute that it does not know.
        return f"<div data-mixture-density='{_QUOTED_SCRIPT}'><script>{_START}</script>{tag}</div>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """HTML and no widget's view, which in an exported page would need a kernel or a CDN."""
        bundle = {"text/html": self._repr_html_(), "text/plain": repr(self)}
        if _keeps_outputs_apart():
            view, metadata = super()._repr_mimebundle_(**options) or ({}, {})
            return view | bundle, metadata
        return bundle


def _child(attributes: dict[str, str], text: str) -> str:
    pairs = " ".join(f'{name}="{value}"' if value else name for name, value in attributes.items())
    return f"<script {pairs}>{text}</script>" if text else ""


def _keeps_outputs_apart() -> bool:
    """Colab and VS Code do, so there only a view can reach the kernel."""
    return "google.colab" in sys.modules or bool({"VSCODE_PID", "VSCODE_CWD"} & os.environ.keys())


def _tag(settings: dict[str, object]) -> tuple[dict[str, str], dict[str, str]]:
    """The tag's attributes, and the text of each of its children by its trait."""
    given = {name: value for name, value in settings.items() if value is not None}
    predict, model = given.pop("predict", None), given.pop("model", None)
    if predict is not None and model is not None:
        raise TypeError("A figure shows either predict or model, and this one has both. Set one to None.")
    attributes, table = _data(given)
    return attributes, {
        "_table": table,
        "_predictions": "" if predict is None else _predictions(predict, attributes, table),
        "_model": "" if model is None else _model_file(model),
    }


def _predictions(predict: object, attributes: dict[str, str], table: str) -> str:
    rows = [line.split(",") for line in table.splitlines()[1:]]
    if rows and len(rows[0]) != 2:
        raise ValueError("predict is for one input and one target. Name one column in x, and one in t.")
    ends = [float(end) for end in attributes.get("x-range", "").replace(",", " ").split()]
    return tabulated(predict, [float(x) for x, _ in rows], ends)


def _model_file(model: object) -> str:
    """The figure itself checks the file. No name in it can end the script element that holds it."""
    if not isinstance(model, Mapping) or model.get("format") != "mixture-density":
        raise TypeError(
            f"model is a {type(model).__name__} that is no model file. Give net.to_dict(), or what "
            "json.load reads from a saved model. For a network of another kind, set predict."
        )
    return json.dumps(dict(model), separators=(",", ":")).replace("<", "\\u003c")


def _data(given: dict[str, object]) -> tuple[dict[str, str], str]:
    data, x, t = given.pop("data", None), given.get("x"), given.get("t")
    if data is None and not (holds_values(x) or holds_values(t)):
        if not {"src", "formula"} & given.keys() and {"x", "t"} & given.keys():
            raise TypeError("x and t name columns, but there is no data. Give the data frame first.")
        return written(given), ""
    for name in {"src", "example", "formula"} & given.keys():
        raise TypeError(f"A figure shows either your data or {name}, and this one was given both.")
    layout, table = inline(data, x, t)
    names = {name: given[name] for name in ("x_names", "t_names") if name in given}
    return written(given | layout | names), table


def figure(data: object = None, **settings: object) -> Figure:
    """A figure that trains in the cell's output.

    `data` is a pandas or Polars frame, a dict of arrays or an array of rows, and `x` and `t` name its
    columns. With no `data` they may be arrays themselves. `predict` is a model of your own to show:
    given an array of shape (n, 1), it gives a dict of `weights`, `means` and `sigmas`, each of shape (n, m).
    `model` is a model file to show, as a dict.
    Any other argument is an attribute of `<mixture-density>`, in snake case.
    """
    return Figure(data, **settings)
