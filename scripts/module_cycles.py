"""Fails if modules of one crate depend on each other in a circle, and says where.

Usage: python3 scripts/module_cycles.py [CRATE_FOLDER...]    (default: every crate)

A module depends on the module that defines an item that it names, whichever re-export it goes
through. Under each parent, the children (each with all below it) and the parent's own code must
have an order in which every dependency points one way. `mod` lines, re-exports and test code do
not count. The script reads names, not types, so it does not see where a method is defined.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
TOKEN = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | \b[bc]?r(\#*)".*?"\1 | "(?:\\.|[^"\\])*" | '(?:\\.[^']*|[^'\\])'
    | (?P<code> \w+ | :: | \S )""",
    re.VERBOSE | re.DOTALL,
)
DEFINING_KEYWORDS = {"const", "enum", "fn", "static", "struct", "trait", "type"}
TEST_ONLY = ["#", "[", "cfg", "(", "test", ")", "]"]
NESTING = {"{": 1, "(": 1, "[": 1, "}": -1, ")": -1, "]": -1}

Names = tuple[str, ...]


@dataclass(eq=False)
class Module:
    """What a module defines, imports and mentions."""

    file: Path
    name: str = "crate"
    parent: "Module | None" = None
    children: dict[str, "Module"] = field(default_factory=dict)
    defined: set[str] = field(default_factory=set)
    imports: dict[str, Names] = field(default_factory=dict)
    globs: list[Names] = field(default_factory=list)
    mentions: set[Names] = field(default_factory=set)

    def lineage(self) -> list["Module"]:
        """The modules from the crate's root down to this one."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def descendants(self) -> Iterator["Module"]:
        yield self
        for child in self.children.values():
            yield from child.descendants()


# A module, and whether the path names an item in it rather than the module itself.
Target = tuple[Module, bool]
# For each dependency between two modules, the places in the source that make it.
Graph = dict[Module, dict[Module, list[str]]]


def tokens_of(file: Path) -> list[str]:
    """The file's words and punctuation, without comments and literals."""
    return [each["code"] for each in TOKEN.finditer(file.read_text("utf-8")) if each["code"]]


def end_of_item(tokens: list[str], start: int) -> int:
    """The position after the item, statement or field that begins at `start`."""
    depth = 0
    for position in range(start, len(tokens)):
        depth += NESTING.get(tokens[position], 0)
        if depth < 0:
            return position
        if depth == 0 and tokens[position] in (";", "}"):
            return position + 1
    return len(tokens)


def use_tree(tokens: list[str]) -> Iterator[tuple[str, Names]]:
    """Each name that a `use` brings in, with its path."""
    prefixes: list[Names] = [()]
    path: Names = ()
    name = ""
    for previous, token in zip(["", *tokens], tokens, strict=False):
        if token == "{":
            prefixes.append(path)
            name = ""
        elif token in (",", "}", ";"):
            if name:
                yield name, path
            if token == "}":
                prefixes.pop()
            path, name = prefixes[-1], ""
        elif previous == "as":
            name = token
        elif token == "self" and path:
            name = path[-1]
        elif token not in ("::", "as"):
            path, name = (*path, token), token


def read(module: Module, tokens: list[str], folder: Path) -> None:
    """Fills in a module and those below it, whose files are in `folder`."""
    position = depth = 0
    while position < len(tokens):
        token, previous, end = tokens[position], tokens[position - 1], position + 1
        if tokens[position : position + len(TEST_ONLY)] == TEST_ONLY:
            end = end_of_item(tokens, position)
        elif token == "mod":
            end = end_of_item(tokens, position)
            read_child(module, tokens[position + 1], tokens[position + 3 : end - 1], folder)
        elif token == "use" and tokens[end] != "<":
            end = tokens.index(";", position) + 1
            for name, path in use_tree(tokens[position + 1 : end]):
                if name == "*":
                    module.globs.append(path[:-1])
                    continue
                module.imports[name] = path
                # A trait is used without being named again.
                if previous not in ("pub", ")"):
                    module.mentions.add(path)
        elif token.isidentifier():
            while tokens[end : end + 1] == ["::"] and tokens[end + 1].isidentifier():
                end += 2
            if depth == 0 and previous in DEFINING_KEYWORDS:
                module.defined.add(token)
            elif previous not in (".", "fn", "::") and tokens[end : end + 1] != [":"]:
                add_mention(module, tuple(tokens[position:end:2]), tokens[end : end + 1])
        else:
            depth += NESTING.get(token, 0)
        position = end


