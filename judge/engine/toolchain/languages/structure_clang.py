"""Prints facts about C and C++ files, given as FILE... -- FLAGS: FILE:LINE: KIND OWNER NAME TARGET."""

from __future__ import annotations

import ctypes
import os
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Tuple

from clang import cindex  # type: ignore[import]

Cursor = Any
Place = Tuple[str, int]
KINDS = dict(FOR_STMT="for", CXX_FOR_RANGE_STMT="for", WHILE_STMT="while", DO_STMT="while", IF_STMT="if")
KINDS.update(GOTO_STMT="goto", INDIRECT_GOTO_STMT="goto", BREAK_STMT="break", CONTINUE_STMT="continue")
KINDS.update(CONDITIONAL_OPERATOR="if", SWITCH_STMT="switch", LAMBDA_EXPR="lambda", CXX_TRY_STMT="try")
CLASSES = {
    "STRUCT_DECL",
    "CLASS_DECL",
    "UNION_DECL",
    "CLASS_TEMPLATE",
    "CLASS_TEMPLATE_PARTIAL_SPECIALIZATION",
}
FUNCTIONS = set(
    "FUNCTION_DECL FUNCTION_TEMPLATE CXX_METHOD CONSTRUCTOR DESTRUCTOR CONVERSION_FUNCTION".split()
)
# What gcc accepts, and clang rejects without dropping a statement.
HARMLESS = re.compile("variable-sized object may not be|'main' must return|C\\+\\+ requires a type specifier")
# Without __NO_CTYPE, isdigit and its kin are macros that call nothing of that name.
FLAGS = ["-Wno-everything", "-ferror-limit=0", "-fbracket-depth=20000", "-D__NO_CTYPE"]
KIND_NAMES = {kind.value: kind.name for kind in cindex.CursorKind.get_all_kinds()}

given: dict[str, str] = {}
paths: dict[str, str] = {}
facts: set[tuple[Place, str]] = set()
# These are keyed by clang's names for symbols (USRs), which hold across sources.
definitions: dict[str, set[str]] = {}
overriders: dict[str, set[str]] = {}
variables: dict[str, tuple[Place, str, str, bool]] = {}
assigned: set[str] = set()
methods: dict[str, list[Cursor]] = {}
# Place, kind, owner, name, symbols and whether the call is virtual: settled when all is read.
references: list[tuple[Place, str, str, str, list[str], bool]] = []
dependent_calls: list[tuple[Place, str, str, int | None]] = []


def kind_of(cursor: Cursor) -> str:
    """Cursor.kind raises for the kinds that are newer than the bindings."""
    return KIND_NAMES.get(cursor._kind_id, "") if cursor is not None else ""


def given_name(file: Any) -> str:
    name = file.name if file else ""
    if name not in paths:
        paths[name] = given.get(os.path.realpath(name), "")
    return paths[name]


def place_of(cursor: Cursor) -> Place:
    return given_name(cursor.location.file), cursor.location.line


def say(place: Place, kind: str, owner: str, name: str = "-", target: str = "-") -> None:
    if place[0]:
        facts.add((place, f"{kind} {owner} {''.join(name.split()) or '-'} {target}"))


def token_at(cursor: Cursor) -> Any:
    """Only tokenizing tells where the text of a macro's expansion was written."""
    extent = cindex.SourceRange.from_locations(cursor.location, cursor.location)
    return next(cursor.translation_unit.get_tokens(extent=extent), None)


def is_from_system(cursor: Cursor) -> bool:
    if kind_of(cursor) == "CONDITIONAL_OPERATOR":  # It has no keyword, and may merely start with a macro.
        parts = list(cursor.get_children())
        return len({part.location.offset for part in parts}) == 1 and is_from_system(parts[0])
    token = token_at(cursor)
    return token is not None and bool(cindex.conf.lib.clang_Location_isInSystemHeader(token.location))


def qualified(cursor: Cursor) -> str:
    names: list[str] = []
    while cursor is not None and kind_of(cursor) != "TRANSLATION_UNIT":
        name = cursor.spelling if cursor.spelling.startswith("operator") else cursor.spelling.split("<")[0]
        if name and not (kind_of(cursor) == "NAMESPACE" and name.startswith("_")):
            names.insert(0, "".join(name.split()))
        cursor = cursor.semantic_parent
    return ".".join(names)


def symbols(cursor: Cursor) -> list[str]:
    """Its own symbol, then those of the templates that it is made from."""
    found: list[str] = []
    while cursor is not None and cursor.canonical.get_usr() not in found:
        found.append(cursor.canonical.get_usr())
        cursor = cindex.conf.lib.clang_getSpecializedCursorTemplate(cursor)
    return found


