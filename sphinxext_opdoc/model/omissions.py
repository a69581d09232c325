"""What was not checked, or not fully, and why."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


class Reason(Enum):
    """Each value is the wording for the user, with a gap for `Skip.detail` if there is one."""

    NO_DOCSTRING = "it has no docstring"
    COMPUTED_DOCSTRING = "its docstring is computed at import; use --import"
    UNKNOWN_ATTACHMENT = "what the code at {} attaches docstrings to is computed; use --import"
    INHERITED_DOCSTRING = "its docstring is a base class's"
    MOCKED = "it is mocked"
    UNBOUND_PROXY = "it is a proxy that raises when it is inspected"
    FOREIGN = "it belongs to {}"
    OTHER_DIALECT = "it is registered in another dialect of {}"
    UNDEFINED_MACRO = "its macro {} is defined in none of the files read"
    UNREAD_DOCSTRING = "it is {}, whose text was not found"
    UNREAD_SIGNATURE = "it is written by hand, and does not read as Python"
    UNREAD_NAME = "it is bound under a name that is computed, or is no Python name"
    EXCLUDED_NAME = "the settings leave it out"
    EXCLUDED_PATH = "its path is excluded"
    GENERATED_PAGE = "it is generated, or is in a build folder"
    LEGAL_PAGE = "it is a licence, or a list of authors"
    LINKED_FOLDER = "it is a link to a folder; name it to check it"
    PERHAPS_TRACKED = "it matches .gitignore, and git could not say whether it is tracked"
    UNREADABLE = "not checked: {}"
    TEMPLATE = "its docstring is a template"
    UNKNOWN_SIGNATURE = "its signature is unknown"
    UNKNOWN_DECORATOR = "one of its decorators could not be read"
    UNFOLLOWED_KEYWORDS = "its **kwargs could not be followed, to see whether it takes {}"
    UNREAD_LIST = "its parameters are listed under '{}', in a form that opdoc cannot read"
    LONG_EXAMPLES = "its examples are too long to parse"
    INDIRECT_CALL = "other code stands between it and its caller"
    UNREAD_REGISTRATION = "part of its registration could not be read"
    UNKNOWN_FORM = "it is registered with {}, which opdoc does not read"
    UNREAD_SCHEMA = "its schema rests on {}, which could not be followed"
    BARE_SCHEMA = "its schema is registered with none of ONNX's macros"
    MISSING_INCLUDE = "it includes {}, which was not found"
    SOURCE_TEMPLATE = "it is a template from which the build makes Cython"
    UNREAD_STATEMENT = "the statement at {} could not be read"
    UNPARSED_BLOCK = "its Python at {} does not parse"
    UNSEEN_DEFINITION = "autoapi shows it, but its definition was not found in the source"
    ABSENT = "there is no {} here"
    ELIDED_SIGNATURE = "its signature line trails off"


class Skip(NamedTuple):
    name: str
    reason: Reason
    detail: str = ""
    #: Its file, where a run reads more files than it reports on.
    path: str = ""

    @property
    def why(self) -> str:
        return self.reason.value.format(self.detail)
