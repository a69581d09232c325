"""Each setting takes the forms in which TOML, ``conf.py`` and ``-D`` give it."""

from pathlib import Path

import pytest

from sphinxext_opdoc.settings.schema import Settings


@pytest.mark.parametrize("rules", ["*", ["*"], ("*",), {"*"}])
def test_a_star_switches_off_every_rule_in_any_container(rules):
    settings = Settings().updated({"per_operator_ignores": {"ops.old": rules}}, "conf.py", Path())
    assert settings.per_operator_ignores == (("ops.old", ("*",)),)