def unwrap(cursor: Cursor) -> Cursor:
    """Skips parentheses and implicit conversions."""
    while True:
        kind, children = kind_of(cursor), list(cursor.get_children())
        is_conversion = kind == "CALL_EXPR" and kind_of(cursor.referenced) == "CONSTRUCTOR"
        if len(children) != 1 or not (is_conversion or kind in ("UNEXPOSED_EXPR", "PAREN_EXPR")):
            return cursor
        cursor = children[0]


def is_zero(condition: Cursor) -> bool:
    """As in do { ... } while (0), which makes a macro one statement and is no loop."""
    condition = unwrap(condition)
    is_literal = kind_of(condition) in ("INTEGER_LITERAL", "CXX_BOOL_LITERAL_EXPR")
    return is_literal and getattr(token_at(condition), "spelling", "") in ("0", "false")


def define(cursor: Cursor, place: Place) -> str:
    name = qualified(cursor)
    own = f"{name}@{list(given.values()).index(place[0])}.{cursor.location.offset}"
    definitions.setdefault(symbols(cursor)[0], set()).add(own)
    say(place, "function", own, name)
    return own


def note_method(cursor: Cursor) -> None:
    methods.setdefault(cursor.spelling, []).append(cursor)
    bases, count = ctypes.POINTER(cindex.Cursor)(), ctypes.c_uint()
    cindex.conf.lib.clang_getOverriddenCursors(cursor, ctypes.byref(bases), ctypes.byref(count))
    for base in bases[: count.value]:
        base._tu = cursor.translation_unit
        for symbol in symbols(base):
            overriders.setdefault(symbol, set()).add(symbols(cursor)[0])


def note_variable(cursor: Cursor, owner: str) -> None:
    storage, is_local = cursor.storage_class.name, kind_of(cursor.semantic_parent) in FUNCTIONS
    if is_local and storage != "STATIC" or storage == "EXTERN" and not cursor.is_definition():
        return
    held = cursor.type.get_canonical()
    if held.spelling.endswith("&"):
        held = held.get_pointee()
    while not held.is_const_qualified() and held.spelling.endswith("]"):
        held = held.get_array_element_type()
    if not held.is_const_qualified():
        is_set = any(kind_of(child).endswith(("_EXPR", "_LITERAL")) for child in cursor.get_children())
        is_text = is_set and held.spelling == "const char *"
        variables.setdefault(symbols(cursor)[0], (place_of(cursor), owner, cursor.spelling, is_text))


def accepts(function: Cursor, count: int | None) -> bool:
    parameters = [child for child in function.get_children() if kind_of(child) == "PARM_DECL"]
    optional = sum(any(token.spelling == "=" for token in each.get_tokens()) for each in parameters)
    if count is None or "..." in function.displayname:
        return count is None or count >= len(parameters) - optional - 1
    return len(parameters) - optional <= count <= len(parameters)


def note_call(cursor: Cursor, owner: str, callee: Cursor, kind: str = "call") -> None:
    name = qualified(callee)
    if name.startswith("__") and is_from_system(cursor):
        name = "assert" if name == "__assert_fail" else name.partition("__builtin_")[2]
    is_lambda = callee.spelling == "operator()" and not callee.semantic_parent.spelling
    if name and not is_lambda:
        is_virtual = kind_of(cursor) == "CXX_DELETE_EXPR" or cindex.conf.lib.clang_Cursor_isDynamicCall(
            cursor
        )
        references.append((place_of(cursor), kind, owner, name, symbols(callee), bool(is_virtual)))


def class_of(held: Any) -> Cursor:
    held = held.get_canonical()
    declaration = (held.get_pointee() if held.spelling.endswith(("*", "&")) else held).get_declaration()
    template = cindex.conf.lib.clang_getSpecializedCursorTemplate(declaration)
    found = declaration if template is None else template
    return (found.get_definition() or found) if kind_of(found) in CLASSES else None


