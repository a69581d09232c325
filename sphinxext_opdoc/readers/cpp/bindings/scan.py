"""Find the calls that bind something in one file, and what each is called on."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from sphinxext_opdoc.readers.cpp.bindings.code import Code, Run
from sphinxext_opdoc.readers.cpp.bindings.scopes import Links, Scope
from sphinxext_opdoc.readers.cpp.macros import MalformedError
from sphinxext_opdoc.readers.cpp.tokens import spelling, string_text


class Maker(Enum):
    """The kinds of call that bind something."""

    FUNCTION = "function"
    STATIC = "static"
    #: A property that is given one getter or member.
    FIELD = "field"
    GETTER_AND_SETTER = "getter and setter"
    CLASS = "class"


METHODS = {
    "def": Maker.FUNCTION,
    "def_static": Maker.STATIC,
    **{
        f"def_{name}{suffix}": maker
        for maker, names in (
            (Maker.FIELD, ("readonly", "readwrite", "property_readonly", "ro", "rw", "prop_ro")),
            (Maker.GETTER_AND_SETTER, ("property", "prop_rw")),
        )
        for name in names
        for suffix in ("", "_static")
    },
}
CLASS_TEMPLATES = frozenset({"class_", "classh", "enum_", "native_enum"})
MODULE_MACROS = frozenset({"PYBIND11_MODULE", "PYBIND11_EMBEDDED_MODULE", "NB_MODULE"})
_STATEMENTS = frozenset({"if", "for", "while", "switch", "catch", "constexpr"})
_QUALIFIER = re.compile(r"\w*::")
_DEEPEST_NESTING = 200
_LONGEST_CLASS_HEAD = 40
_MOST_COPIES = 8


class Site(NamedTuple):
    """One call that binds something."""

    code: Code
    maker: Maker
    #: The method's or template's name, and the bracket after it.
    head: int
    opening: int
    #: Where the name that it binds is written.
    named: int
    #: Those after the scope, each variable among them replaced by its value.
    arguments: list[Run]
    #: What it is bound to, or for a class, the class itself.
    scope: Scope | None
    namespaces: tuple[str, ...]


class _Variable(NamedTuple):
    scope: Scope | None
    value: Run | None = None


@dataclass
class _Block:
    opening: int
    function: str = ""
    namespaces: tuple[str, ...] = ()
    #: The C++ class whose body it is.
    owner: str = ""
    variables: dict[str, _Variable] = field(default_factory=dict)
    #: Where the value of the statement under way starts, after ``=`` or ``return``.
    value_start: int | None = None


class Scanner:
    def __init__(self, code: Code, links: Links) -> None:
        self._code = code
        self._words = code.words
        self._links = links
        self._blocks = [_Block(-1)]
        #: What each call gives, by its closing bracket.
        self._results: dict[int, Scope | None] = {}
        #: The names that stand for a ``class_<T>``, with the ``T``.
        self._aliases: dict[str, str] = {}
        self._classes: dict[Scope | None, Site] = {}
        self.sites: list[Site] = []
        #: The parameters of the functions that the file defines.
        self.functions: dict[str, list[int]] = {}

    def scan(self) -> None:
        code, words = self._code, self._words
        for index, word in enumerate(words):
            block = self._blocks[-1]
            if word == "{" and index in code.partner:
                self._enter(index)
            elif word == "}" and code.partner.get(index) == block.opening:
                self._blocks.pop()
                self._call(block.opening, index)
            elif word == ")" and index in code.partner:
                self._call(code.partner[index], index)
            elif word == "(" and index not in code.partner:
                maker = METHODS.get(words[index - 1])
                if maker and self._receiver_end(index - 1) is not None:
                    self._add(maker, index - 1, index, [], None)
            elif word in ("=", "return") and block.value_start is None:
                block.value_start = index + 1
            elif word == ";" and block.value_start is not None:
                self._assign(Run(block.value_start, index))
                block.value_start = None
            elif word == "typedef":
                self._typedef(index)

    def _enter(self, opening: int) -> None:
        if len(self._blocks) > _DEEPEST_NESTING:
            raise MalformedError(f"its braces are nested over {_DEEPEST_NESTING} deep")
        code, words, outer = self._code, self._words, self._blocks[-1]
        block = _Block(opening, outer.function, outer.namespaces)
        self._blocks.append(block)
        start = opening - 1
        while words[start] != "namespace" and (code.is_name(start) or words[start] == "::"):
            start -= 1
        if words[start] == "namespace":
            block.namespaces += tuple(word for word in words[start + 1 : opening] if word != "::")
        elif words[start] == ")" and start in code.partner:
            self._take_parameters(block, code.partner[start])
        else:
            block.owner = self._class_opened_by(opening)

    def _class_opened_by(self, opening: int) -> str:
        for index in range(opening - 1, max(-1, opening - _LONGEST_CLASS_HEAD), -1):
            if self._words[index] in ("class", "struct"):
                return self._words[index + 1]
            if self._words[index] in (";", "{", "}"):
                break
        return ""

    def _take_parameters(self, block: _Block, opening: int) -> None:
        code, words = self._code, self._words
        name = words[code.before_template(opening - 1)]
        parameters = code.arguments(opening)
        if name in _STATEMENTS:
            return
        if name in MODULE_MACROS and len(parameters) > 1:
            module = words[parameters[0].start]
            # In capitals it is a macro, which the build defines.
            scope = Scope(code.file, "" if module.isupper() else module, is_class=False)
            block.variables[words[parameters[1].start]] = _Variable(scope)
            return
        if name == "]":  # A lambda goes by the variable that holds it.
            before = code.partner.get(opening - 1, 0) - 1
            name = words[before - 1] if words[before] == "=" else ""
        block.function = name
        owner = words[opening - 3] if words[opening - 2] == "::" else self._blocks[-2].owner
        self.functions.setdefault(f"{owner}::{name}" if owner else name, []).append(opening)
        for position, run in enumerate(parameters):
            cpp_type = self._class_type_in(run)
            scope = Scope(code.file, cpp_type=cpp_type, passage=(name, position))
            is_module = not {"module", "module_"}.isdisjoint(words[run.start : run.end - 1])
            scope.is_class = False if is_module else bool(cpp_type) or None
            block.variables[words[run.end - 1]] = _Variable(scope if name else None)

    def _class_type_in(self, run: Run) -> str:
        return next(filter(None, map(self._class_type_at, self._code.outermost(run))), "")

    def _class_type_at(self, index: int) -> str:
        """Give the ``T`` of a ``class_<T, ...>`` or of an alias of it, without namespaces."""
        code, word = self._code, self._words[index]
        if word not in CLASS_TEMPLATES:
            return self._aliases.get(word, "")
        inner = Run(index + 2, code.after_template(index + 1) - 1)
        end = next((i for i in code.outermost(inner) if self._words[i] == ","), inner.end)
        return _QUALIFIER.sub("", spelling(code[Run(inner.start, end)]))

    def _typedef(self, index: int) -> None:
        code, words = self._code, self._words
        head = index + 3 if words[index + 2] == "::" else index + 1
        if cpp_type := self._class_type_at(head):
            self._aliases[words[code.after_template(head + 1)]] = cpp_type

    def _assign(self, value: Run) -> None:
        words, block = self._words, self._blocks[-1]
        target = value.start - 2
        if words[value.start - 1] == "return":
            if scope := self._scope_of(value):
                self._links.passed[block.function, None].append(scope)
        elif words[target - 1] == "using":
            if cpp_type := self._class_type_in(value):
                self._aliases[words[target]] = cpp_type
        elif self._code.is_name(target):
            block.variables[words[target]] = _Variable(self._scope_of(value), value)
        elif words[target - 1 : target + 1] == ["[", "]"]:
            block.variables[words[target - 2]] = _Variable(None, value)
        elif words[target] == ")" and target in self._code.partner and value.end > value.start:
            self._set_attribute(self._code.partner[target], value)

    def _set_attribute(self, opening: int, value: Run) -> None:
        """Read ``cls.doc() = "..."`` and ``m.attr("name") = cpp_function(...)``."""
        code, words = self._code, self._words
        if (end := self._receiver_end(opening - 1)) is None:
            return
        receiver = self._scope_of(Run(0, end))
        call = code.partner.get(value.end - 1, 0)
        if words[opening - 1] == "doc" or words[opening + 1] == '"__doc__"':
            if site := self._classes.get(receiver):
                site.arguments.append(self._value(value))
        elif words[opening - 1] == "attr" and words[call - 1] == "cpp_function":
            arguments = [*code.arguments(opening), *code.arguments(call)]
            self._add(Maker.FUNCTION, opening - 1, call, arguments, receiver)

    def _variable(self, name: str) -> _Variable:
        holders = (block for block in reversed(self._blocks) if name in block.variables)
        return next((block.variables[name] for block in holders), _Variable(None))

    def _scope_of(self, run: Run) -> Scope | None:
        """Tell what an expression gives, which its last token decides."""
        last = run.end - 1
        if self._code.is_name(last):
            return self._variable(self._words[last]).scope
        return self._results.get(last)

    def _receiver_end(self, method: int) -> int | None:
        before = method - 1 - (self._words[method - 1] == "template")
        if self._words[before] == ".":
            return before
        return before - 1 if self._words[before - 1 : before + 1] == ["-", ">"] else None

    def _call(self, opening: int, closing: int) -> None:
        code, words = self._code, self._words
        head = code.before_template(opening - 1)
        if (end := self._receiver_end(head)) is not None:
            self._results[closing] = self._method(head, opening, self._scope_of(Run(0, end)))
            return
        declared = code.before_template(head - 1) if code.is_name(head) else head
        # In "Type name(...)" the name is a variable's.
        declares = declared != head and code.is_name(declared) and words[declared] != "return"
        if words[opening] == "{" and not self._class_type_at(declared if declares else head):
            return
        arguments = code.arguments(opening)
        if arguments and _declares_parameter(code, arguments[0]):
            return
        scope = self._made(declared if declares else head, opening, arguments)
        self._results[closing] = scope
        if declares:
            self._blocks[-1].variables[words[head]] = _Variable(scope, Run(opening + 1, closing))

    def _made(self, head: int, opening: int, arguments: list[Run]) -> Scope | None:
        """Tell what a constructor, a cast or a function gives."""
        code, word = self._code, self._words[head]
        scopes = [self._scope_of(run) for run in arguments]
        first = scopes[0] if scopes else None
        name = self._literal(arguments[1]) if len(arguments) > 1 else ""
        cpp_type = self._class_type_at(head)
        if cpp_type and len(arguments) > 1:
            scope = Scope(code.file, name, first or Scope(code.file), True, cpp_type)
            self._links.classes[cpp_type].append(scope)
            self._add(Maker.CLASS, head, opening, arguments[1:], scope)
            return scope
        if cpp_type := cpp_type or self._class_type_in(Run(head + 2, opening - 1)):
            if first and first.name:
                return Scope(code.file, first.name, first.parent, True, cpp_type)
            return Scope(code.file, is_class=True, cpp_type=cpp_type)
        if word in ("import", "import_") and arguments:
            return Scope(code.file, self._literal(arguments[0]), is_class=False)
        is_cast = word in ("move", "module", "module_") or word.endswith(("cast", "borrow"))
        if is_cast or not code.is_name(head):
            return first
        for position, scope_passed in enumerate(scopes):
            if scope_passed:
                self._links.passed[word, position].append(scope_passed)
        if first and name.isidentifier():  # As bind_vector<T>(m, "Name") makes a class.
            return Scope(code.file, name, first)
        return Scope(code.file, passage=(word, None))

    def _method(self, head: int, opening: int, receiver: Scope | None) -> Scope | None:
        code, word = self._code, self._words[head]
        if word in ("def_submodule", "attr"):
            name = "".join(map(self._literal, code.arguments(opening)[:1]))
            is_class = False if word == "def_submodule" else None
            return Scope(code.file, name, receiver, is_class) if name else None
        if word in METHODS:
            self._add(METHODS[word], head, opening, code.arguments(opening), receiver)
        elif word == "value" and receiver and len(arguments := code.arguments(opening)) > 2:
            self._add(Maker.FIELD, head, opening, arguments, receiver)  # An enum's, with its doc.
        return receiver

    def _add(
        self, maker: Maker, head: int, opening: int, arguments: list[Run], scope: Scope | None
    ) -> None:
        values = [self._value(run) for run in arguments]
        namespaces = self._blocks[-1].namespaces
        named = arguments[0].start if arguments else head
        site = Site(self._code, maker, head, opening, named, values, scope, namespaces)
        self.sites.append(site)
        if maker is Maker.CLASS:
            self._classes[scope] = site

    def _value(self, run: Run) -> Run:
        """Replace a variable, or its ``c_str()``, with what it was given."""
        for _ in range(_MOST_COPIES):
            rest = self._words[run.start + 1 : min(run.end, run.start + 6)]
            is_plain = rest in ([], [".", "c_str", "(", ")"], [".", "data", "(", ")"])
            value = self._variable(self._words[run.start]).value if is_plain else None
            if value is None or value.end <= value.start:
                break
            run = value
        return run

    def _literal(self, run: Run) -> str:
        run = self._value(run)
        token = self._code.tokens[run.start]
        is_string = run.end == run.start + 1 and token.kind == "string"
        return string_text(token).value if is_string else ""


def _declares_parameter(code: Code, run: Run) -> bool:
    """Whether it reads as ``Type &name``, so that the brackets around it are no call's."""
    before = run.end - 2
    is_typed = code.is_name(before) or code.words[before] in ("&", "*")
    return before > run.start and is_typed and code.is_name(run.end - 1)
