"""Mutants of a module, made with mutmut's operators, and putting one into the running program."""

import ast
import contextlib
import hashlib
import inspect
import sys
import tempfile
import types
from collections import Counter
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
NOT_RULES = {"_show", "_bot", "_solver", "_generator.py"}


class Mutant(NamedTuple):
    """`key` stays the same for as long as the function's text does."""

    key: str
    path: Path
    owner: str | None
    function: ast.FunctionDef
    span: object
    replacement: str

    def source(self):
        lines, span = self.path.read_text().split("\n"), self.span
        before = [*lines[: span.start_line - 1], lines[span.start_line - 1][: span.start_column]]
        after = [lines[span.end_line - 1][span.end_column :], *lines[span.end_line :]]
        return "\n".join(before) + self.replacement + "\n".join(after)

    def lines(self):
        return range(self.span.start_line, self.span.end_line + 1)

    def install(self):
        """Give the function the mutant's code and defaults, so that every reference to it is mutated."""
        module = sys.modules[".".join(self.path.relative_to(ROOT).with_suffix("").parts)]
        name, lines = self.function.name, self.source().split("\n")
        grown = self.replacement.count("\n") - (len(self.lines()) - 1)
        text = "\n".join(lines[self.function.lineno - 1 : self.function.end_lineno + grown])
        made = {}
        header = "from __future__ import annotations\n" + (f"class {self.owner}:\n" if self.owner else "")
        exec(header + text, vars(module), made)
        mutated = _function(made[self.owner], name) if self.owner else made[name]
        real = _function(getattr(module, self.owner) if self.owner else module, name)
        for part in ("__code__", "__defaults__", "__kwdefaults__"):
            setattr(real, part, getattr(mutated, part))


def _function(holder, name):
    found = vars(holder)[name]
    while not isinstance(found, types.FunctionType) or hasattr(found, "__wrapped__"):
        found = getattr(found, "__wrapped__", None) or getattr(found, "fget", None) or found.func
    # `frozen` wraps a class's `__setstate__`, to fill in the fields that an old pickle lacks.
    return inspect.getclosurevars(found).nonlocals.get("restore", found)


def rule_modules(game):
    files = sorted((ROOT / "bubblegames" / game).rglob("*.py"))
    return [file for file in files if NOT_RULES.isdisjoint(file.relative_to(ROOT).parts)]


def mutants_of(path):
    from mutmut.mutation.file_mutation import create_mutations

    source, numbers, file = path.read_text(), Counter(), path.relative_to(ROOT / "bubblegames").as_posix()
    tree = ast.parse(source)
    scopes = [(None, tree), *((node.name, node) for node in tree.body if isinstance(node, ast.ClassDef))]
    functions = [(owner, f) for owner, scope in scopes for f in scope.body if isinstance(f, ast.FunctionDef)]
    digests = {f: hashlib.sha256(ast.dump(f).encode()).hexdigest()[:8] for _, f in functions}
    # mutmut reads its settings from the current folder.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("setup.cfg").write_text("[mutmut]\nsource_paths=.\n")
        module, mutations, *_ = create_mutations(str(path), source)
    for mutation in mutations:
        span = mutation.source_span
        for owner, function in functions:
            if function.lineno <= span.start_line <= function.end_lineno:
                name = f"{file} {owner}.{function.name}" if owner else f"{file} {function.name}"
                numbers[name] += 1
                code = module.code_for_node(mutation.mutated_node).strip()
                indented = code.replace("\n", "\n" + " " * span.start_column)
                yield Mutant(
                    f"{name} {digests[function]} {numbers[name]}", path, owner, function, span, indented
                )
