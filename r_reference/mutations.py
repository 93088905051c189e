"""Small faults, made by machine in the functions of the running package."""

import ast
import copy
import gc
import sys
import types
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

_OPPOSITES = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult,
    ast.BitAnd: ast.BitOr, ast.And: ast.Or, ast.Or: ast.And,
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq,
}  # fmt: skip


class Mutation(NamedTuple):
    path: str
    line: int
    function: str
    position: int  # of the node, in a walk over the module
    before: str
    after: str

    def __str__(self):
        file = Path(self.path).as_posix().rpartition("pybridge/")[2]
        return f"{file}, {self.function}: `{self.before}` to `{self.after}`"


def _spoil(node):
    """Change the node in place, if it is of a kind that we change."""
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in _OPPOSITES:
            node.op = _OPPOSITES[type(op)]()
        case ast.Compare(ops=[op, *_]) if type(op) in _OPPOSITES:
            node.ops[0] = _OPPOSITES[type(op)]()
        case ast.Constant(value=value) if type(value) in (int, float):
            node.value = value + 1 if type(value) is int else value / 2
        case ast.Call(args=[first, second, *_]) | ast.Tuple(elts=[first, second, *_]):
            (node.args if isinstance(node, ast.Call) else node.elts)[:2] = second, first
        case ast.IfExp():
            node.body, node.orelse = node.orelse, node.body
        case ast.UnaryOp(op=ast.Invert()):
            node.operand = ast.copy_location(ast.UnaryOp(ast.Invert(), node.operand), node)
        case _:
            return False
    return True


def _tree(path):
    return ast.parse(Path(path).read_text(encoding="utf-8"))


def mutations(path):
    """Every fault that can be planted in the bodies of a file's functions."""
    tree, owners = _tree(path), {}
    for top in tree.body:
        for function in top.body if isinstance(top, ast.ClassDef) else [top]:
            if isinstance(function, ast.FunctionDef):
                name = function.name if function is top else f"{top.name}.{function.name}"
                owners |= {node: name for statement in function.body for node in ast.walk(statement)}
    for position, node in enumerate(ast.walk(tree)):
        if node in owners and _spoil(spoilt := copy.deepcopy(node)) and ast.unparse(spoilt) != ast.unparse(node):
            yield Mutation(path, node.lineno, owners[node], position, ast.unparse(node), ast.unparse(spoilt))


@cache
def _live(path, name):
    return [
        x
        for x in gc.get_objects()
        if type(x) is types.FunctionType and (x.__code__.co_filename, x.__code__.co_qualname) == (path, name)
    ]


def _code(code, name):
    own = [constant for constant in code.co_consts if isinstance(constant, types.CodeType)]
    return code if code.co_qualname == name else next(filter(None, (_code(inner, name) for inner in own)), None)


@contextmanager
def planted(mutation):
    tree = _tree(mutation.path)
    _spoil(list(ast.walk(tree))[mutation.position])
    functions = {function: function.__code__ for function in _live(mutation.path, mutation.function)}
    try:
        for function in functions:
            function.__code__ = _code(compile(tree, mutation.path, "exec", dont_inherit=True), mutation.function)
        yield
    finally:
        for function, code in functions.items():
            function.__code__ = code


def lines_run(call):
    """The files and lines that a call passes through."""
    lines = set()

    def follow(frame, event, _):
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return follow if "pybridge" in frame.f_code.co_filename else None

    sys.settrace(follow)
    try:
        call()
    finally:
        sys.settrace(None)
    return lines
