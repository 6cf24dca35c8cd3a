"""Turns frozen dataclasses into JSON values and back. Reading checks every value against its type annotation.

The supported types are `int`, `str`, `bool`, `date`, enums (by name), dataclasses, `X | None`, `tuple[X, ...]` and
`dict[str, X]`. Names are read in any letter case.
"""

import dataclasses
import json
from collections.abc import Iterator
from datetime import date
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from retro_minefield.field.clock import parse_day
from retro_minefield.files.errors import FormatError, prefix_errors

WRITTEN_ONLY_IF_SET = {"written only if set": True}
"""The `metadata` of a field that is left out while it is None, so that older releases can read the file."""

_TYPE_NAMES = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}


def parse_json(text: str) -> Any:
    """Parse JSON text. Raise `FormatError`, which names the line if it can."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise FormatError(f"line {error.lineno} is damaged or not JSON" if text.strip() else "it is empty") from None
    except (ValueError, RecursionError):
        raise FormatError("it is damaged") from None


def differences(old: Any, new: Any) -> dict[str, Any]:
    """Return the fields in which one dataclass differs from another, as arguments for `dataclasses.replace`."""
    return {name: value for name, value in vars(new).items() if value != getattr(old, name)}


def to_json(value: Any) -> Any:
    """Return the value as the lists, dictionaries and plain values that `json.dumps` takes."""
    if dataclasses.is_dataclass(value):
        return {name: to_json(item) for name, item in _fields_to_write(value)}
    if isinstance(value, Enum):
        return value.name.lower()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    if isinstance(value, dict):
        return {key: to_json(item) for key, item in value.items()}
    return value


def _fields_to_write(instance: Any) -> Iterator[tuple[str, Any]]:
    for field in dataclasses.fields(instance):
        value = getattr(instance, field.name)
        if value is not None or field.metadata != WRITTEN_ONLY_IF_SET:
            yield field.name, value


def from_json(annotation: Any, value: Any) -> Any:
    """Return the parsed JSON value as the annotated type. Raise `FormatError` if it does not fit."""
    if get_origin(annotation) in (UnionType, Union):
        (present_type,) = set(get_args(annotation)) - {NoneType}
        return None if value is None else from_json(present_type, value)
    if get_origin(annotation) is tuple:
        item_type = get_args(annotation)[0]
        return tuple(from_json(item_type, item) for item in _expect(list, value))
    if get_origin(annotation) is dict:
        item_type = get_args(annotation)[1]
        return {key.lower(): from_json(item_type, item) for key, item in _expect(dict, value).items()}
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return _dataclass_from(annotation, _expect(dict, value))
    if annotation is date:
        return _date_from(_expect(str, value))
    if issubclass(annotation, Enum):
        return _enum_from(annotation, _expect(str, value))
    return _expect(annotation, value)


def _dataclass_from(cls: Any, values: dict[str, Any]) -> Any:
    """A missing field takes its default, so a later release can add fields. An unknown field is an error."""
    fields = {field.name: field for field in dataclasses.fields(cls)}
    arguments = {}
    for key, value in values.items():
        field = fields.get(key.lower())
        if field is None:
            raise FormatError(f"{key!r:.40} is not a known setting")
        with prefix_errors(field.name):
            arguments[field.name] = from_json(field.type, value)
    for name, field in fields.items():
        has_default = field.default is not dataclasses.MISSING or field.default_factory is not dataclasses.MISSING
        if name not in arguments and not has_default:
            raise FormatError(f"{name} is missing")
    try:
        return cls(**arguments)
    except ValueError as error:
        raise FormatError(str(error).rstrip(".")) from None


def _enum_from(cls: type[Enum], name: str) -> Enum:
    member = cls.__members__.get(name.strip().upper())
    if member is None:
        raise FormatError(f"{name!r:.40} is none of {', '.join(cls.__members__).lower()}")
    return member


def _date_from(text: str) -> date:
    try:
        return parse_day(text)
    except ValueError as error:
        raise FormatError(str(error)) from None


def _expect(json_type: type, value: Any) -> Any:
    # `isinstance` would take `true` for a whole number.
    if type(value) is not json_type:
        raise FormatError(f"{value!r:.40} is not {_TYPE_NAMES[json_type]}")
    return value
