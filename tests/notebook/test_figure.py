"""What the package puts in a cell's output, read back with Python's own HTML and CSV parsers."""

import csv
import datetime
import json
import subprocess
import sys
from html.parser import HTMLParser

import mixture_density as md
import numpy as np
import pandas as pd
import polars as pl
import pytest


class Output(HTMLParser):
    def __init__(self, figure):
        super().__init__()
        self.tags, self.rows, self.is_table = [], [], False
        self.feed(figure._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.is_table = attributes == [("type", "text/csv")]
        self.child = next((name[5:] for name, value in attributes if value is None), None)
        if tag == "div":
            self.script = dict(attributes)["data-mixture-density"]
        if tag == "mixture-density":
            self.attributes = {name: value for name, value in attributes if name != "data-widget"}

    def handle_endtag(self, tag):
        self.is_table = self.child = False

    def handle_data(self, text):
        if self.child:
            setattr(self, self.child, json.loads(text))
        if self.is_table:
            self.rows = [
                [float(cell) if cell else None for cell in row]
                for row in list(csv.reader(text.split("\n")))[1:]
            ]

    def names(self):
        return [json.loads(self.attributes[name]) for name in ("x-names", "t-names")]


def test_arguments_become_attributes():
    figure = md.figure(
        figure="arm",
        hidden_units=np.array([32, 32]),
        learning_rate=np.float64(1e-5),
        jitter={"x": 0.1, "t": 0},
        panels=[],
        paused=False,
        cured=True,
        seed=None,
        strokes=[[(0, 0), (1, 0.5)], [(1, 1)]],
    )
    assert Output(figure).attributes == {
        "figure": "arm",
        "hidden-units": "32 32",
        "learning-rate": "1e-05",
        "jitter": '{"x": 0.1, "t": 0.0}',
        "panels": "none",
        "cured": "true",
        "strokes": "0 0 1 0.5;1 1",
    }


AWKWARD = ['</script><b>"it\'s", &amp;', " 速度\n(km/h) "]
VALUES = [[0.1 + 0.2, None, 3.0, 1e-300], [1, 2, None, 4]]


@pytest.mark.parametrize(
    "make",
    [
        dict,
        pd.DataFrame,
        pl.DataFrame,
        lambda columns: pd.DataFrame(columns, dtype="Float64"),
        lambda columns: {name: np.array(values, dtype=float) for name, values in columns.items()},
        lambda columns: [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)],
    ],
)
def test_gaps_digits_and_awkward_names_survive(make):
    with pytest.warns(match="2 of 4 rows have a gap.*from 0: 1, 2"):
        output = Output(md.figure(make(dict(zip(AWKWARD, VALUES, strict=True))), x=AWKWARD[0], t=AWKWARD[1]))
    assert output.tags == ["div", "script", "mixture-density", "script"]
    assert output.names() == [[AWKWARD[0]], [AWKWARD[1]]]
    assert output.rows == [[0.1 + 0.2, 1], [1e-300, 4]]


def test_arrays_need_no_frame():
    output = Output(md.figure(x=np.array([[1, 2], [3, 4]]), t=pd.Series([5, 6], name="y", index=[9, 8])))
    assert (output.names(), output.rows) == ([["x1", "x2"], ["y"]], [[1, 2, 5], [3, 4, 6]])


def test_the_last_column_of_numbers_is_predicted_from_the_others():
    frame = pd.DataFrame({"id": [1, 2], 0: [5, 2], "town": ["a", None], 1: [7, 3], "ok": [True, False]})
    assert Output(md.figure(frame)).names() == [["0"], ["1"]]
    assert Output(md.figure(frame, t=0)).names() == [["1"], ["0"]]


