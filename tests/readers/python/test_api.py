"""The resolver, asked with a scope that rests on no Python file."""

import json

import pytest

from sphinxext_opdoc.files.store import Store
from sphinxext_opdoc.model.api import Absent, Found, Unknown
from sphinxext_opdoc.model.document import Kind
from sphinxext_opdoc.model.scope import Module, Scope
from sphinxext_opdoc.readers.python.linking.api import SourceApi
from sphinxext_opdoc.readers.python.linking.files import SourceFiles
from sphinxext_opdoc.readers.python.linking.namespaces import Resolver
from sphinxext_opdoc.readers.python.packages import Packages
from sphinxext_opdoc.readers.python.runtime.api import ImportingApi, LiveApi
from sphinxext_opdoc.readers.sources import Sources


class Tree:
    def __init__(self, root, texts, live=None):
        for name, text in texts.items():
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_bytes(text.encode())
        self.store = Store()
        self.parsed = []
        sources = Sources(self.store, self)
        files = SourceFiles(sources)
        self.api = SourceApi(files, Resolver(files), live)
        self.scope = Scope(tuple({Module(str(root), name.split("/")[0]) for name in texts}))

    def get(self, name, question):
        return None

    def put(self, name, question, answer):
        self.parsed.append(name)

    def __call__(self, name):
        return self.api.resolve(self.scope, tuple(name.split(".")))


def test_a_scope_of_several_packages_gives_the_three_answers(tmp_path):
    resolve = Tree(
        tmp_path,
        {
            "paper/__init__.py": "from .core import fold\n",
            "paper/core.py": "\ndef fold(sheet, creases=1): ...\n",
            "ink/__init__.py": "def __getattr__(name): ...\nclass Pen:\n    def draw(self): ...\n",
        },
    )
    fold = resolve("paper.fold")
    assert (fold.identity, fold.kind) == ("paper.core.fold", Kind.FUNCTION)
    assert fold.signature.names == {"sheet", "creases"}
    assert fold.place[:2] == (str(tmp_path / "paper/core.py"), 2)
    gone = resolve("paper.core.unfold.twice")
    assert (gone.holder.identity, gone.name) == ("paper.core", "unfold")
    assert resolve.api.members(gone.holder) == {"fold"}
    assert resolve.api.members(resolve("ink.Pen")) == {"draw"}
    assert isinstance(resolve("ink.anything"), Unknown)
    assert isinstance(resolve("numpy.gone"), Unknown)


def test_a_module_name_rests_on_the_files_that_decide_it(tmp_path):
    Tree(tmp_path, {"mill/__init__.py": "", "mill/setup.py": "", "mill/paper/__init__.py": ""})
    store = Store()
    assert Packages(store).module_name(tmp_path / "mill/paper/core.py") == "paper.core"
    (tmp_path / "mill/__init__.py").write_text("from . import paper\n")
    assert not Store().unchanged(store.consulted)


@pytest.mark.parametrize(("names", "answer"), [("dir(native)", Unknown), ("['fold']", Absent)])
def test_a_stub_is_not_all_of_a_module_that_fills_itself(tmp_path, names, answer):
    code = f"import native\nfor name in {names}:\n    globals()[name] = getattr(native, name)\n"
    texts = {"paper/__init__.py": "", "paper/ops.py": code, "paper/ops.pyi": "def fold(): ..."}
    assert isinstance(Tree(tmp_path, texts)("paper.ops.bend"), answer)


def test_imported_modules_vouch_for_what_the_source_lacks(tmp_path):
    resolve = Tree(tmp_path, {"json/__init__.py": ""}, LiveApi())
    assert isinstance(resolve("json.dumps"), Unknown)
    assert isinstance(resolve("json.gone"), Absent)


@pytest.mark.parametrize("api", [LiveApi(), ImportingApi()])
def test_live_objects_give_the_same_answers(api):
    scope = Scope((Module("", "json"),))
    found = api.resolve(scope, ("json", "JSONDecoder", "decode"))
    assert (found.identity, found.kind) == ("json.decoder.JSONDecoder.decode", Kind.METHOD)
    assert "s" in found.signature.names
    assert found.place.path == json.decoder.__file__
    gone = api.resolve(scope, ("json", "gone", "too"))
    assert (gone.holder.kind, gone.name) == (Kind.MODULE, "gone")
    assert "dumps" in api.members(gone.holder)
    assert isinstance(api.resolve(scope, ("os", "path")), Unknown)


@pytest.mark.parametrize("closing", ["", "from .m1999 import *\n"], ids=["chain", "ring"])
def test_two_thousand_star_imports_are_followed(tmp_path, closing):
    texts = {f"chain/m{n}.py": f"from .m{n - 1} import *\n" for n in range(1, 2000)}
    texts |= {"chain/__init__.py": "", "chain/m0.py": f"{closing}def start(): ...\n"}
    resolve = Tree(tmp_path, texts)
    assert resolve("chain.m1999.start").identity == "chain.m0.start"
    assert resolve.api.members(resolve("chain.m1999.gone").holder) == {"start"}
    assert resolve("chain.m5.start").identity == "chain.m0.start"


@pytest.mark.parametrize(
    "binding",
    [
        "def fold(): ...",
        "class \\\n  fold: ...",
        "from .deep import other as fold",
        "from .deep import (  # (all)\n    other,\n    fold,\n)",
        "from .deep import other, \\\r\n    fold",
        "from .deep import other\nfold: object = other",
        "from .deep import\\\n*",
    ],
)
def test_a_star_import_parses_only_what_may_bind_the_name(tmp_path, binding):
    texts = {
        "paper/__init__.py": "from .core import *\nfrom .talk import *\nfrom .rest import *\n",
        "paper/core.py": f"{binding}\n",
        "paper/deep.py": "def other(): ...\ndef fold(): ...\n",
        "paper/talk.py": '"""See fold."""\n',
        "paper/rest.py": "def cut(): ...\n",
    }
    resolve = Tree(tmp_path, texts)
    assert isinstance(resolve("paper.fold"), Found)
    assert not [path for path in resolve.parsed if path.endswith(("talk.py", "rest.py"))]

    def still_holds(text):
        (tmp_path / "paper/rest.py").write_text(text)
        return Store().unchanged(resolve.store.consulted)

    assert still_holds("def tear(): ...\n")
    assert not still_holds("def fold(): ...\n")
    assert not still_holds("from .deep import *\n")
