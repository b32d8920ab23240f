"""The element's attributes under their Python names. The build's manifest lists them."""

import json
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from importlib.resources import files


def shipped(name: str) -> str:
    """A file that the build has put into this package."""
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")


_LISTED = json.loads(shipped("custom-elements.json"))["modules"][0]["declarations"][0]["attributes"]
_ROWS = {each["name"].replace("-", "_"): each for each in _LISTED}
_TYPES: dict[str, str] = {name: row["type"]["text"] for name, row in _ROWS.items()}
#: Each name, with the words that it can be if there are only a few.
CHOICES: dict[str, list[str]] = {name: re.findall(r'"(.+?)"', text) for name, text in _TYPES.items()}
_COLUMNS = [name for name, text in _TYPES.items() if text == "string | string[]"]
_SWITCHES = [name for name, text in _TYPES.items() if text == "boolean"]
_WORD_LISTS = [name for name, text in _TYPES.items() if text.endswith(")[]")]
#: The attributes that make the data or the model, and not only the picture.
OF_THE_FIT = [name for name, row in _ROWS.items() if row.get("group") in ("example", "table", "option")]
#: What other libraries call them, and the labels under More.
_OTHER_NAMES = {other: name for name, row in _ROWS.items() for other in row.get("otherNames", [])}


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about a name that is not among the known ones."""
    names = list(known)
    ours = _OTHER_NAMES.get(name.replace("_", "")) or re.sub(r"(?<![a-z])y(?![a-z])", "t", name)
    other = [ours] if ours in names else []
    nearest = other or get_close_matches(name, names, n=1, cutoff=0)
    return f" The nearest is {nearest[0]!r}." if nearest else ""


def _text(name: str, value: object) -> str:
    # An array or a tensor, of any library and any number of dimensions, becomes Python's own numbers.
    value = value.tolist() if hasattr(value, "tolist") else value
    if value is None:
        return "none"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return json.dumps({key: float(part) for key, part in value.items()})
    if isinstance(value, str) or not isinstance(value, Iterable):
        return json.dumps([str(value)]) if name in _COLUMNS else str(value)
    if name in _COLUMNS:
        return json.dumps([str(item) for item in value])
    # Lists may be nested, as points are. Only the outermost of the strokes has a separator of its own.
    text = (";" if name == "strokes" else " ").join(_text("", item) for item in value)
    return text or ("none" if name in _WORD_LISTS else "")


def written(settings: Mapping[str, object]) -> dict[str, str]:
    """The attributes of the tag. The figure itself checks numbers against their limits."""
    attributes = {}
    for name, value in settings.items():
        if value is None or (name in _SWITCHES and not value):
            continue
        text = _text(name, value)
        is_list = name in _WORD_LISTS
        for word in text.replace(",", " ").split() if is_list else [text.strip()]:
            if CHOICES[name] and word.lower() not in CHOICES[name] + ["none"] * is_list:
                said = f"{name} {'has' if is_list else 'is'} {word if is_list else value!r}"
                raise ValueError(f"{said}, but it must be one of {', '.join(CHOICES[name])}.")
        attributes[name.replace("_", "-")] = text
    return attributes
