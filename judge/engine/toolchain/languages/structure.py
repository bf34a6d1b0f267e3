"""Prints facts about Python files, without running them: FILE:LINE: KIND OWNER NAME TARGET."""

from __future__ import annotations

import ast
import builtins
import os
import sys
from typing import Any, Optional, Tuple

KINDS = {"For": "for", "AsyncFor": "for", "While": "while", "Break": "break", "Continue": "continue"}
KINDS.update(If="if", IfExp="if", Match="switch", Lambda="lambda", ClassDef="class", Try="try", TryStar="try")
KINDS.update(dict.fromkeys(["ListComp", "SetComp", "DictComp", "GeneratorExp"], "comprehension"))
LITERALS = dict(List="list", ListComp="list", Dict="dict", DictComp="dict", Set="set", SetComp="set")
LITERALS.update(Tuple="tuple", JoinedStr="str")
TYPES = set("list dict set frozenset tuple str int float bool deque defaultdict Counter OrderedDict".split())
OPERATORS = dict(Add="add", Sub="sub", Mult="mul", Div="truediv", FloorDiv="floordiv", Mod="mod", Pow="pow")
OPERATORS.update(Eq="eq", NotEq="eq", Lt="lt", LtE="le", Gt="gt", GtE="ge")
MUTATORS = set(
    "append appendleft extend extendleft insert remove pop popleft popitem clear sort reverse add discard "
    "update setdefault rotate put subtract difference_update intersection_update".split()
)
DATA = set("pi e tau inf nan stdin stdout stderr argv maxsize digits punctuation ascii_lowercase".split())

# One of: a function or a class with its Scope; an instance, a self (perhaps of a subclass) or a super with
# the Scope of its class; the dotted name of an import or builtin; an object with its library type's name.
Value = Tuple[str, Any]
UNKNOWN: Value = ("unknown", None)
# A line, and the value or the expression (with its scope) that a name receives there.
Binding = Tuple[int, Any, Optional["Scope"]]


class Scope:
    def __init__(self, kind: str, file: str, parent: Scope | None = None, name: str = "") -> None:
        self.kind, self.file, self.parent = kind, file, parent
        self.module: Scope = parent.module if parent else self
        self.name: str = f"{parent.name}.{name}".strip(".") if parent else ""
        self.owner: str = parent.owner if parent else "-"
        self.names: dict[str, list[Binding]] = {}
        self.declared: dict[str, str] = {}
        self.bases: list[ast.expr] = []
        self.stars: list[str] = []
        self.is_property = False

    def home(self, name: str) -> Scope:
        """The scope whose variable the name means here."""
        scope = self
        while scope.parent and scope.declared.get(name) != "Global":
            if (
                name in scope.names
                and name not in scope.declared
                and (scope is self or scope.kind != "class")
            ):
                return scope
            scope = scope.parent
        return self.module


facts: dict[tuple[str, int, str], None] = {}
modules: dict[str, Scope] = {}
classes: list[Scope] = []
nodes: list[tuple[Any, Any, Scope]] = []
fields: dict[str, list[tuple[Scope | None, Binding]]] = {}
known: dict[object, list[Value]] = {}


def say(scope: Scope, line: int, kind: str, name: str = "-", target: str = "-") -> None:
    facts[scope.file, line, f"{kind} {scope.owner} {''.join(name.split()) or '-'} {target}"] = None


def dotted(path: str) -> list[str]:
    return os.path.splitext(os.path.abspath(path))[0].split(os.sep)[1:]


def say_import(scope: Scope, line: int, name: str) -> None:
    if name not in modules and name != "__future__":
        say(scope, line, "import", name)


