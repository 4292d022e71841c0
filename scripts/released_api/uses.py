"""Turns each public item of a crate into Rust code that compiles only while the item is unchanged.

The code is never run. It uses an item in every way that a program could depend on, so whatever
such a program would survive (a new method, a new field in a `#[non_exhaustive]` type) passes.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rust_types import Json, Printer, enclosed, named_parameters, tagged

# The compiler implements these, and stable Rust cannot name them.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}


class Uses:
    """The uses of one crate's items."""

    def __init__(self, index: Json, printer: Printer) -> None:
        self.index = index
        self.printer = printer
        self.numbers = itertools.count()

    def items(self, ids: list[int | None]) -> list[Json]:
        return [self.index[str(each)] for each in ids if each is not None]

    def of(self, item: Json, path: str) -> Iterator[str]:
        """The uses of an item that is in scope as `path`."""
        kind, of = tagged(item["inner"])
        match kind:
            case "function":
                yield self.call(path, of, self.printer, [])
            case "constant":
                yield f"const _: {self.printer.type(of['type'])} = {path};"
            case "static":
                yield self.function(
                    [], f"() -> &'static {self.printer.type(of['type'])}", f"&{path}"
                )
            case "type_alias":
                yield self.same(path, self.printer.type(of["type"]), of["generics"])
            case "struct" | "enum":
                exhaustive = "non_exhaustive" not in item["attrs"]
                shape = self.struct if kind == "struct" else self.enum
                yield from shape(path, of, exhaustive)
                yield from self.impls(of["impls"])
            case "trait":
                yield from self.trait(path, of)
                yield from self.impls(of["implementations"])
            case _:
                raise NotImplementedError(f"{path} is a {kind}")

    def again(self, item: Json, path: str, first: str) -> Iterator[str]:
        """The uses of a second path to an item."""
        kind, of = tagged(item["inner"])
        if kind in ("struct", "enum"):
            yield self.same(path, applied(first, of["generics"]), of["generics"])
        elif kind == "trait":
            yield self.function([], f"(x: impl {path}) -> impl {first}", "x")
        else:
            yield from self.of(item, path)

    def same(self, path: str, other: str, generics: Json) -> str:
        return self.function([generics], f"(x: {applied(path, generics)}) -> {other}", "x")

    def function(
        self,
        generics: list[Json],
        signature: str,
        body: str,
        printer: Printer | None = None,
        more: tuple[str, ...] = (),
    ) -> str:
        printer = printer or self.printer
        parameters = [*more, *(each for part in generics for each in printer.parameters(part))]
        parameters.sort(key=lambda parameter: not parameter.startswith("'"))
        where = enclosed(
            " where ", (each for part in generics for each in printer.predicates(part))
        )
        name = f"_{next(self.numbers)}{enclosed('<', parameters, '>')}"
        return f"fn {name}{signature}{where} {{ {body} }}"

    def call(
        self, path: str, of: Json, printer: Printer, outer: list[Json], more: tuple[str, ...] = ()
    ) -> str:
        """A function with the released signature that passes its arguments on."""
        inputs = [each for _, each in of["sig"]["inputs"]]
        types, result = [printer.type(each) for each in inputs], printer
        takes_self = bool(inputs) and of["sig"]["inputs"][0][0] == "self"
        if takes_self and types[0].startswith("&") and not types[0].startswith("&'"):
            borrowing = replace(printer, elided="'s")
            if "'s" in borrowing.returns(of["sig"]["output"]).replace("'static", ""):
                types[0], result, more = f"&'s {types[0][1:]}", borrowing, (*more, "'s")
        names = [chr(ord("a") + position) for position in range(len(inputs))]
        declared = ", ".join(f"{name}: {each}" for name, each in zip(names, types, strict=True))
        explicit = [
            name for name, kind, _ in named_parameters(of["generics"]) if kind != "lifetime"
        ]
        turbofish = enclosed("::<", explicit, ">")
        body = f"{path}{turbofish}({', '.join(names)})" + ".await" * of["header"]["is_async"]
        signature = f"({declared}){result.returns(of['sig']['output'])}"
        prefix = "const " * of["header"]["is_const"] + "async " * of["header"]["is_async"]
        return prefix + self.function([*outer, of["generics"]], signature, body, printer, more)

    def fields(self, path: str, shape: Json | str, is_open: bool) -> tuple[str, str]:
        """A pattern for a struct or variant, and statements that fix the types of what it binds."""
        kind, of = tagged(shape)
        if of is None:
            return path + " { .. }" * is_open, ""
        ids = of if kind == "tuple" else of["fields"]
        is_open |= None in ids if kind == "tuple" else of["has_stripped_fields"]
        fields = self.items(ids)
        names = [f"f{each['name']}" if kind == "tuple" else each["name"] for each in fields]
        types = [self.printer.type(each["inner"]["struct_field"]) for each in fields]
        checks = " ".join(f"let _: {t} = *{name};" for name, t in zip(names, types, strict=True))
        if kind == "tuple" and not is_open:
            return f"{path}({', '.join(names)})", checks
        bound = [f"{name[1:]}: {name}" for name in names] if kind == "tuple" else names
        return f"{path} {{ {', '.join(bound + ['..'] * is_open)} }}", checks

    def struct(self, path: str, of: Json, exhaustive: bool) -> Iterator[str]:
        # A pattern without `..` demands what a literal does: all fields, all public, no more.
        pattern, checks = self.fields(path, of["kind"], not exhaustive)
        if pattern == path:
            yield f"const _: {path} = {path};"
        elif pattern != f"{path} {{ .. }}":
            signature = f"({pattern}: &{applied(path, of['generics'])})"
            yield self.function([of["generics"]], signature, checks)

    def enum(self, path: str, of: Json, exhaustive: bool) -> Iterator[str]:
        variants, arms = self.items(of["variants"]), []
        for each in variants:
            shape, is_open = each["inner"]["variant"]["kind"], "non_exhaustive" in each["attrs"]
            pattern, checks = self.fields(f"{path}::{each['name']}", shape, is_open)
            arms.append(f"{pattern} => {{{checks and f' {checks} '}}}")
        if not exhaustive or of["has_stripped_variants"]:
            arms.append("_ => {}")
        signature = f"(x: &{applied(path, of['generics'])})"
        yield self.function([of["generics"]], signature, f"match x {{ {' '.join(arms)} }}")
        if exhaustive and all(each["inner"]["variant"]["kind"] == "plain" for each in variants):
            casts, value = [], -1
            for each in variants:
                given = each["inner"]["variant"]["discriminant"]
                value = int(given["value"]) if given else value + 1
                casts.append(f"{path}::{each['name']} as i64 == {value}")
            yield f"const _: () = assert!({' && '.join(casts)});"

    def impls(self, ids: list[int | None]) -> Iterator[str]:
        """The methods and constants of a type, and the traits that it implements."""
        traits: dict[tuple[str, ...], list[str]] = defaultdict(list)
        generics: dict[tuple[str, ...], Json] = {}
        for of in (each["inner"]["impl"] for each in self.items(ids)):
            if of["blanket_impl"] or of["is_negative"]:
                continue
            owner = self.printer.type(of["for"])
            printer, members = replace(self.printer, self_type=owner), self.items(of["items"])
            if not of["trait"]:
                yield from self.members(members, f"<{owner}>", printer, of["generics"])
            elif of["trait"]["path"].split("::")[-1] not in UNSTABLE_TRAITS:
                types = [(each["name"], each["inner"].get("assoc_type")) for each in members]
                fixed = [f"{name} = {printer.type(each['type'])}" for name, each in types if each]
                bounds = printer.parameters(of["generics"]) + printer.predicates(of["generics"])
                traits[owner, *bounds].append(printer.path(of["trait"], fixed))
                generics[owner, *bounds] = of["generics"]
        for key, names in traits.items():
            yield self.function([generics[key]], f"(x: {key[0]}) -> impl {' + '.join(names)}", "x")

    def members(
        self, members: list[Json], owner: str, printer: Printer, generics: Json, *more: str
    ) -> Iterator[str]:
        for member in members:
            kind, of = tagged(member["inner"])
            path = f"{owner}::{member['name']}"
            if kind == "function":
                yield self.call(path, of, printer, [generics], more)
            else:
                signature = "() -> " + replace(printer, elided="'static").type(of["type"])
                yield "const " + self.function([generics], signature, path, printer, more)

    def trait(self, path: str, of: Json) -> Iterator[str]:
        """Calls of a trait's methods, an impl of the required ones alone, and an impl of all."""
        members, printer = self.items(of["items"]), replace(self.printer, self_type="T")
        yield from self.members(members, "T", printer, of["generics"], f"T: {path}")
        if of["is_dyn_compatible"]:
            yield self.function([], f"(_: &dyn {path})", "")
        required = [each for each in members if not each["inner"]["function"]["has_body"]]
        supertraits = self.printer.bounds(of["bounds"])
        if supertraits:
            yield self.function([], f"(x: impl {path}) -> impl {supertraits}", "x")
        for chosen in (required, members):
            name, methods = f"Own{next(self.numbers)}", " ".join(map(self.method, chosen))
            yield f"struct {name}<T>(T);"
            yield f"impl<T: {supertraits}> {path} for {name}<T> {{ {methods} }}"

    def method(self, item: Json) -> str:
        of, printer = item["inner"]["function"], self.printer
        inputs = [
            f"{'self' if name == 'self' else '_'}: {printer.type(each)}"
            for name, each in of["sig"]["inputs"]
        ]
        name = item["name"] + enclosed("<", printer.parameters(of["generics"]), ">")
        where = enclosed(" where ", printer.predicates(of["generics"]))
        result = printer.returns(of["sig"]["output"])
        return f"fn {name}({', '.join(inputs)}){result}{where} {{ loop {{}} }}"


def applied(path: str, generics: Json) -> str:
    """A generic type, given its own parameters as arguments."""
    return path + enclosed("<", (name for name, _, _ in named_parameters(generics)), ">")
