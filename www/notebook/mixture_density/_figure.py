"""The figure as a cell's output, and its link to the kernel."""

import html
import os
import sys
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from ._attributes import CHOICES, shipped, suggestion, written
from ._predictions import tabulated
from ._table import holds_values, inline

_SCRIPT = shipped("mixture-density.js")
_QUOTED_SCRIPT = _SCRIPT.replace("&", "&amp;").replace("'", "&#39;")
_START = (
    'document.head.appendChild(document.createElement("script")).text = '
    'document.querySelector("[data-mixture-density]").dataset.mixtureDensity'
)
_SETTINGS = [*CHOICES, "data", "predict"]
_FALLBACK = (
    "This figure needs its script, which has not run. Trust the notebook or run this cell. "
    "In an export, untick “Sanitize HTML”. GitHub's preview runs no scripts."
)


class Figure(anywidget.AnyWidget):
    """A live figure. The tag's attributes are its own, in snake case, as are `data` and `predict`."""

    _esm = _SCRIPT + shipped("widget.js")
    # www/notebook/widget.ts is the other end of these.
    _name = traitlets.Unicode().tag(sync=True)
    _order = traitlets.Dict().tag(sync=True)
    _table = traitlets.Unicode().tag(sync=True)
    _predictions = traitlets.Unicode().tag(sync=True)
    _answer = traitlets.Dict().tag(sync=True)

    #: The finished model as the JSON of its file. It is None until the browser has trained these settings.
    model = traitlets.Dict(default_value=None, allow_none=True, read_only=True)

    def __init__(self, data: object = None, **settings: object) -> None:
        for name in settings:
            if name not in _SETTINGS:
                raise TypeError(f"A figure has no argument {name!r}.{suggestion(name, _SETTINGS)}")
        self._settings: dict[str, object] = {"data": data, **settings}
        attributes, table, predictions = _tag(self._settings)
        order = {"revision": 0, "attributes": attributes}
        super().__init__(_name=uuid4().hex, _order=order, _table=table, _predictions=predictions)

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
        settings = self._settings | {name: value}
        attributes, table, predictions = _tag(settings)
        self._settings = settings
        self.set_trait("model", None)
        with self.hold_sync():
            self._table, self._predictions = table, predictions
            revision = self._order["revision"] + 1
            self._order = {"revision": revision, "attributes": attributes, "last": name.replace("_", "-")}

    @traitlets.observe("_answer")
    def _take_answer(self, _: object) -> None:
        if self._answer.get("revision") == self._order["revision"]:
            self.set_trait("model", self._answer["model"])

    def _repr_html_(self) -> str:
        pairs = {**self._order["attributes"], "data-widget": self._name}.items()
        attributes = "".join(f' {name}="{html.escape(value)}"' for name, value in pairs)
        table = self._table and f'<script type="text/csv">{self._table}</script>'
        opening = '<script type="application/json" data-predictions>'
        predictions = self._predictions and f"{opening}{self._predictions}</script>"
        tag = f"<mixture-density{attributes}>{table}{predictions}{_FALLBACK}</mixture-density>"
        # A sanitiser prints a script's text, but drops an attribute that it does not know.
        return f"<div data-mixture-density='{_QUOTED_SCRIPT}'><script>{_START}</script>{tag}</div>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """HTML and no widget's view, which in an exported page would need a kernel or a CDN."""
        bundle = {"text/html": self._repr_html_(), "text/plain": repr(self)}
        # These two keep each output apart, so only a view can reach the kernel.
        if "google.colab" in sys.modules or {"VSCODE_PID", "VSCODE_CWD"} & os.environ.keys():
            view, metadata = super()._repr_mimebundle_(**options) or ({}, {})
            return view | bundle, metadata
        return bundle


def _tag(settings: dict[str, object]) -> tuple[dict[str, str], str, str]:
    """The tag's attributes, and the table and the predictions inside it."""
    given = {name: value for name, value in settings.items() if value is not None}
    predict = given.pop("predict", None)
    attributes, table = _data(given)
    if predict is None:
        return attributes, table, ""
    rows = [line.split(",") for line in table.splitlines()[1:]]
    if rows and len(rows[0]) != 2:
        raise ValueError("predict is for one input and one target. Name one column in x, and one in t.")
    ends = [float(end) for end in attributes.get("x-range", "").replace(",", " ").split()]
    return attributes, table, tabulated(predict, [float(x) for x, _ in rows], ends)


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
    Any other argument is an attribute of `<mixture-density>`, in snake case.
    """
    return Figure(data, **settings)