FRAME = {"flow": [1, 2], "speed": [3, 4], "town": ["a", "b"]}
DAYS = np.array([datetime.date(2026, 1, 1)] * 2, dtype="datetime64[ns]")


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"compnents": 2}, TypeError, "'compnents'.*'components'"),
        ({"learningRate": 2}, TypeError, "'learning_rate'"),
        ({"y": "speed"}, TypeError, "nearest is 't'"),
        ({"covariance": "diag"}, ValueError, "isotropic, diagonal, full"),
        ({"data": FRAME, "formula": "x = 1"}, TypeError, "both"),
        ({"predict": lambda x: (x, x, x)}, TypeError, "a tuple.*by name"),
        ({"predict": lambda x: {"pi": x, "mu": x}}, TypeError, "keys.*'pi'.*by name"),
        (
            {"data": FRAME, "predict": lambda x: line(x) | {"means": x.T}},
            ValueError,
            r"x from 1 to 2.*means \(1, ",
        ),
        (
            {"data": FRAME, "predict": lambda x: x.softmax()},
            ValueError,
            "(?s)x from 1 to 2.*softmax.*as_tensor",
        ),
        ({"x": [[1, 2]], "t": [3], "predict": lambda x: line(x)}, ValueError, "one input"),
        ({"figure": "arms"}, ValueError, "one of density"),
        ({"data": FRAME, "x": "flwo"}, ValueError, "'flwo'.*'flow'"),
        ({"data": FRAME, "x": "town"}, TypeError, "'town' holds 'a'"),
        ({"data": FRAME, "example": "robot-arm"}, TypeError, "both"),
        ({"data": "table.csv"}, TypeError, "data frame"),
        ({"data": {"a": [1, 2]}}, ValueError, "two columns"),
        ({"data": {"a": [5, 1], "b": [2, 7], "speed": [7, "n/a"]}}, TypeError, "'speed' holds 'n/a'"),
        ({"data": {"a": [5, 1], "b": [2, 7], "price": ["1.5", "2"]}}, TypeError, "'price' holds"),
        ({"data": {1: [5, 1], "1": [2, 7]}}, ValueError, "Two columns are called '1'"),
        ({"x": pd.Series([1, 2]), "t": pd.Series([4, 3]).sort_values()}, ValueError, "indices"),
        ({"data": {"x": np.ones((2, 1)), "t": np.ones((2, 3))}}, ValueError, r"'t' has the shape \(2, 3\)"),
        ({"model": {"weights": []}}, TypeError, r"net.to_dict\(\)"),
        ({"model": {"format": "mixture-density"}, "predict": print}, TypeError, "both"),
        ({"lr": 0.1}, TypeError, "'learning_rate'"),
        ({"x_lim": [0, 1]}, TypeError, "'x_range'"),
        ({"x": "flow"}, TypeError, "no data"),
        ({"x": [1, 2]}, TypeError, "both be arrays"),
        ({"x": [1, 2], "t": [1]}, ValueError, "one length"),
        ({"x": [1, 2], "t": [1, np.inf]}, ValueError, "inf"),
        ({"x": DAYS, "t": [1, 2]}, TypeError, "only numbers"),
        ({"x": np.zeros(500_001), "t": np.zeros(500_001)}, ValueError, "1,000,000"),
    ],
)
def test_a_mistake_raises_and_names_its_cause(arguments, error, words):
    with pytest.raises(error, match=words):
        md.figure(**arguments)


def test_setting_an_attribute_changes_the_tag_and_a_bad_one_changes_nothing():
    figure = md.figure(FRAME, x="flow", t="speed")
    figure.components, figure.x = 5, "speed"
    with pytest.raises(AttributeError, match="'components'"):
        figure.compnents = 2
    with pytest.raises(ValueError, match="no column"):
        figure.t = "nothing"
    assert (figure.components, figure.t) == (5, "speed")
    assert (Output(figure).attributes["components"], Output(figure).rows) == ("5", [[3, 3], [4, 4]])


def test_the_model_of_older_settings_is_never_given():
    figure = md.figure()
    figure.set_state({"_answer": {"revision": 0, "model": {"version": 1}}})
    assert figure.model == {"version": 1}
    figure.components = 5
    figure.set_state({"_answer": {"revision": 0, "model": {"version": 1, "late": True}}})
    assert figure.model is None


def line(x, slope=2):
    return {"weights": np.ones_like(x), "means": slope * x, "sigmas": np.full_like(x, 0.5)}


def test_a_model_of_ones_own_is_called_on_a_grid_that_spans_the_data():
    figure = md.figure(FRAME, x="flow", t="speed", predict=line, x_range=(0, 1.5))
    table = Output(figure).predictions
    assert (table["x"][0], table["x"][-1]) == (0, 2) and 1 in table["x"]
    assert table["means"] == [[2 * x] for x in table["x"]]
    figure.predict = lambda x: line(x, np.nan)
    assert Output(figure).predictions["means"][0] == [None]
    figure.predict = None
    assert not hasattr(Output(figure), "predictions")


def test_x_and_t_name_the_variables_of_a_formula():
    attributes = Output(md.figure(formula="a = uniform(0, 1)\nb = a^2", x="b", t=["a"])).attributes
    assert attributes == {"formula": "a = uniform(0, 1)\nb = a^2", "x": '["b"]', "t": '["a"]'}


