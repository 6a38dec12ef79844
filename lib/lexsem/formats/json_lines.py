"""JSON Lines: one object a line."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from lexsem.errors import InputError

_START = re.compile(r'(?:[ \t]*(?:#.*|//.*|```\w*)?\n)*[\s\[]*\{\s*"')


def is_json(head: str) -> bool:
    return bool(_START.match(head))


def json_objects(lines: Iterable[str], name: object) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line's number. Empty lines, comments and code fences are passed over."""
    for number, line in enumerate(lines, start=1):
        if not line.strip() or line.startswith(("#", "//", "```")):
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise InputError(f"{name}, line {number}: JSON Lines needs one whole object a line.")
        yield number, record