def open_function(node: Any, scope: Scope, name: str) -> Scope:
    inner = Scope("function", scope.file, scope, name)
    if name:
        inner.owner = f"{inner.name}@{len(nodes)}"
        say(inner, node.lineno, "function", inner.name)
    marks = {getattr(mark, "id", getattr(mark, "attr", "")) for mark in getattr(node, "decorator_list", [])}
    inner.is_property = bool(marks & {"property", "cached_property"})
    if not isinstance(node, ast.Lambda):
        key = name + "".join(f".{mark}" for mark in marks & {"setter", "deleter"})
        scope.names.setdefault(key, []).append((node.lineno, ("function", inner), None))
    given = node.args
    for at, arg in enumerate([*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg]):
        if arg:
            hint = getattr(arg.annotation, "value", None) or arg.annotation
            hinted = getattr(hint, "id", "").lower()
            value: Value = ("object", hinted) if hinted in TYPES else UNKNOWN
            if at == 0 and scope.kind == "class" and "staticmethod" not in marks:
                value = ("class" if "classmethod" in marks else "self", scope)
            inner.names[arg.arg] = [(node.lineno, value, None)]
    return inner


def collect(tree: ast.AST, module: Scope) -> None:
    """Lists the nodes with their scopes, and notes what every name and attribute is bound to."""
    stack: list[tuple[Any, Any, Scope]] = [(tree, None, module)]
    sources: dict[ast.AST, Any] = {}
    lambda_names: dict[ast.AST, str] = {}
    while stack:
        node, parent, scope = stack.pop()
        nodes.append((node, parent, scope))
        kind, line, inner = type(node).__name__, getattr(node, "lineno", 0), scope
        hints = getattr(node, "annotation", None), getattr(node, "returns", None)
        children = [child for child in ast.iter_child_nodes(node) if child not in hints]
        inside: list[Any] = []
        bound: list[tuple[str, Any]] = []
        if kind in KINDS:
            say(scope, line, KINDS[kind])
        if kind in ("FunctionDef", "AsyncFunctionDef"):
            inner, inside = open_function(node, scope, node.name), node.body
        elif kind == "Lambda":
            inner, inside = open_function(node, scope, lambda_names.get(node, "")), [node.body]
            known[node] = [("function", inner) if lambda_names.get(node) else UNKNOWN]
        elif kind == "ClassDef":
            inner, inside = Scope("class", scope.file, scope, node.name), node.body
            inner.bases, bound = node.bases, [(node.name, ("class", inner))]
            classes.append(inner)
        elif KINDS.get(kind) == "comprehension":
            inner, inside = Scope("comprehension", scope.file, scope), children
        elif kind == "comprehension" and node.ifs:
            say(scope, node.ifs[0].lineno, "if")
        elif kind in ("Assign", "AnnAssign", "NamedExpr") and node.value:
            for target in getattr(node, "targets", None) or [node.target]:
                pairs = [(target, node.value)]
                if isinstance(target, ast.Tuple) and len(target.elts) == len(getattr(node.value, "elts", [])):
                    pairs = list(zip(target.elts, node.value.elts))
                for left, right in pairs:
                    sources[left] = right
                    lambda_names[right] = getattr(left, "id", getattr(left, "attr", ""))
        elif kind in ("Global", "Nonlocal"):
            scope.declared.update(dict.fromkeys(node.names, kind))
        elif kind == "Import":
            for alias in node.names:
                say_import(scope, line, alias.name)
                name = alias.name if alias.asname else alias.name.split(".")[0]
                bound.append((alias.asname or name, ("name", name)))
        elif kind == "ImportFrom":
            name = ".".join(filter(None, [*dotted(scope.file)[: -node.level], node.module]))
            say_import(scope, line, name)
            bound = [(alias.asname or alias.name, ("name", f"{name}.{alias.name}")) for alias in node.names]
            module.stars += [name for alias in node.names if alias.name == "*"]
        elif kind in ("ExceptHandler", "MatchAs", "MatchStar") and node.name:
            bound = [(node.name, UNKNOWN)]
        elif kind == "Name" and isinstance(node.ctx, ast.Store):
            bound = [(node.id, sources.get(node, UNKNOWN))]
        elif kind == "Attribute" and isinstance(node.ctx, ast.Store):
            holder = scope.parent if getattr(node.value, "id", "") == "self" else None
            fields.setdefault(node.attr, []).append((holder, (line, sources.get(node, UNKNOWN), scope)))
        for name, value in bound:
            home = scope.home(name) if name in scope.declared else scope
            home.names.setdefault(name, []).append((line, value, scope))
        stack += [(child, node, inner) for child in reversed(inside)]
        moved = set(inside)
        stack += [(child, node, scope) for child in reversed(children) if child not in moved]


