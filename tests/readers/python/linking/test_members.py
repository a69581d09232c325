"""Keywords, fields and attributes, which source and live objects must tell alike."""

import re

import pytest
from conftest import ROOT

RULES = {"stale": "unknown-param", "omitted": "undocumented-param", "lost": "unknown-attribute"}
SELECT = "--select=" + ",".join(RULES.values())


def found(work, *arguments):
    return sorted((one["rule"], one["subject"]) for one in work.findings(SELECT, *arguments))


@pytest.mark.parametrize("how", [("gathering.py",), ("--import", "gathering")])
def test_both_readers_find_the_same(work, how):
    text = (ROOT / "tests/fixtures/members/gathering.py").read_text(encoding="utf-8")
    work.write("gathering.py", text)
    planted = {(RULES[m[1]], m[0]) for m in re.finditer(r"(stale|omitted|lost)_\w+", text)}
    assert found(work, *how) == sorted(planted)


def test_fields_of_other_libraries_are_parameters(work):
    heads = {
        "attrs": "import attrs\n@attrs.define\nclass Box:",
        "attr": "import attr\n@attr.s(auto_attribs=True)\nclass Box:",
        "pydantic": "from pydantic import BaseModel\nclass Box(BaseModel):",
        "flax": "from flax import linen as nn\nclass Box(nn.Module):",
        "own": "import typing\n@typing.dataclass_transform()\nclass Base: ...\nclass Box(Base):",
    }
    for name, head in heads.items():
        entries = f"        width: How wide.\n        old_{name}: How heavy.\n"
        doc = f'    """Hold things.\n\n    Attributes:\n{entries}    """\n'
        work.write(f"models/with_{name}.py", f"{head}\n{doc}    width: int\n")
    assert found(work, "models") == sorted(("unknown-param", f"old_{name}") for name in heads)


def test_a_helper_in_another_folder_may_set_an_attribute(work):
    work.write("kit/__init__.py", "")
    work.write("kit/tools/__init__.py", "def measure(model):\n    model.width = 1\n")
    doc = '"""Learn.\n\n    :ivar width: How wide.\n    :ivar depth: How deep.\n    """'
    fit = "def fit(self):\n        measure(self)"
    work.write("kit/model.py", f"from .tools import measure\nclass Model:\n    {doc}\n    {fit}\n")
    assert found(work, "kit") == [("unknown-attribute", "depth")]
