"""Every program that is one small, mechanical change away from a given one."""

import ast
import copy

from bpe.teaching.exercises.programs import Printout, printout_of

_ORDERS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
_OPERATORS = [_ORDERS, [ast.In, ast.NotIn], [ast.Add, ast.Sub, ast.Mult], [ast.And, ast.Or]]
_NAMES = [["min", "max"], ["left", "right"], ["n", "k"], ["start", "end"], ["word", "piece"]]
_BOUNDS = (2, 3, 5, 9)
# A loop may skip some items, stop at a bound, take another order, or drop repeats.
_LOOPS = [
    *(f"list({{}}){part}" for part in ("[1:]", "[:-1]", "[::2]", "[::-1]")),
    *(f"list({{}}){part}" for most in _BOUNDS for part in (f"[:{most}]", f"[-{most}:]")),
    "sorted({})",
    "sorted({}, key=lambda item: len(str(item)))",
    "{{str(item): item for item in {}}}.values()",
]
_TURNS = 200


def mutants(program):
    """Each mutant's source, with the line that it changed: {source: "i += 2 -> i += 3", ...}."""
    tree, found = ast.parse(program), {}
    lines = ast.unparse(tree).splitlines()
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            for place, node in enumerate(value if isinstance(value, list) else [value]):
                for change in _changes(node):
                    is_list = isinstance(value, list)
                    changed = [*value[:place], change, *value[place + 1 :]] if is_list else change
                    setattr(parent, field, changed)
                    source = ast.unparse(ast.fix_missing_locations(tree))
                    setattr(parent, field, value)
                    for old, new in zip(lines, source.splitlines(), strict=False):
                        if old != new:
                            found[source] = f"{old.strip()} -> {new.strip()}"
                            break
    return found


def _expression(source):
    return ast.parse(source).body[0].value


def _changes(node):
    for family in _OPERATORS:
        if type(node) in family:
            yield from (other() for other in family if other is not type(node))
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            for family in _NAMES:
                yield from (ast.Name(other) for other in family if name in family)
        case ast.Constant(value=int(number)):
            yield from (ast.Constant(number + step) for step in (-1, 1))
        case ast.Constant(value=str(text)):
            yield ast.Constant(text[1:])
        case ast.UnaryOp():
            yield node.operand
        case ast.BinOp():
            yield from (node.left, node.right, ast.BinOp(node.right, node.op, node.left))
        case ast.BoolOp():
            yield from node.values
        case ast.IfExp():
            yield from (node.body, node.orelse)
        case ast.Slice():
            yield from (ast.Slice(node.lower), ast.Slice(None, node.upper))
        case ast.AugAssign():
            yield ast.Assign([node.target], node.value)
        case ast.Break():
            yield ast.Continue()
        case ast.For() | ast.comprehension():
            for shape in _LOOPS:
                loop = copy.copy(node)
                loop.iter = _expression(shape.format(ast.unparse(node.iter)))
                yield loop
        case ast.Call(func=ast.Name(id="len" | "int")):
            yield from (ast.BinOp(node, sign(), ast.Constant(1)) for sign in (ast.Add, ast.Sub))
            yield from (_expression(f"min({ast.unparse(node)}, {most})") for most in _BOUNDS)
    if isinstance(node, ast.stmt):
        yield ast.Pass()


class _LimitTurns(ast.NodeTransformer):
    def visit_While(self, loop):
        self.generic_visit(loop)
        start, turn = ast.parse(f"turns = iter(range({_TURNS}))\nnext(turns)").body
        loop.body.insert(0, turn)
        return [start, loop]


def runner(program):
    """A function from an input to what the program prints. An endless loop ends in an error."""
    tree = _LimitTurns().visit(ast.parse(program))
    code = compile(ast.fix_missing_locations(tree), "mutant", "exec")

    def run(text):
        try:
            return printout_of(code, text)
        except Exception as error:
            return Printout("", type(error).__name__)

    return run