def values_of(key: object, bindings: list[Binding], depth: int) -> list[Value]:
    if key not in known:
        known[key] = [UNKNOWN]  # Ends a cycle.
        found = [each for _, value, scope in bindings for each in evaluate(value, scope, depth + 1)]
        known[key] = list(dict.fromkeys(found)) or [UNKNOWN]
    return known[key]


def lineage(start: Scope) -> list[Scope]:
    found = [start]
    for each in found:
        bases = [value for base in each.bases for value in evaluate(base, each.parent)]
        found += [base for kind, base in bases if kind == "class" and base not in found]
    return found


def member(value: Value, name: str, depth: int = 0) -> list[Value]:
    kind, what = value
    if kind == "name" and what in modules and name in modules[what].names:
        return values_of((modules[what], name), modules[what].names[name], depth)
    if kind in ("name", "object"):
        return [("name" if kind == "name" else "method", f"{what}.{name}")]
    if kind not in ("class", "instance", "self", "super"):
        return [UNKNOWN]
    if (value, name) in known:
        return known[value, name]
    family = lineage(what)[kind == "super" :]
    heirs = [each for each in classes if kind == "self" and what in lineage(each)[1:]]
    bindings: list[Binding] = next((each.names[name] for each in family if name in each.names), [])
    bindings = bindings + [binding for each in heirs for binding in each.names.get(name, [])]
    stored = [binding for holder, binding in fields.get(name, []) if holder in (None, *family, *heirs)]
    if not bindings + stored:
        return [("method", f".{name}")]
    return values_of((value, name), bindings + stored, depth)


def evaluate(node: Any, scope: Any, depth: int = 0) -> list[Value]:
    """Everything that the expression may be, None aside, in whatever order the statements run."""
    if isinstance(node, tuple):
        package, _, name = node[1].rpartition(".") if node[0] == "name" else ("", "", "")
        return member(("name", package), name, depth) if package in modules else [(node[0], node[1])]
    if node not in known and depth < 60:
        known[node] = [UNKNOWN]
        known[node] = list(dict.fromkeys(infer(node, scope, depth + 1)))
    return known.get(node, [UNKNOWN])


def infer(node: Any, scope: Scope, depth: int) -> list[Value]:
    kind = type(node).__name__
    if kind == "Name":
        home, stars = scope.home(node.id), scope.module.stars
        if node.id in home.names:
            return values_of((home, node.id), home.names[node.id], depth)
        own = [star for star in stars if star in modules and node.id in modules[star].names]
        if not own and hasattr(builtins, node.id):
            return [("name", node.id)]
        return [each for star in own or stars for each in member(("name", star), node.id, depth)] or [UNKNOWN]
    if kind == "Attribute":
        found = [each for of in evaluate(node.value, scope, depth) for each in member(of, node.attr, depth)]
        return found or [UNKNOWN]
    if kind == "Call":
        return [result(callee, scope) for callee in evaluate(node.func, scope, depth)]
    if kind in ("IfExp", "BoolOp"):
        options = node.values if kind == "BoolOp" else [node.body, node.orelse]
        return [each for option in options for each in evaluate(option, scope, depth)]
    if kind == "BinOp":
        return [each if each[0] == "object" else UNKNOWN for each in evaluate(node.left, scope, depth)]
    if kind == "Constant":
        return [] if node.value is None else [("object", type(node.value).__name__)]
    return [("object", LITERALS[kind]) if kind in LITERALS else UNKNOWN]


def result(callee: Value, scope: Scope) -> Value:
    kind, what = callee
    if callee == ("name", "super"):
        while scope.parent and scope.kind != "class":
            scope = scope.parent
        return "super", scope
    if kind == "name" and what.split(".")[-1] in TYPES:
        return "object", what
    if kind == "name" and what in ("sorted", "input", "len"):
        return "object", dict(sorted="list", input="str", len="int")[what]
    return ("instance", what) if kind == "class" else UNKNOWN


