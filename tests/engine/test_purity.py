import ast
from pathlib import Path

import pytest

import colocube_engine

PURE = {
    "abc", "collections", "colocube_engine", "contextlib", "dataclasses", "enum", "fractions",
    "functools", "hashlib", "importlib", "itertools", "math", "re", "types", "typing",
}  # fmt: skip
FILES = sorted(Path(colocube_engine.__file__).parent.rglob("*.py"))


def impurities(source):
    """Imports beyond the pure ones. Of `random`, only `Random(seed)` passes."""
    nodes = list(ast.walk(ast.parse(source)))
    found = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    for node in nodes:
        match node:
            case ast.ImportFrom(module="random", names=[ast.alias(name="Random", asname=None)]):
                pass
            case ast.ImportFrom(module=module, level=0):
                found.append(module)
            case ast.Call(func=ast.Name(id="Random"), args=[] | [ast.Constant(value=None)]):
                found.append("unseeded")
    return {name for name in found if name.partition(".")[0] not in PURE}


def test_the_engine_needs_only_the_pure_part_of_the_standard_library():
    assert len(FILES) > 30
    assert {file.name: bad for file in FILES if (bad := impurities(file.read_text(encoding="utf-8")))} == {}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("import time", {"time"}),
        ("import random", {"random"}),
        ("from random import choice", {"random"}),
        ("from random import Random; Random()", {"unseeded"}),
        ("from random import Random; Random(None)", {"unseeded"}),
        ("from random import Random; Random(seed)", set()),
    ],
)
def test_only_seeded_randomness_counts_as_pure(source, found):
    assert impurities(source) == found
