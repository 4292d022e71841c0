"""Writes the types, bounds and generics of rustdoc's JSON as Rust source."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


def enclosed(before: str, parts: Iterable[str], after: str = "") -> str:
    """The parts with commas between and the marks around them, or nothing if there are none."""
    text = ", ".join(parts)
    return f"{before}{text}{after}" if text else ""


def tagged(value: Json | str) -> tuple[str, Any]:
    """The variant and the content of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


@dataclass(frozen=True)
class Printer:
    """Prints types as they must be written outside the crate that declares them."""

    name_of: Callable[[int], str]
    self_type: str = "Self"
    # Stands for each elided lifetime: a method's result borrows from `self`, a function has none.
    elided: str | None = None

    def type(self, value: Json) -> str:
        kind, of = tagged(value)
        match kind:
            case "primitive":
                return "!" if of == "never" else of
            case "generic":
                return self.self_type if of == "Self" else of
            case "resolved_path":
                return self.path(of)
            case "tuple":
                return f"({', '.join(map(self.type, of))}{',' * (len(of) == 1)})"
            case "slice":
                return f"[{self.type(of)}]"
            case "array":
                return f"[{self.type(of['type'])}; {of['len']}]"
            case "borrowed_ref":
                lifetime, target = of["lifetime"] or self.elided, self.type(of["type"])
                if target.startswith(("dyn ", "impl ")) and " + " in target:
                    target = f"({target})"
                return f"&{f'{lifetime} ' if lifetime else ''}{'mut ' * of['is_mutable']}{target}"
            case "impl_trait":
                return f"impl {self.bounds(of)}"
            case "dyn_trait":
                parts = [self.path(each["trait"]) for each in of["traits"]] + [of["lifetime"]]
                return "dyn " + " + ".join(filter(None, parts))
            case "qualified_path":
                return f"{self.type(of['self_type'])}::{of['name']}"
            case "function_pointer":
                inputs = [each for _, each in of["sig"]["inputs"]]
                return "fn" + self.call(inputs, of["sig"]["output"])
        raise NotImplementedError(f"the type {value}")

    def path(self, path: Json, extra: Iterable[str] = ()) -> str:
        name = self.name_of(path["id"])
        kind, of = tagged(path["args"] or {"angle_bracketed": {"args": [], "constraints": []}})
        if kind == "parenthesized":
            return name + self.call(of["inputs"], of["output"])
        arguments = [self.argument(each) for each in of["args"]]
        for each in of["constraints"]:
            arguments.append(f"{each['name']} = {self.type(each['binding']['equality']['type'])}")
        return name + enclosed("<", [*arguments, *extra], ">")

    def argument(self, argument: Json) -> str:
        kind, of = tagged(argument)
        if kind == "lifetime":
            return self.elided if of == "'_" and self.elided else of
        return self.type(of) if kind == "type" else of["expr"]

    def call(self, inputs: list[Json], output: Json | None) -> str:
        inner = Printer(self.name_of, self.self_type)
        return f"({', '.join(map(inner.type, inputs))}){inner.returns(output)}"

    def returns(self, output: Json | None) -> str:
        return f" -> {self.type(output)}" if output else ""

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(map(self.bound, bounds))

    def bound(self, bound: Json) -> str:
        kind, of = tagged(bound)
        if kind == "trait_bound":
            binder = enclosed("for<", (each["name"] for each in of["generic_params"]), "> ")
            return binder + "?" * (of["modifier"] == "maybe") + self.path(of["trait"])
        if kind == "use":
            return f"use<{', '.join(tagged(each)[1] for each in of)}>"
        return self.argument({"lifetime": of})

    def parameters(self, generics: Json) -> list[str]:
        """Each generic parameter with its bounds, as between the angle brackets of a function."""
        declared = []
        for name, kind, of in named_parameters(generics):
            if kind == "const":
                declared.append(f"const {name}: {self.type(of['type'])}")
            else:
                bounds = self.bounds(of["bounds"]) if kind == "type" else " + ".join(of["outlives"])
                declared.append(f"{name}: {bounds}" if bounds else name)
        return declared

    def predicates(self, generics: Json) -> list[str]:
        """The parts of the `where` clause."""
        predicates = [each["bound_predicate"] for each in generics["where_predicates"]]
        return [f"{self.type(each['type'])}: {self.bounds(each['bounds'])}" for each in predicates]


def named_parameters(generics: Json) -> list[tuple[str, str, Json]]:
    """Name, kind and details of the parameters, less those that stand for an `impl Trait`."""
    parameters = [(each["name"], *tagged(each["kind"])) for each in generics["params"]]
    return [each for each in parameters if not each[2].get("is_synthetic")]