def say_methods(scope: Scope, line: int, receiver: ast.AST, name: str, only_properties: bool = False) -> None:
    for value in evaluate(receiver, scope) or [UNKNOWN]:
        is_unknown = value[0] in ("unknown", "method") or value[0] == "function" and value[1].is_property
        holders = [("class", each) for each in classes if name in each.names] if is_unknown else [value]
        for kind, what in (each for holder in holders for each in member(holder, name)):
            if kind == "function" and (what.is_property or not only_properties):
                say(scope, line, "maybe_call" if is_unknown else "call", what.name, what.owner)


def say_calls(node: Any, parent: Any, scope: Scope) -> None:
    """For a name or an attribute that is read."""
    is_called, line = getattr(parent, "func", None) is node, node.end_lineno
    values = evaluate(node, scope)
    if isinstance(node, ast.Attribute):
        is_data = not is_called and node.attr in fields
        say_methods(scope, line, node.value, node.attr, is_data)
        if UNKNOWN in values and (is_called or node.attr in MUTATORS and not is_data):
            say(scope, line, "call", f".{node.attr}")
    elif is_called and not scope.home(node.id).parent and hasattr(builtins, node.id):
        if all(kind in ("object", "unknown") for kind, _ in values):  # As in sum = sum(numbers).
            values = [("name", node.id)]
    for kind, what in values:
        if kind in ("class", "instance", "self") and is_called:
            found = member((kind, what), "__init__" if kind == "class" else "__call__")
            for target in [each.owner for sort, each in found if sort == "function"] or ["-"]:
                say(scope, line, "call", what.name, target)
        elif kind == "function" and not isinstance(parent, ast.Attribute):
            say(scope, line, "call", what.name, what.owner)
        elif kind == "method" and (is_called or what.split(".")[-1] in MUTATORS):
            say(scope, line, "call", what)
        elif kind == "name":
            name = what[len("builtins.") :] if what.startswith("builtins.") else what
            last = name.split(".")[-1]
            is_data = last in DATA or not last[0].islower() or isinstance(parent, ast.Attribute)
            if is_called or not is_data and name not in modules:
                say(scope, line, "call", name)
            if is_called and name in ("__import__", "importlib.import_module", "importlib.__import__"):
                first = parent.args[0] if parent.args else None
                say_import(scope, line, str(first.value) if isinstance(first, ast.Constant) else "?")
            if is_called and name in ("len", "str", "repr", "iter", "next", "hash", "abs") and parent.args:
                say_methods(scope, line, parent.args[0], f"__{name}__")


def special_methods(node: Any) -> list[tuple[Any, str]]:
    """The receivers and names of the methods that the syntax calls."""
    kind = type(node).__name__
    if kind in ("BinOp", "Compare"):
        operator = type(node.op if kind == "BinOp" else node.ops[0]).__name__
        if operator in ("In", "NotIn"):
            return [(node.comparators[0], "__contains__")]
        return [(node.left, f"__{OPERATORS[operator]}__")] if operator in OPERATORS else []
    if kind == "Subscript":
        return [(node.value, "__getitem__" if isinstance(node.ctx, ast.Load) else "__setitem__")]
    if kind == "Attribute" and isinstance(node.ctx, ast.Store):
        return [(node.value, f"{node.attr}.setter")]
    if kind in ("For", "comprehension", "YieldFrom"):
        return [(node.value if kind == "YieldFrom" else node.iter, "__iter__")]
    return [(node.value, "__str__")] if kind == "FormattedValue" else []


def variable(node: Any, scope: Scope) -> tuple[Scope, str] | None:
    """The module-level variable that a name or module.name means; not an import, function or class."""
    if isinstance(node, ast.Name) and scope.home(node.id) is scope.module:
        home, name = scope.module, node.id
        source = home.names.get(name, [(0, UNKNOWN, None)])[0][1]
        if isinstance(source, tuple) and source[0] == "name" and source[1].rpartition(".")[0] in modules:
            home, name = modules[source[1].rpartition(".")[0]], source[1].rpartition(".")[2]
    elif isinstance(node, ast.Attribute):
        kind, what = (evaluate(node.value, scope) or [UNKNOWN])[0]
        if kind != "name" or what not in modules:
            return None
        home, name = modules[what], node.attr
    else:
        return None
    values = values_of((home, name), home.names[name], 0) if name in home.names else []
    return (home, name) if any(kind not in ("name", "function", "class") for kind, _ in values) else None