@pytest.mark.filterwarnings("ignore:1 of 3 rows")
def test_the_ways_of_pandas_and_numpy():
    frame = pd.DataFrame([[1, 2, 0, 0], [3, 4, 0, 0]], columns=["a", "b", "spare", "spare"])
    assert Output(md.figure(frame, x=frame.columns[:1], t="b")).rows == [[1, 2], [3, 4]]
    stacked = pd.DataFrame([[1, 2], [3, 4]], columns=pd.MultiIndex.from_tuples([("a", "m"), ("a", "s")]))
    assert Output(md.figure(stacked, x=("a", "s"), t=("a", "m"))).rows == [[2, 1], [4, 3]]
    for gappy in ([1, pd.NA, 3], np.ma.array([1, 2, 3], mask=[0, 1, 0])):
        assert Output(md.figure(x=gappy, t=[4, 5, 6])).rows == [[1, 4], [3, 6]]


def test_the_script_travels_in_an_attribute_and_the_tag_says_why_it_is_empty():
    figure = md.figure()
    assert len(Output(figure).script) > 100_000
    assert "Trust the notebook" in figure._repr_html_().split("<mixture-density ")[-1]


def test_a_misspelt_word_in_a_list_raises_and_y_stands_for_t():
    with pytest.raises(ValueError, match="show has 'densty'"):
        md.figure(show=["points", "densty"])
    with pytest.raises(ValueError, match="panels has 'slice'"):
        md.figure(panels="slice loss")
    with pytest.raises(TypeError, match="t_range"):
        md.figure(y_range=[0, 1])


@pytest.mark.parametrize("name", ["VSCODE_PID", "VSCODE_CWD"])
def test_vs_code_gets_the_widgets_view(monkeypatch, name):
    monkeypatch.setenv(name, "1")
    assert "application/vnd.jupyter.widget-view+json" in md.figure()._repr_mimebundle_()[0]
    assert md.figure()._script


def test_the_widget_is_small_until_a_view_asks_for_the_script():
    figure = md.figure()
    assert len(json.dumps(figure.get_state())) < 50_000
    figure.set_state({"_needs_script": True})
    assert figure.get_state()["_script"] == Output(figure).script


def test_columns_may_be_given_as_themselves():
    frame = pd.DataFrame({"a": [1.0, 2], "b": [5.0, 3], "c": [9.0, 7]})
    for data in (frame, pl.DataFrame(frame.to_dict("list"))):
        output = Output(md.figure(data, x=data["b"], t=data["a"] * 2))
        assert (output.names(), output.rows) == ([["b"], ["a"]], [[5, 2], [3, 4]])
    assert Output(md.figure(frame, x=frame[["a", "c"]], t="b")).rows == [[1, 9, 5], [2, 7, 3]]
    assert Output(md.figure(frame, x=np.array(["c"]), t=frame.a.values)).rows == [[9, 1], [7, 2]]
    bare = pd.DataFrame(frame.values)
    assert Output(md.figure(bare, x=bare.columns[:1], t=pd.Series([2]))).rows == [[1, 9], [2, 7]]
    output = Output(md.figure({"u": np.array([[3], [2]]), "v": np.array([[5], [7]])}))
    assert (output.names(), output.rows) == ([["u"], ["v"]], [[3, 5], [2, 7]])


def test_a_model_that_is_set_stays_text_and_lasts_until_the_fit_changes():
    file = {"format": "mixture-density", "x": {"names": AWKWARD}}
    figure = md.figure(FRAME, x="flow", t="speed")
    figure.model = file
    figure.set_state({"_answer": {"revision": 1, "model": None}})
    figure.slices, figure.figure = [1.5], "sample"
    assert figure.model == Output(figure).model == file
    assert Output(figure).tags == ["div", "script", "mixture-density", "script", "script"]
    figure.components = 2
    assert figure.model is None and not hasattr(Output(figure), "model")
    with pytest.raises(RuntimeError, match="run this cell again"):
        figure.to_torch()


def test_a_figure_needs_no_pytorch():
    program = "import sys; sys.modules['torch'] = None; import mixture_density as md; md.figure()"
    subprocess.run([sys.executable, "-c", program], cwd=f"{md.__path__[0]}/..", check=True)


def test_the_table_is_written_again_only_when_the_data_or_its_columns_are_set():
    columns = {"a": [1.0, 2.0, None], "b": [3.0, 4.0, 5.0], "c": [6.0, 7.0, 8.0]}
    with pytest.warns(UserWarning, match="gap") as warned:
        figure = md.figure(columns, x="a", t="b")
        columns["b"][0] = 9.0
        figure.components = 2
        assert figure._table == "x1,t1\n1.0,3.0\n2.0,4.0"
        figure.t = "c"
    assert figure._table == "x1,t1\n1.0,6.0\n2.0,7.0"
    assert [warning.filename for warning in warned] == [__file__] * 2
    with pytest.raises(TypeError, match="either your data or example"):
        figure.example = "ring"
