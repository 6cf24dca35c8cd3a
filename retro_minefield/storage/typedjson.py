"""Frozen dataclasses to and from JSON, with every value checked against its annotation."""

import dataclasses
import json
from enum import Enum
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from retro_minefield.files.errors import FormatError, prefix_errors

_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise FormatError(f"line {error.lineno} is damaged or not JSON" if text.strip() else "it is empty") from None
    except (ValueError, RecursionError):
        raise FormatError("it is damaged") from None


def differences(old: Any, new: Any) -> dict[str, Any]:
    """The fields in which `new` differs, as arguments for `dataclasses.replace`."""
    return {name: value for name, value in vars(new).items() if value != getattr(old, name)}


def to_json(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {field.name: to_json(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, Enum):
        return value.name.lower()
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    return value


def from_json(kind: Any, value: Any) -> Any:
    """A missing field takes its default, which lets a later version add fields."""
    if get_origin(kind) is UnionType:
        (present,) = set(get_args(kind)) - {NoneType}
        return None if value is None else from_json(present, value)
    if get_origin(kind) is tuple:
        return tuple(from_json(get_args(kind)[0], item) for item in _expect(list, value))
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return _record(kind, _expect(dict, value))
    if issubclass(kind, Enum):
        member = kind.__members__.get(_expect(str, value).strip().upper())
        if member is None:
            raise FormatError(f"{value!r:.40} is none of {', '.join(kind.__members__).lower()}")
        return member
    return _expect(kind, value)


def _record(kind: Any, values: dict[str, Any]) -> Any:
    fields = {field.name: field for field in dataclasses.fields(kind)}
    arguments = {}
    for key, value in values.items():
        field = fields.get(key.lower())
        if field is None:
            raise FormatError(f"{key!r:.40} is not a known setting")
        with prefix_errors(field.name):
            arguments[field.name] = from_json(field.type, value)
    for name, field in fields.items():
        if name not in arguments and field.default is dataclasses.MISSING:
            raise FormatError(f"{name} is missing")
    try:
        return kind(**arguments)
    except ValueError as error:
        raise FormatError(str(error).rstrip(".")) from None


def _expect(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise FormatError(f"{value!r:.40} is not {_KINDS[kind]}")
    return value