def class_variable(node: Any, scope: Scope) -> tuple[Scope, str] | None:
    """The variable that Class.name or cls.name means."""
    kind, what = (isinstance(node, ast.Attribute) and evaluate(node.value, scope) or [UNKNOWN])[0]
    return (what, node.attr) if kind == "class" and node.attr in what.names else None


def is_constant(home: Scope, name: str) -> bool:
    (_, value, _), *others = home.names[name]
    if name.isupper() or others or isinstance(value, tuple):
        return name.isupper()
    if isinstance(value, ast.Call):
        makers = ("namedtuple", "TypeVar", "float", "frozenset")
        is_read = any(isinstance(part, ast.Call) for argument in value.args for part in ast.walk(argument))
        return getattr(value.func, "id", getattr(value.func, "attr", "")) in makers and not is_read
    parts = ast.Constant, ast.Tuple, ast.UnaryOp, ast.BinOp, ast.unaryop, ast.operator, ast.Load
    return all(isinstance(part, parts) for part in ast.walk(value))


def say_globals() -> None:
    changed: set[ast.AST] = set()
    uses: list[tuple[tuple[Scope, str], Scope, int]] = []
    mutable: set[tuple[Scope, str]] = set()
    declared: set[tuple[Scope, str]] = set()
    constants: set[tuple[Scope, str]] = set()
    for node, _, scope in nodes:
        if scope.owner == "-" and scope.kind != "function":
            continue
        if isinstance(node, ast.Global):
            for name in node.names:
                say(scope, node.lineno, "global", name)
                declared.add((scope.module, name))
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in MUTATORS:
            changed.add(node.func)
        elif isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)):
            is_changed = node in changed or not isinstance(node.ctx, ast.Load)
            if is_changed and not isinstance(node, ast.Name):
                changed.add(node.value)
            key = variable(node, scope) or (class_variable(node, scope) if is_changed else None)
            if key:
                uses.append((key, scope, node.lineno))
                is_fixed = not is_changed and (key in constants or is_constant(*key))
                (constants if is_fixed else mutable).add(key)
    for key, scope, line in uses:
        if key in mutable and key not in declared:
            say(key[0], key[0].names[key[1]][0][0], "global", key[1])
        if key in mutable or key in declared:
            say(scope, line, "uses_global", key[1])


def main(paths: list[str]) -> int:
    sys.setrecursionlimit(5000)
    scopes = [Scope("module", path) for path in paths]
    for scope in scopes:
        parts = dotted(scope.file)
        for start in range(len(parts)):
            modules.setdefault(".".join(parts[start:-1]), Scope("module", scope.file))
            modules[".".join(parts[start : -1 if parts[-1] == "__init__" else None])] = scope
    modules.pop("", None)
    try:
        for scope in scopes:
            with open(scope.file, "rb") as source:
                collect(ast.parse(source.read(), scope.file), scope)
        types: set[ast.AST] = set()
        for node, parent, scope in nodes:
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "isinstance":
                types.update(part for kind in node.args[1:] for part in [kind, *getattr(kind, "elts", [])])
            if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
                if node not in types:
                    say_calls(node, parent, scope)
            for receiver, name in special_methods(node):
                say_methods(scope, receiver.lineno, receiver, name)
        say_globals()
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError) as error:
        print(f"{type(error).__name__}: {error}", file=sys.stderr)
        return 3
    for file, line, fact in sorted(facts, key=lambda each: each[:2]):
        sys.stdout.buffer.write(os.fsencode(file) + f":{line}: {fact}\n".encode(errors="replace"))
    return 0


sys.exit(main(sys.argv[1:]))
