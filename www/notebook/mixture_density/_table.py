"""From a data frame or arrays to the table that goes inside the tag."""

import math
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import narwhals as nw
import numpy as np
from narwhals.dependencies import is_into_dataframe, is_into_series, is_pandas_dataframe

from ._attributes import suggestion

#: The table is saved with the notebook, where a million numbers take about 20 MB.
MOST_NUMBERS = 1_000_000

Columns = dict[str, Any]


@dataclass
class Table:
    """Its header has plain names, and the real ones go in attributes, where any text can be escaped."""

    text: str
    #: The settings that say how to read the text.
    settings: dict[str, object]
    columns: int
    #: The values of the first input, at which a user's own model is asked.
    first_input: list[float]


def _is_names(choice: object) -> bool:
    """A name, or a list of them, which may be a pandas `Index`."""
    is_list = isinstance(choice, list | tuple) or type(choice).__name__.endswith("Index")
    items: Any = choice
    return isinstance(choice, str) or (
        is_list and all(isinstance(item, str | tuple) and _is_name(item) for item in items)
    )


def _is_name(item: str | tuple[object, ...]) -> bool:
    """pandas names a column under several headers by a tuple."""
    return isinstance(item, str) or all(isinstance(part, str) for part in item)


def holds_values(choice: object) -> bool:
    """Whether `x` or `t` is an array of values, and not the names of columns."""
    return isinstance(choice, Iterable) and not _is_names(choice)


def as_array(values: Any) -> Any:
    """A tensor of PyTorch or JAX as NumPy's array. It may need gradients, or be on a GPU."""
    if hasattr(values, "detach"):
        values = values.detach().cpu().double()
    is_tensor = hasattr(values, "__dlpack__") and not (
        isinstance(values, np.ndarray) or is_into_series(values)
    )
    return np.asarray(values).astype(float) if is_tensor else values


def _named(pairs: list[tuple[object, Any]]) -> Columns:
    """A name that two columns have stands for neither, which only matters once it is used."""
    names = Counter(str(name) for name, _ in pairs)
    return {str(name): column if names[str(name)] == 1 else None for name, column in pairs}


def _only(columns: Columns, name: str) -> Any:
    if name not in columns:
        raise ValueError(f"There is no column {name[:60]!r}.{suggestion(name, columns)}")
    if columns[name] is None:
        raise ValueError(f"Two columns are called {name!r}. Rename one.")
    if len(shape := getattr(columns[name], "shape", ())) > 1:
        raise ValueError(f"{name!r} has the shape {shape}, and is not one column. Give it as x= or as t=.")
    return columns[name]


def _check_order(columns: list[Any]) -> None:
    """pandas pairs values by their index, and a figure by their position. The two have to agree."""
    series = [nw.from_native(column, series_only=True) for column in columns if is_into_series(column)]
    indices = [index for index in map(nw.maybe_get_index, series) if index is not None]
    if not all(index.equals(indices[0]) for index in indices):
        raise ValueError("The columns have different indices. Put them in one data frame, which aligns them.")


def _flat(values: Any) -> Any:
    """An array of shape (n, 1) as the column that it is."""
    return values[:, 0] if isinstance(values, np.ndarray) and values.shape[1:] == (1,) else values


def _columns(data: Any, stem: str) -> Columns:
    """Columns by name. Those of a bare array are called after `stem`."""
    data = as_array(data)
    if is_pandas_dataframe(data):
        # narwhals refuses a frame with any two names alike.
        return _named(list(data.items()))
    if is_into_dataframe(data):
        frame = nw.from_native(data, eager_only=True)
        return _named([(column.name, column) for column in frame.iter_columns()])
    if is_into_series(data):
        column = nw.from_native(data, series_only=True)
        return {str(column.name or stem): column}
    if isinstance(data, Mapping):
        return _named([(name, _flat(as_array(column))) for name, column in data.items()])
    if isinstance(data, str) or not isinstance(data, Sized):
        kind = type(data).__name__
        raise TypeError(f"The data is a {kind}, but it must be a data frame, a dict of arrays or an array.")
    rows: Any = data
    if len(rows) == 0 or isinstance(rows[0], str) or not isinstance(rows[0], Sized):
        return {stem: rows}
    if isinstance(rows[0], Mapping):
        return {str(name): [row.get(name) for row in rows] for name in rows[0]}
    if any(len(row) != len(rows[0]) for row in rows):
        raise ValueError(f"The rows of {stem} are not all of one length.")
    return {f"{stem}{k + 1}": [row[k] for row in rows] for k in range(len(rows[0]))}


def _values(column: Any) -> list[Any]:
    """As Python's own objects, with None for a gap."""
    if is_into_series(column):
        series = nw.from_native(column, series_only=True)
        return [
            None if gap else value
            for value, gap in zip(series.to_list(), series.is_null().to_list(), strict=True)
        ]
    # NumPy would turn its dates into integers.
    is_array = getattr(getattr(column, "dtype", None), "kind", "M") not in "Mm"
    return list(column.tolist() if is_array else column)


