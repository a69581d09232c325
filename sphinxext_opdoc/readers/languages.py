"""The languages that opdoc reads. Their readers are imported only when a file needs one."""

from __future__ import annotations

import codecs
import io
import tokenize
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from importlib import import_module
from importlib.util import decode_source
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from sphinxext_opdoc.model.reading import Reading

#: What reading, decoding and summarising a file can raise.
READ_ERRORS = (OSError, SyntaxError, ValueError, LookupError, RecursionError, MemoryError)
_CPP_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl", ".cc", ".cpp", ".cxx", ".cu")


class Reach(Enum):
    """How many files are linked and judged in one piece."""

    #: What lies beyond the folder is found by its name.
    FOLDER = "folder"
    #: Anything may be defined anywhere, as macros are.
    TREE = "tree"


class Family(NamedTuple):
    """Languages whose files are linked with one another."""

    reach: Reach
    #: From the `Sources` and the paths of a unit to its operators.
    link: Callable[..., Reading]


class Language(NamedTuple):
    name: str
    family: Family
    suffixes: tuple[str, ...]
    #: Decodes as the compiler would, with every line ending in a plain newline.
    decode: Callable[[bytes], str]
    encoding_of: Callable[[bytes], str]
    #: The pattern of what ends a line.
    line_end: str
    #: From a path and its text to plain data, which rests on nothing else.
    summarise: Callable[[str, str], Any]
    #: Gives a text's code less its comments and strings, which no fix may change.
    code_of: Callable[[str], object]

    def encode(self, text: str) -> bytes:
        """Give the bytes that saving an editor's text would write."""
        encoding = self.encoding_of(text.encode(errors="replace"))
        return text.removeprefix("\ufeff").encode(encoding, "surrogateescape")


@dataclass(frozen=True)
class _Later:
    """A function of a module below `readers`."""

    module: str
    function: str

    def __call__(self, *arguments: Any) -> Any:
        return getattr(import_module(f"{__package__}.{self.module}"), self.function)(*arguments)


def _python_encoding(content: bytes) -> str:
    return tokenize.detect_encoding(io.BytesIO(content).readline)[0]


def _decode_cpp(content: bytes) -> str:
    if b"\0" in content:
        raise ValueError("it holds null bytes, as UTF-16 does; save it as UTF-8")
    if b"\r" in content and b"\n" not in content:
        raise ValueError("its lines end in a lone carriage return; save it with LF or CRLF")
    return content.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")


def _decode_page(content: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()


def _utf8(content: bytes) -> str:
    return "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"


MODULES = Family(Reach.FOLDER, _Later("pages.example_files", "read_modules_and_scripts"))
REGISTRIES = Family(Reach.TREE, _Later("cpp.tree", "read_registries"))
PAGES = Family(Reach.FOLDER, _Later("pages.reader", "read_pages"))

PYTHON = Language(
    "Python",
    MODULES,
    (".py",),
    decode_source,
    _python_encoding,
    r"\r\n?|\n",
    _Later("python.syntax.summarise", "summarise"),
    _Later("python.syntax.code", "code_of"),
)
STUB = PYTHON._replace(suffixes=(".pyi",))
CYTHON = PYTHON._replace(
    name="Cython",
    suffixes=(".pyx", ".pxi", ".pxd"),
    summarise=_Later("cython.summary", "summarise"),
    code_of=_Later("cython.tokens", "code_of"),
)
CPP = Language(
    "C++",
    REGISTRIES,
    _CPP_SUFFIXES,
    _decode_cpp,
    _utf8,
    r"\r?\n",
    _Later("cpp.summary", "summarise"),
    _Later("cpp.tokens", "code_of"),
)
REST = Language(
    "reST",
    PAGES,
    (".rst",),
    _decode_page,
    _utf8,
    PYTHON.line_end,
    _Later("pages.reader", "summarise_rest"),
    _Later("pages.code", "code_of_rest"),
)
MARKDOWN = REST._replace(
    name="Markdown",
    suffixes=(".md", ".markdown"),
    summarise=_Later("pages.reader", "summarise_markdown"),
    code_of=_Later("pages.code", "code_of_markdown"),
)
NOTEBOOK = REST._replace(
    name="notebook",
    suffixes=(".ipynb",),
    summarise=_Later("pages.notebooks", "summarise"),
    code_of=_Later("pages.notebooks", "code_of"),
)
LANGUAGES = (PYTHON, STUB, CYTHON, CPP, REST, MARKDOWN, NOTEBOOK)

_BY_SUFFIX = {suffix: one for one in LANGUAGES for suffix in one.suffixes}


def language_of(path: str | Path) -> Language | None:
    return _BY_SUFFIX.get("." + str(path).rpartition(".")[2].lower())


def family_of(path: str | Path) -> Family | None:
    language = language_of(path)
    return language.family if language else None
