"""Stands between a Python suite and a submission.

A name that the submission lacks becomes a `Missing`, which fails only the tests that use it. An object that
equals everything fails the test that compares it. Both need small changes to the suite's syntax tree.
"""

from __future__ import annotations

import ast
import builtins
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from judge_events import SETTINGS, emit
from judge_submission import Submission, bound_in, names_in, summary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Sequence

FOLDER = os.getcwd()
SUITE_FILES = {os.path.abspath(name) for name in SETTINGS["tests"] + SETTINGS["helpers"]}
MODULES = {name.split(".")[0] for name in SETTINGS["modules"]}
PLAIN_TYPES = {int, float, str, bytes, bool, type(None)}
MAX_LOOKED_AT = 2000

submission = Submission(SETTINGS["files"], SETTINGS["tested"], SETTINGS["used"])
submission.report = lambda note: emit("note", note)
stand_in_modules: list[ModuleType] = []


def is_loading() -> bool:
    return submission in sys.meta_path


class Missing:
    """While the suite loads, whatever is done with it gives it again. In a test, that fails the test."""

    def __init__(self, cause: str, trace: str = "") -> None:
        self._cause = cause
        self._trace = trace

    def _fail(self, *_: Any, **__: Any) -> Any:
        if not is_loading():
            emit("fault", "error", self._cause, self._trace)  # the test may catch the exception
        raise NameError(self._cause.replace("NameError: ", ""))

    def _use(self, *_: Any, **__: Any) -> Any:
        return self if is_loading() else self._fail()

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return self._use()

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (type("Missing", (), {"__new__": self._use}),)

    def __repr__(self) -> str:
        return "<missing>"

    __iter__ = __len__ = __bool__ = __index__ = __float__ = _fail
    __call__ = __getitem__ = __neg__ = __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _use
    __truediv__ = __rtruediv__ = __floordiv__ = __mod__ = __pow__ = __or__ = __ror__ = _use


def missing(name: str) -> Missing:
    return Missing(f"NameError: name '{name}' is not defined")


def offer_missing_names(module: ModuleType) -> None:
    def find(name: str) -> Missing:
        import opcode

        # `hasattr` has to get the truth.
        caller = sys._getframe(1)
        step = opcode.opname[caller.f_code.co_code[caller.f_lasti]]
        is_suite = os.path.abspath(caller.f_code.co_filename) in SUITE_FILES
        is_submodule = f"{module.__name__}.{name}" in sys.modules
        if not is_suite or is_submodule or not step.startswith(("IMPORT_FROM", "LOAD_ATTR", "LOAD_METHOD")):
            raise AttributeError(f"module '{module.__name__}' has no attribute '{name}'")
        return missing(name)

    if "__getattr__" not in vars(module):
        vars(module)["__getattr__"] = find
        stand_in_modules.append(module)


def present(value: Any) -> Any:
    return value._use() if type(value) is Missing else value


def equals_everything(value: Any) -> bool:
    source = getattr(sys.modules.get(type(value).__module__), "__file__", None) or ""
    if os.path.abspath(source) in SUITE_FILES or (SETTINGS["uses_any"] and source.endswith("mock.py")):
        return False
    try:
        return bool(value == object())
    except Exception:
        return False


def compared(value: Any) -> Any:
    waiting = [value]
    for one in waiting:
        if type(one) in PLAIN_TYPES:
            continue
        present(one)
        if type(one) not in (list, tuple, set, frozenset, dict) and equals_everything(one):
            emit("fault", "unfair", type(one).__name__)
            raise AssertionError(f"an object of class {type(one).__name__} equals everything")
        for kind in (list, tuple, set, frozenset, dict):
            if issubclass(type(one), kind):
                items = dict.values(one) if kind is dict else kind.__iter__(one)  # type: ignore[attr-defined]
                waiting.extend(item for item, _ in zip(items, range(MAX_LOOKED_AT - len(waiting))))
    return value


def failed_to_make() -> Missing:
    """For a variable of the suite's whose value the submission failed to give."""
    error = sys.exc_info()[1]
    if not error or not submission.trace(error) or not is_loading():
        raise
    return Missing(summary(error), submission.trace(error))


def hook_call(name: str, arguments: list[ast.expr], at: ast.AST) -> ast.expr:
    hook = ast.copy_location(ast.Name(f"_judge_{name}_", ast.Load()), at)
    return ast.copy_location(ast.Call(hook, arguments, []), at)


def assignment(names: list[str], value: ast.expr, at: ast.AST) -> ast.stmt:
    targets: list[ast.expr] = [ast.Name(name, ast.Store()) for name in names]
    return ast.fix_missing_locations(ast.copy_location(ast.Assign(targets, value), at))


def guard_expressions(node: ast.AST, imported: set[str], is_in_function: bool = False) -> None:
    is_in_function = is_in_function or isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda))
    is_assertion = isinstance(node, ast.Call) and getattr(node.func, "attr", "").startswith("assert")

    def guarded(field: str, child: Any) -> Any:
        if not isinstance(child, ast.AST) or type(child).__name__.startswith(("MatchV", "MatchC")):
            return child
        if isinstance(child, ast.Name) and isinstance(child.ctx, ast.Load) and is_in_function:
            child = hook_call("present", [child], child) if child.id in imported else child
        else:
            guard_expressions(child, imported, is_in_function)
        is_operand = isinstance(node, ast.Compare) or (is_assertion and field == "args")
        if is_operand and isinstance(child, ast.expr) and not isinstance(child, (ast.Constant, ast.Starred)):
            return hook_call("compared", [child], child)
        return child

    for field, value in ast.iter_fields(node):
        if isinstance(value, list):
            value[:] = [guarded(field, child) for child in value]
        elif isinstance(value, ast.expr):
            setattr(node, field, guarded(field, value))


