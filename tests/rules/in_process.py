"""Run the real command without the cost of a new interpreter."""

import json

import pytest

from sphinxext_opdoc.command.main import main


def findings(work, capsys, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(work.root)
        status = main(["check", "--format=json", "--no-cache", "--jobs=1", *arguments])
    out, err = capsys.readouterr()
    assert status in (0, 1), err
    return json.loads(out)["findings"]
