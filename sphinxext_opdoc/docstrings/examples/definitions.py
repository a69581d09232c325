"""What the functions and classes that examples define accept, and have."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from sphinxext_opdoc.english.lexicon import words
from sphinxext_opdoc.model.references import OwnCallee, Parts
from sphinxext_opdoc.model.signature import UNTOLD, Parameter, Passing, Signature

Function = ast.FunctionDef | ast.AsyncFunctionDef

_KEEP_SIGNATURE = words("cache inference_mode jit lru_cache no_grad")
_TORCH_MODULES = (("torch", "nn", "Module"), ("nn", "Module"))
_OF_TORCH_MODULES = words(
    "add_module apply bfloat16 buffers children compile cpu cuda double eval extra_repr float"
    " forward half load_state_dict modules parameters requires_grad_ share_memory state_dict to"
    " to_empty train training type xpu zero_grad"
)
_TORCH_FAMILIES = ("get_", "named_", "register_", "set_")
_MAKE_MEMBERS = words("__dict__ __getattr__ __getattribute__ __new__ setattr vars")


def callee_of(node: Function, *, is_method: bool = False) -> OwnCallee | None:
    """Give what a caller passes, unless a decorator may change that."""
    called = (one.func if isinstance(one, ast.Call) else one for one in node.decorator_list)
    if not all(getattr(one, "attr", getattr(one, "id", "")) in _KEEP_SIGNATURE for one in called):
        return None
    given = node.args
    leading = [(one, Passing.POSITIONAL_ONLY) for one in given.posonlyargs]
    leading += [(one, Passing.POSITIONAL) for one in given.args]
    required = len(leading) - len(given.defaults)
    parameters = [
        Parameter(one.arg, passing, None if index < required else UNTOLD)
        for index, (one, passing) in enumerate(leading)
    ]
    if is_method:
        del parameters[:1]
    parameters += [Parameter(given.vararg.arg, Passing.VAR_POSITIONAL)] if given.vararg else []
    for one, default in zip(given.kwonlyargs, given.kw_defaults, strict=True):
        parameters.append(Parameter(one.arg, Passing.KEYWORD_ONLY, UNTOLD if default else None))
    parameters += [Parameter(given.kwarg.arg, Passing.VAR_KEYWORD)] if given.kwarg else []
    return OwnCallee(node.name, Signature(tuple(parameters)))


class OwnClass:
    def __init__(self, node: ast.ClassDef, bases: list[OwnClass | Parts], *, elided: bool) -> None:
        """An `elided` class leaves some of its code to the imagination."""
        self.node, self.name, self._elided = node, node.name, elided
        self._bases = [base for base in bases if base != ("object",)]
        self.methods = {one.name: one for one in node.body if isinstance(one, Function)}

    def _ancestry(self) -> Iterator[OwnClass]:
        """Give it and its ancestors among the examples, as far as each has only one base."""
        cls: OwnClass | Parts = self
        while isinstance(cls, OwnClass):
            yield cls
            cls = cls._bases[0] if len(cls._bases) == 1 else ()

    def _is_torch_module(self) -> bool:
        *_, root = self._ancestry()
        return len(root._bases) == 1 and root._bases[0] in _TORCH_MODULES

    @cached_property
    def stores(self) -> Counter[str]:
        """Count how often it assigns each attribute."""
        attributes = (one for one in ast.walk(self.node) if isinstance(one, ast.Attribute))
        return Counter(one.attr for one in attributes if not isinstance(one.ctx, ast.Load))

    @cached_property
    def _is_plain(self) -> bool:
        names = {getattr(one, key, "") for one in ast.walk(self.node) for key in ("id", "attr")}
        is_altered = self.node.decorator_list or self.node.keywords
        return not is_altered and _MAKE_MEMBERS.isdisjoint(names | self.methods.keys())

    def method(self, name: str) -> OwnCallee | None:
        for cls in self._ancestry():
            if not cls._is_plain or name in cls.stores:
                return None
            if name in cls.methods:
                callee = callee_of(cls.methods[name], is_method=True)
                called = self.name if name == "__init__" else f"{self.name}.{name}"
                return callee._replace(name=called) if callee else None
            if cls._elided:
                return None
        return self.method("forward") if name == "__call__" and self._is_torch_module() else None

    def may_inherit(self, name: str) -> bool:
        is_of_torch = name in _OF_TORCH_MODULES or name.startswith(_TORCH_FAMILIES)
        is_plain = all(cls._is_plain for cls in self._ancestry())
        return name.startswith("_") or not is_plain or (is_of_torch and self._is_torch_module())

    @property
    def is_closed(self) -> bool:
        classes = list(self._ancestry())
        is_whole = all("__init__" in cls.methods and not cls._elided for cls in classes)
        root = classes[-1]
        # With no base of its own, it is a mixin if it hands over to one, or says so.
        calls_super = any(getattr(one, "id", "") == "super" for one in ast.walk(root.node))
        is_alone = not (root._bases or calls_super or "mixin" in root.name.lower())
        return is_whole and (is_alone or self._is_torch_module())
