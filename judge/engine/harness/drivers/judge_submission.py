"""Loads a submission as a library: what it does at its top level only to try itself out is left undone."""

from __future__ import annotations
import __future__

import ast
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import BuiltinFunctionType, ModuleType

TYPE_CHECKING = False  # `typing` takes longer to load than a small suite takes to run
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Sequence

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
MAX_FRAMES = 12
MAX_NOTES = 5


def names_in(node: ast.AST, context: type) -> set[str]:
    return {
        part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, context)
    }


def bound_in(node: ast.AST) -> set[str]:
    """The names that get a value anywhere in it, in any scope."""
    bound = names_in(node, ast.Store)
    for part in ast.walk(node):
        if isinstance(part, ast.arg):
            bound.add(part.arg)
        elif isinstance(part, ast.alias):
            bound.add((part.asname or part.name).split(".")[0])
        elif isinstance(part, (*DEFINITIONS, ast.ExceptHandler)):
            bound.add(part.name or "")
    return bound


def members_read(node: ast.AST) -> set[str]:
    """What it may take from another module."""
    parts = list(ast.walk(node))
    members = {part.attr for part in parts if isinstance(part, ast.Attribute)}
    for part in parts:
        if isinstance(part, ast.ImportFrom):
            members |= {alias.name for alias in part.names}
    return members | names_in(node, ast.Load) - bound_in(node) if "*" in members else members


def declared_global(node: ast.AST) -> set[str]:
    return {name for part in ast.walk(node) if isinstance(part, ast.Global) for name in part.names}


def globals_of(definition: ast.AST) -> set[str]:
    if isinstance(definition, ast.ClassDef):
        return set().union(*map(globals_of, ast.iter_child_nodes(definition)))
    return names_in(definition, ast.Load) - bound_in(definition) | declared_global(definition)


def base_name(node: ast.AST) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


class TopLevel:
    """Tells a file's set-up, which the tests may depend on, from its trials of the code under test."""

    def __init__(self, statements: list[ast.stmt], tested: set[str]) -> None:
        self.statements = statements
        self.tested = tested
        self.own = {one.name: one for one in statements if isinstance(one, DEFINITIONS)}
        self.others = [one for one in statements if not isinstance(one, DEFINITIONS)]

    def is_trial(self, statement: ast.stmt) -> bool:
        called = {base_name(part.func) for part in ast.walk(statement) if isinstance(part, ast.Call)}
        waits = isinstance(statement, ast.While) or "sleep" in called | members_read(statement)
        return waits or bool(called & {*self.own, "input"})

    def raises_recursion_limit(self, statement: ast.stmt) -> bool:
        called = names_in(statement, ast.Load) & self.own.keys() - self.tested
        return any("setrecursionlimit" in members_read(self.own[name]) for name in called)

    def changed_by(self, node: ast.AST, seen: set[str]) -> set[str]:
        """The names whose values it may change. What the tested functions change is a trial's doing."""
        changed = names_in(node, ast.Store)
        for part in ast.walk(node):
            if isinstance(part, (ast.Attribute, ast.Subscript)) and isinstance(part.ctx, ast.Store):
                changed.add(base_name(part))
            name = base_name(part.func) if isinstance(part, ast.Call) else ""
            if not isinstance(part, ast.Call) or name in seen:
                continue
            is_set_up = isinstance(part.func, ast.Attribute) and part.func.attr not in self.tested
            if name not in self.own or is_set_up:
                changed |= {name} if isinstance(part.func, ast.Attribute) else set()
            elif name in self.tested:
                changed |= declared_global(self.own[name]).difference(*map(bound_in, self.others))
            else:
                changed |= self.changed_by(self.own[name], seen | {name}) & globals_of(self.own[name])
                changed |= set(map(base_name, part.args))
        return changed - {"", "sys"}

    def wanted(self, used: set[str]) -> list[ast.stmt]:
        trials = {one for one in self.others if self.is_trial(one) and not self.raises_recursion_limit(one)}
        needed = used.union(*map(globals_of, self.own.values())) if trials else used
        skipped = set()
        for statement in reversed(self.others if trials else []):
            if statement in trials and not self.changed_by(statement, set()) & needed:
                skipped.add(statement)
            elif self.changed_by(statement, set()) & (needed | set(self.own)):
                needed |= names_in(statement, ast.Load) - set(self.own)
        return [one for one in self.statements if one not in skipped]