def guard_assignments(body: list[ast.stmt]) -> None:
    for index, statement in enumerate(body):
        if isinstance(statement, ast.ClassDef):
            guard_assignments(statement.body)
        elif isinstance(statement, ast.Assign) and all(
            isinstance(one, ast.Name) for one in statement.targets
        ):
            names = [getattr(target, "id", "") for target in statement.targets]
            remedy = assignment(names, hook_call("failed_to_make", [], statement), statement)
            handler = ast.copy_location(ast.ExceptHandler(None, None, [remedy]), statement)
            body[index] = ast.copy_location(ast.Try([statement], [handler], [], []), statement)


def guard(tree: ast.Module) -> ast.Module:
    imported: set[str] = set()
    for statement in list(tree.body):
        for one in ast.walk(statement) if isinstance(statement, (ast.ImportFrom, ast.Try, ast.If)) else ():
            if not isinstance(one, ast.ImportFrom) or (one.module or "").split(".")[0] not in MODULES:
                continue
            imported |= {alias.asname or alias.name for alias in one.names}
            if "*" in imported:
                # Whatever the suite never defines should come from the submission.
                imported = (imported | names_in(tree, ast.Load) - bound_in(tree)) - {"*", *vars(builtins)}
                for name in sorted(name for name in imported if name.isidentifier() and name[:2] != "__"):
                    call = hook_call("default", [ast.Constant(name)], statement)
                    tree.body.insert(tree.body.index(statement), assignment([name], call, statement))
    guard_expressions(tree, imported)
    guard_assignments(tree.body)
    return tree


def default(name: str) -> Any:
    return sys._getframe(1).f_globals.get(name, missing(name))


class SuiteLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        tree = guard(ast.parse(self.get_data(self.path), self.path))
        code: CodeType = compile(tree, self.path, "exec", dont_inherit=True)
        return code


class SuiteFinder:
    """Finds the suite's own modules, and those under test even where the library has one of that name."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, [FOLDER] if name in MODULES else path)
        if not spec or not spec.origin:
            return None
        if submission.owns(spec.origin):
            spec.loader = submission.loader(name, spec.origin)
        elif os.path.abspath(spec.origin) in SUITE_FILES:
            spec.loader = SuiteLoader(name, spec.origin)
        else:
            return None
        return spec


def import_own_modules_first(module: ModuleType) -> None:
    """The submission's `queue.py` is `queue` to the submission. To the framework it is not."""

    def own_import(name: str, names: Any = None, local: Any = None, wanted: Any = (), level: int = 0) -> Any:
        path = os.path.join(FOLDER, name + ".py")
        if level > 0 or name in MODULES or not submission.owns(path) or name == module.__name__:
            return builtins.__import__(name, names, local, wanted, level)
        if name in sys.modules and submission.owns(getattr(sys.modules[name], "__file__", None)):
            return sys.modules[name]
        spec = None if name in sys.modules or name in sys.builtin_module_names else PathFinder.find_spec(name)
        if spec and submission.owns(spec.origin):
            return builtins.__import__(name, names, local, wanted, level)
        alias = "_submission_" + name
        if alias not in sys.modules:
            sys.modules[alias] = ModuleType(name)
            submission.loader(name, path).exec_module(sys.modules[alias])
        return sys.modules[alias]

    class Names(dict):  # type: ignore[type-arg]
        def __missing__(self, name: str) -> Any:
            return vars(builtins)[name]  # so that a test's patch of `input` reaches it

    if len(submission.names) > len(MODULES):
        vars(module)["__builtins__"] = Names(__import__=own_import, __build_class__=builtins.__build_class__)


def install(frameworks: list[Any]) -> None:
    """Until `finish_loading`. What the submission changes in `frameworks` as it loads is put back."""
    before = [(framework, dict(vars(framework))) for framework in frameworks]

    def after_load(module: ModuleType) -> None:
        for framework, members in before:
            for name, value in members.items():
                if vars(framework).get(name) is not value:
                    setattr(framework, name, value)
        offer_missing_names(module)

    for hook in (present, compared, failed_to_make, default):
        setattr(builtins, f"_judge_{hook.__name__}_", hook)
    for name in [name for name in sys.modules if name.split(".")[0] in MODULES]:
        del sys.modules[name]
    submission.before_load = import_own_modules_first
    submission.after_load = after_load
    # The submission's other files come last, so that none can take the place of a library.
    sys.path[:] = sys.path[1:] + sorted({os.path.dirname(path) for path in SUITE_FILES} | {FOLDER})
    sys.meta_path[:0] = [SuiteFinder(), submission]


def finish_loading() -> None:
    if is_loading():
        sys.meta_path.remove(submission)
    for module in stand_in_modules:
        vars(module).pop("__getattr__", None)


def report_failure_to_load(group: str, error: BaseException) -> None:
    while error.__cause__ and not isinstance(error, SyntaxError):
        error = error.__cause__
    if isinstance(error, SyntaxError) and submission.owns(error.filename):
        emit("syntax", os.path.relpath(error.filename or ""))
    place = (error.filename, error.lineno) if isinstance(error, SyntaxError) else ("", 0)
    frames = error.__traceback__
    while frames and not isinstance(error, SyntaxError):
        if os.path.abspath(frames.tb_frame.f_code.co_filename) in SUITE_FILES:
            place = (frames.tb_frame.f_code.co_filename, frames.tb_lineno)
        frames = frames.tb_next
    emit("broken", group, "error", summary(error), submission.trace(error), *place)