def note_reference(cursor: Cursor, owner: str, count: int | None) -> None:
    """Count is the number of arguments, if it is called. In a template, little else tells overloads apart."""
    lib, target = cindex.conf.lib, cursor.referenced
    if kind_of(target) in FUNCTIONS:
        note_call(cursor, owner, target)
    elif kind_of(target) in ("VAR_DECL", "PARM_DECL"):
        is_algorithm = not place_of(target)[0] and qualified(target).startswith("std.ranges.")
        name = qualified(target) if is_algorithm else target.spelling
        references.append(
            (place_of(cursor), "call" if is_algorithm else "", owner, name, symbols(target), False)
        )
    elif kind_of(target) == "OVERLOADED_DECL_REF":
        found = [
            lib.clang_getOverloadedDecl(target, at) for at in range(lib.clang_getNumOverloadedDecls(target))
        ]
        found = [each if kind_of(each) in FUNCTIONS else each.get_definition() for each in found]
        found = [each for each in found if kind_of(each) in FUNCTIONS and accepts(each, count)]
        own = [each for each in found if place_of(each)[0]]
        if not target.spelling.startswith("operator"):  # Its list is of every operator in sight.
            for each in own or found:
                note_call(cursor, owner, each, "maybe_call" if len(own) > 1 else "call")
    elif target is None and kind_of(cursor) == "MEMBER_REF_EXPR" and count is not None:
        words = [token.spelling for token in cursor.get_tokens()][-2:] or ["?"]
        receiver: Cursor = next(cursor.get_children(), None)
        holder = class_of(receiver.type) if receiver is not None else None
        if (
            holder is not None
            and words[0] == "->"
            and not receiver.type.get_canonical().spelling.endswith("*")
        ):
            holder = None  # A smart pointer or an iterator.
        name = f"{qualified(holder) if holder is not None else ''}.{words[-1]}"
        dependent_calls.append((place_of(cursor), owner, name, count))


def walk(root: Cursor) -> None:
    # A cursor, its owner, whether a break would leave a loop, and the arguments that it is called with.
    stack: list[tuple[Cursor, str, bool, int | None]] = [(root, "-", False, None)]
    lambda_names: dict[int, Cursor] = {}
    first_parameters: dict[str, str] = {}
    while stack:
        cursor, owner, in_loop, count = stack.pop()
        kind, children, body_owner = kind_of(cursor), list(cursor.get_children()), owner
        count = count if kind.endswith("_REF_EXPR") or kind == "UNEXPOSED_EXPR" else None
        kind = "COMPOUND_STMT" if kind == "DO_STMT" and is_zero(children[-1]) else kind
        if kind in KINDS and (in_loop or kind != "BREAK_STMT") and not is_from_system(cursor):
            say(place_of(cursor), KINDS[kind], owner)
        if KINDS.get(kind) in ("for", "while", "switch"):
            in_loop = kind != "SWITCH_STMT"
        elif kind in CLASSES and cursor.is_definition() and not is_from_system(cursor):
            say(place_of(cursor), "class", owner)
        elif kind in FUNCTIONS:
            if kind_of(cursor.semantic_parent) in CLASSES:
                note_method(cursor)
            if cursor.is_definition() and not cursor.is_default_method() and place_of(cursor)[0]:
                owner = body_owner = define(cursor, place_of(cursor))
        elif kind == "INCLUSION_DIRECTIVE" and not given_name(cursor.get_included_file()):
            say(place_of(cursor), "import", owner, cursor.spelling)
        elif kind == "VAR_DECL":
            value: Cursor = unwrap(children[-1]) if children else None
            if kind_of(value) == "LAMBDA_EXPR" and "thread" not in cursor.type.spelling:
                lambda_names[value.hash] = cursor
            else:
                note_variable(cursor, owner)
        elif kind == "LAMBDA_EXPR" and cursor.hash in lambda_names and place_of(cursor)[0]:
            body_owner = define(lambda_names[cursor.hash], place_of(cursor))
            for parameter in [child for child in children if kind_of(child) == "PARM_DECL"][:1]:
                first_parameters[parameter.get_usr()] = body_owner
        elif kind in ("DECL_REF_EXPR", "MEMBER_REF_EXPR"):
            note_reference(cursor, owner, count)
        elif kind == "CXX_DELETE_EXPR" and children:
            holder = class_of(children[-1].type)
            for each in holder.get_children() if holder is not None else []:
                if kind_of(each) == "DESTRUCTOR":
                    note_call(cursor, owner, each)
        elif kind == "CALL_EXPR" and kind_of(cursor.referenced) == "CONSTRUCTOR":
            note_call(cursor, owner, cursor.referenced)
        elif kind == "CALL_EXPR" and children:
            count = len(children) - 1
            first, last = unwrap(children[0]), unwrap(children[-1])
            if kind_of(first) == "DECL_REF_EXPR" and kind_of(first.referenced) in ("VAR_DECL", "PARM_DECL"):
                symbol = first.referenced.get_usr()
                if cursor.spelling == "operator=" and kind_of(last) == "LAMBDA_EXPR":
                    lambda_names[last.hash], children = first.referenced, children[1:]
                elif symbol in first_parameters:
                    if first.spelling == "self" or count and unwrap(children[1]).spelling == first.spelling:
                        definitions[symbol] = {first_parameters[symbol]}
        elif kind in ("BINARY_OPERATOR", "COMPOUND_ASSIGNMENT_OPERATOR", "UNARY_OPERATOR") and children:
            first = children[0]  # An operand that is only read is inside an implicit conversion.
            while kind_of(first) in ("ARRAY_SUBSCRIPT_EXPR", "PAREN_EXPR"):
                first = unwrap(next(first.get_children()))
            if kind_of(first) == "DECL_REF_EXPR" and first.referenced is not None:
                assigned.update(symbols(first.referenced))
        for at, child in reversed(list(enumerate(children))):
            is_last = at == len(children) - 1
            stack.append((child, body_owner if is_last else owner, in_loop, None if at else count))


