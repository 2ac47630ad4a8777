import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def pins_in(name):
    lines = (line.strip() for line in (ROOT / name).read_text("utf-8").splitlines())
    return [Requirement(line) for line in lines if line and not line.startswith("#")]


@pytest.mark.parametrize(
    ("name", "declared"),
    [("requirements.txt", PROJECT["dependencies"]), ("requirements-dev.txt", PROJECT["optional-dependencies"]["dev"])],
    ids=["run", "dev"],
)
def test_every_dependency_is_pinned_within_its_range(name, declared):
    for wanted in map(Requirement, declared):
        versions = [
            exact.version
            for pin in pins_in(name)
            if pin.name == canonicalize_name(wanted.name)
            for exact in pin.specifier
        ]
        assert versions, f"{wanted.name} is not pinned: run the command at the top of {name}"
        assert all(version in wanted.specifier for version in versions), wanted


def test_the_tests_run_on_the_versions_that_users_get():
    assert set(pins_in("requirements.txt")) <= set(pins_in("requirements-dev.txt"))