def add_mention(module: Module, path: Names, following: list[str]) -> None:
    """Notes a path, unless it is a lone lower-case word that is not called: a variable."""
    if len(path) > 1 or not path[0].islower() or following in (["("], ["::"]):
        module.mentions.add(path)


def read_child(parent: Module, name: str, inline: list[str], folder: Path) -> None:
    files = [folder / f"{name}.rs", folder / name / "mod.rs"]
    file = parent.file if inline else next(each for each in files if each.exists())
    parent.children[name] = Module(file, name, parent)
    read(parent.children[name], inline or tokens_of(file), folder / name)


def resolve(
    module: Module, path: Names, asked: frozenset[tuple[Module, str]] = frozenset()
) -> Target | None:
    """Where a path leads from a module, or `None` if it leaves the crate or is a local name."""
    if not path:
        return module, False
    name, rest = path[0], path[1:]
    if (module, name) in asked:
        return None
    relatives = {"crate": module.lineage()[0], "self": module, "super": module.parent}
    relative = relatives.get(name) or module.children.get(name)
    # A function may share its name with a module.
    if relative and (rest or name not in module.defined | module.imports.keys()):
        return resolve(relative, rest, asked)
    if name in module.defined:
        return module, True
    asked |= {(module, name)}
    if name in module.imports:
        imported = module.imports[name]
        if imported[0] == name and relative:
            return resolve(relative, imported[1:], asked)
        return resolve(module, imported + rest, asked)
    for glob in module.globs:
        source = resolve(module, glob, asked)
        if source and not source[1] and (target := resolve(source[0], path, asked)):
            return target
    return None


def graphs(root: Module) -> Iterator[Graph]:
    """For each parent, the dependencies among its children and its own code."""
    under: dict[Module, Graph] = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for user in root.descendants():
        for path in sorted(user.mentions):
            used, is_item = resolve(user, path) or (user, False)
            if is_item and used is not user:
                shared = [each for each in user.lineage() if each in used.lineage()]
                start, end = (each.lineage()[: len(shared) + 1][-1] for each in (user, used))
                place = f"{user.file.relative_to(root.file.parent)} ({path[-1]})"
                under[shared[-1]][start][end].append(place)
    yield from under.values()


def circles(graph: Graph) -> Iterator[list[Module]]:
    """Each largest set of modules that all depend on each other."""
    reach = {module: set(used) for module, used in graph.items()}
    for middle in graph:
        for reached in reach.values():
            if middle in reached:
                reached |= reach[middle]
    for module in graph:
        circle = [other for other in graph if other in reach[module] and module in reach[other]]
        if circle[:1] == [module]:
            yield circle


def complaints(root_file: Path) -> Iterator[str]:
    root = Module(root_file)
    read(root, tokens_of(root_file), root_file.parent)
    for graph in graphs(root):
        for circle in circles(graph):
            names = ("::".join(each.name for each in module.lineage()) for module in circle)
            lines = [f"{root_file}: a cycle among {', '.join(names)}"]
            for user in circle:
                for used in filter(graph[user].__contains__, circle):
                    places = sorted(set(graph[user][used]))
                    more = f" and {len(places) - 2} more" if len(places) > 2 else ""
                    lines.append(f"  {user.name} -> {used.name}: {', '.join(places[:2])}{more}")
            yield "\n".join(lines)


def main() -> int:
    everything = [REPOSITORY, REPOSITORY / "xtask", *sorted(REPOSITORY.glob("crates/*"))]
    folders = [Path(each) for each in sys.argv[1:]] or everything
    roots = [folder / "src" / name for folder in folders for name in ("lib.rs", "main.rs")]
    roots = [each for each in roots if each.exists()]
    found = [complaint for root in roots for complaint in complaints(root)]
    print("\n".join([*found, f"{len(found)} module cycles in {len(roots)} crates."]))
    return int(bool(found) or not roots)


if __name__ == "__main__":
    sys.exit(main())
