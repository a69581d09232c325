"""Tell the classes whose annotated fields become their constructor, and what that takes."""

from __future__ import annotations

import re

from sphinxext_opdoc.model.omissions import Reason
from sphinxext_opdoc.model.signature import Parameter, Passing, Signature
from sphinxext_opdoc.readers.python.linking.ancestry import Ancestry, is_inert, shape_of
from sphinxext_opdoc.readers.python.linking.decorators import origin_of
from sphinxext_opdoc.readers.python.linking.files import Definition
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver

# These are matched on the name that a decorator or a base was imported by.
_ATTRS = re.compile(r"attrs?\.(?:define|frozen|mutable)")
_BY_KEYWORD = re.compile(
    r"pydantic\w*\.(?:\w+\.)*Base(?:Model|Settings)|typing(?:_extensions)?\.TypedDict"
)
_BY_POSITION = re.compile(
    r"msgspec\.Struct|equinox\.Module|flax\.(?:linen\.(?:module\.)?Module|struct\.PyTreeNode)"
)


class Records:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver

    def is_record(self, ancestry: Ancestry) -> bool:
        """Whether the first class's own annotations are fields."""
        cls = ancestry[0]
        if isinstance(cls, str):
            return False
        if shape_of(cls).is_record:
            return True
        return self._is_decorated(cls) or any(map(self._makes_heirs_records, ancestry))

    def signature(self, ancestry: Ancestry) -> Signature | None:
        """Give the fields as parameters, or None if some of them are out of sight."""
        classes = [cls for cls in ancestry if isinstance(cls, Definition)]
        makers = {name: origin for cls in classes for name, origin in _making_bases(cls).items()}
        for base in ancestry:
            if isinstance(base, str) and not (is_inert(base) or base in makers):
                is_tuple = base.lower().endswith("namedtuple")
                if not (is_tuple and any(shape_of(cls).is_record for cls in classes)):
                    return None
        fields: dict[str, Parameter | None] = {}
        further: set[str] = set()
        for cls in reversed(classes):
            if shape_of(cls).is_record:
                fields.update(shape_of(cls).fields)
            elif self.is_record(self._resolver.ancestry(cls)):
                fields.update((name, _loosely(field)) for name, field in shape_of(cls).fields)
                # Aliases, fields without an annotation, and attrs' names for private ones.
                further |= cls.written.behaviour.strings | shape_of(cls).members
                further |= {name.lstrip("_") for name in fields}
        parameters = [field for field in fields.values() if field and field.name != "model_config"]
        if any(map(_BY_KEYWORD.fullmatch, makers.values())):
            parameters = [field._replace(passing=Passing.KEYWORD_ONLY) for field in parameters]
        parameters.sort(key=lambda parameter: not parameter.positional)
        if any(origin.startswith("flax.linen") for origin in makers.values()):
            further |= {"name", "parent"}
        unread = Reason.INDIRECT_CALL if "allow" in further else None  # pydantic's extra="allow"
        return Signature(tuple(parameters), unread=unread).also_taking(further.difference(fields))

    def _is_decorated(self, cls: Definition) -> bool:
        return any(
            "auto_attribs" in one.keywords
            or _ATTRS.fullmatch(origin_of(cls.file, one.name))
            or self._is_transform(cls, one.name)
            for one in cls.written.decorators
            if "init" not in one.keywords
        )

    def _makes_heirs_records(self, cls: Definition | str) -> bool:
        if isinstance(cls, str):
            return False
        if _making_bases(cls) or "dataclass_transform" in cls.written.decorator_names:
            return True
        return any(self._is_transform(cls, name) for name in shape_of(cls).metaclasses)

    def _is_transform(self, user: Definition, name: str) -> bool:
        found = self._resolver.in_file(user.file, name) if name else None
        if not isinstance(found, Definition):
            return False
        forms = found.file.named(found.written.qualname)
        return any("dataclass_transform" in form.written.decorator_names for form in forms)


def _making_bases(cls: Definition) -> dict[str, str]:
    origins = {name: origin_of(cls.file, name) for name in shape_of(cls).bases}
    return {
        name: origin
        for name, origin in origins.items()
        if _BY_KEYWORD.fullmatch(origin) or _BY_POSITION.fullmatch(origin)
    }


def _loosely(field: Parameter | None) -> Parameter | None:
    """Outside dataclasses, a validator, a decorated method or the class may make it optional."""
    is_plain = field is None or (field.default and field.default.literal)
    return field if is_plain or field is None else field._replace(default_known=False)