def parse(path: str, flags: list[str]) -> Any:
    """Mends a declaration or a closing brace right after a label, which only gcc allows in C."""
    options = cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    with open(path, "rb") as source:
        text = source.read()
    unit = cindex.Index.create().parse(path, flags + FLAGS, options=options)
    mended = bytearray(text)
    for problem in reversed(list(unit.diagnostics)):
        at = problem.location.offset
        if problem.spelling.startswith(("expected expression", "expected statement", "label at end")):
            if given_name(problem.location.file) == path and text[:at].rstrip().endswith(b":"):
                mended.insert(at, ord(";"))
    if mended == text:
        return unit
    return cindex.Index.create().parse(path, flags + FLAGS, [(path, bytes(mended))], options)


def read(path: str, flags: list[str]) -> set[str]:
    """Returns the given files that it reaches."""
    unit = parse(path, flags)
    for problem in unit.diagnostics:
        is_own = problem.severity == problem.Error and given_name(problem.location.file)
        if problem.severity == problem.Fatal or is_own and not HARMLESS.match(problem.spelling):
            raise ValueError(problem.format())
    for cursor in unit.cursor.get_children():
        if not kind_of(cursor).startswith("MACRO") and place_of(cursor)[0]:
            walk(cursor)
    return {given_name(each.include) for each in unit.get_includes()}


def settle() -> None:
    for place, owner, name, count in dependent_calls:
        holder, _, last = name.rpartition(".")
        found = [each for each in methods.get(last, []) if accepts(each, count)]
        found = [each for each in found if not holder or qualified(each) == name]
        for each in found:
            kind = "call" if holder else "maybe_call"
            references.append((place, kind, owner, qualified(each), symbols(each), True))
        if not (holder and found):
            say(place, "call", owner, name)
    mutable = {symbol for symbol, (*_, is_text) in variables.items() if not is_text or symbol in assigned}
    for symbol in mutable - definitions.keys():
        say(variables[symbol][0], "global", *variables[symbol][1:3])
    for place, kind, owner, name, keys, is_virtual in references:
        reached = [key for key in keys if key in definitions][:1] or keys[-1:]
        for key in reached if is_virtual else []:
            reached += overriders.get(key, set()) - set(reached)
        targets = {target for key in reached for target in definitions.get(key, [])}
        for target in targets:
            say(place, kind or "call", owner, name if kind else target.rpartition("@")[0], target)
        if kind and not targets:
            say(place, "call", owner, name)
        elif not targets and owner != "-" and mutable.intersection(keys):
            say(place, "uses_global", owner, name)


def main(arguments: list[str]) -> int:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    given.update((os.path.realpath(path), path) for path in arguments[:split])
    headers = [
        path for path in given.values() if re.search(r"\.(h|hh|hpp|hxx|h\+\+|tpp|inl|inc)$", path, re.I)
    ]
    reached: set[str] = set()
    try:
        for path in [path for path in given.values() if path not in headers] + headers:
            if path not in reached:
                reached |= read(path, arguments[split + 1 :])
        settle()
    except (OSError, ValueError, cindex.TranslationUnitLoadError, cindex.LibclangError) as error:
        print(error, file=sys.stderr)
        return 3
    for (file, line), fact in sorted(facts):
        sys.stdout.buffer.write(os.fsencode(file) + f":{line}: {fact}\n".encode())
    return 0


# Clang recurses over expressions, and the thread that it would start for itself has a small stack.
os.environ["LIBCLANG_NOTHREADS"] = "1"
threading.stack_size(256 << 20)
sys.exit(ThreadPoolExecutor().submit(main, sys.argv[1:]).result())