def _cells(name: str, column: Any) -> list[str]:
    """Each value with all its digits, and nothing for a gap."""

    def cell(value: object) -> str:
        if value is None or type(value).__name__ == "NAType":
            return ""
        # Most values are floats, and naming those first spares them the slow check for Real.
        if not isinstance(value, float | Real | Decimal):
            raise TypeError(f"The column {name!r} holds {value!r}, but a figure takes only numbers.")
        if math.isinf(value):
            raise ValueError(f"The column {name!r} holds {value}. Replace it with NaN to leave its row out.")
        return "" if math.isnan(value) else repr(float(value))

    return [cell(value) for value in _values(column)]


def _looks_numeric(value: Any) -> bool:
    try:
        return not isinstance(value, bool) and not math.isnan(float(value))
    except (TypeError, ValueError):
        return False


def _measurements(columns: Columns) -> list[str]:
    """The columns that could be plotted. One whose numbers are mixed with text, or are text, raises."""

    def is_measured(name: str) -> bool:
        values = _values(_only(columns, name))
        return any(map(_looks_numeric, values)) and any(_cells(name, values))

    def counts_rows(name: str) -> bool:
        values = _values(columns[name])
        return any(values == list(range(first, first + len(values))) for first in (0, 1))

    names = list(filter(is_measured, columns))
    others = [name for name in names if not counts_rows(name)]
    return others if len(others) >= 2 else names


def _given(values: Any, stem: str) -> Columns:
    columns = _columns(values, stem)
    return {name: _only(columns, name) for name in columns}


def _chosen(data: object, x: Any, t: Any) -> tuple[Columns, Columns]:
    if data is None:
        if not (holds_values(x) and holds_values(t)):
            raise TypeError("With no data frame, x and t must both be arrays.")
        return _given(x, "x"), _given(t, "t")
    columns = _columns(data, "column ")

    def named(choice: Any) -> Columns:
        is_several = (
            isinstance(choice, Iterable) and not isinstance(choice, str) and str(choice) not in columns
        )
        return {str(name): _only(columns, str(name)) for name in (choice if is_several else [choice])}

    def picked(choice: Any, stem: str) -> Columns:
        """A series, a frame or an array stands for itself, unless it is a list of the columns' names."""
        if choice is None:
            return {}
        if not (hasattr(choice, "shape") and holds_values(choice)):
            return named(choice)
        is_names = len(choice.shape) == 1 and len(choice) <= len(columns)
        return named(choice) if is_names and {*map(str, choice)} <= {*columns} else _given(choice, stem)

    inputs, targets = picked(x, "x"), picked(t, "t")
    if not (inputs and targets):
        spare = [name for name in _measurements(columns) if name not in inputs | targets]
        targets = targets or named([spare.pop()] if spare else [])
        inputs = inputs or named(spare)
    if not (inputs and targets):
        raise ValueError("A figure needs two columns of numbers: an input x and a target t.")
    return inputs, targets


def _whole(rows: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The rows with no gap. The figure would name the others by lines of a file that the user never saw."""
    gaps = [n for n, row in enumerate(rows) if not all(row)]
    if len(gaps) == len(rows):
        raise ValueError("Every row has a gap in x or t, so there is nothing to show.")
    if gaps:
        listed = ", ".join(map(str, gaps[:5])) + ", …" * (len(gaps) > 5)
        message = f"{len(gaps)} of {len(rows)} rows have a gap, and are left out. Counting from 0: {listed}."
        warnings.warn(message, stacklevel=6)
    return [row for row in rows if all(row)]


def inline(data: object, x: object, t: object) -> Table:
    """The chosen columns, without the rows that have a gap."""
    inputs, targets = _chosen(data, x, t)
    columns = [*inputs.items(), *targets.items()]
    lengths = {name: len(column) for name, column in columns}
    if len({len(column) for _, column in columns}) > 1:
        raise ValueError(f"The columns are not all of one length: {lengths}.")
    _check_order([column for _, column in columns])
    count = sum(len(column) for _, column in columns)
    if not 0 < count <= MOST_NUMBERS:
        raise ValueError(f"The table has {count:,} numbers, but a figure takes from 1 to {MOST_NUMBERS:,}.")
    xs, ts = ([f"{stem}{k + 1}" for k in range(len(part))] for stem, part in (("x", inputs), ("t", targets)))
    rows = _whole(list(zip(*(_cells(name, column) for name, column in columns), strict=True)))
    settings = {"x": xs, "t": ts, "x_names": list(inputs), "t_names": list(targets)}
    layout = {"delimiter": ",", "decimal": ".", "header": True}
    text = "\n".join(",".join(row) for row in [xs + ts, *rows])
    return Table(text, settings | layout, len(columns), [float(row[0]) for row in rows])