class Submission:
    """While it is on `sys.meta_path`, its modules are imported as `load` does."""

    def __init__(self, paths: Iterable[str], tested: Iterable[str], used: Iterable[str]) -> None:
        """`tested` are the names that any test calls, and `used` those whose values the tests may read."""
        self.names = {
            os.path.abspath(path): name for path in paths for name in [path.split("../program/")[-1]]
        }
        self.tested = set(tested)
        self.used = set(used)
        self.before_load: Callable[[ModuleType], None] = lambda module: None
        self.after_load = self.before_load
        self.report: Callable[[str], object] = lambda note: print(note, file=sys.stderr)
        self.readers: dict[str, set[str]] | None = None

    def owns(self, path: str | None) -> bool:
        return os.path.abspath(path or "") in self.names

    def read_by_others(self, path: str) -> set[str]:
        if self.readers is None:
            self.readers = {}
            for one in self.names if len(self.names) > 1 else ():
                try:
                    with open(one, "rb") as source:
                        for name in members_read(ast.parse(source.read())) if one.endswith(".py") else ():
                            self.readers.setdefault(name, set()).add(one)
                except (OSError, SyntaxError, ValueError):
                    continue  # it is reported if it is imported
        return {name for name, files in self.readers.items() if files != {os.path.abspath(path)}}

    def load(self, module: ModuleType, path: str) -> None:
        """Runs the file statement by statement. One that fails is passed over. Raises SyntaxError."""
        with open(path, "rb") as source:
            statements = ast.parse(source.read(), path).body
        flags = 0
        name = self.names[os.path.abspath(path)]
        wanted = TopLevel(statements, self.tested).wanted(self.used | self.read_by_others(path))
        for statement in sorted(set(statements) - set(wanted), key=lambda one: one.lineno)[:MAX_NOTES]:
            if "__name__" not in names_in(getattr(statement, "test", statement), ast.Load):
                self.report(f"{name}, line {statement.lineno} was left out: it only tries the code out")
        for statement in wanted:
            if statement is not statements[0] and isinstance(statement, ast.Expr):
                if isinstance(statement.value, ast.Constant):
                    continue  # it would pass for the docstring
            code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            try:
                exec(code, module.__dict__)
            except BaseException as error:
                if isinstance(error, SyntaxError) and self.owns(error.filename):
                    raise
                self.report(f"{name}, line {statement.lineno} was passed over: {summary(error)}")
        self.after_load(module)

    def loader(self, name: str, path: str) -> SourceFileLoader:
        submission = self

        class Loader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                submission.before_load(module)
                if submission in sys.meta_path:
                    return submission.load(module, path)
                # Inside a test, it may be imported to be run as a script, with input that the test supplies.
                try:
                    super().exec_module(module)
                except EOFError:
                    if sys.stdin is not sys.__stdin__ or not isinstance(input, BuiltinFunctionType):
                        raise
                    submission.load(module, path)

        return Loader(name, path)

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if not spec or not spec.origin or not self.owns(spec.origin) or name in sys.builtin_module_names:
            return None
        spec.loader = self.loader(name, spec.origin)
        return spec

    def trace(self, error: BaseException) -> str:
        """The frames of the submission's own files, as Python prints them."""
        import linecache

        lines = []
        frames = error.__traceback__
        while frames:
            code = frames.tb_frame.f_code
            if self.owns(code.co_filename):
                path = os.path.abspath(code.co_filename)
                place = f'  File "{self.names[path]}", line {frames.tb_lineno}, in {code.co_name}'
                lines.append(f"{place}\n    {linecache.getline(path, frames.tb_lineno).strip()}\n")
            frames = frames.tb_next
        return "Traceback (most recent call last):\n" + "".join(lines[-MAX_FRAMES:]) if lines else ""


def words_of(error: BaseException) -> str:
    try:
        return str(error)[:4000]
    except Exception:
        return ""


def summary(error: BaseException) -> str:
    return type(error).__name__ + (": " + words_of(error) if words_of(error) else "")
