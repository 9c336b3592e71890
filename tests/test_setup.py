"""setup.py requires pygraphviz exactly where it has a wheel."""

import runpy
from pathlib import Path
from unittest.mock import Mock

import pytest
from packaging.tags import cpython_tags


@pytest.mark.parametrize(
    ("platform", "abi", "has_wheel"),
    [
        ("manylinux_2_28_x86_64", "cp315", True),
        ("macosx_11_0_arm64", "cp315", True),
        ("win_amd64", "cp315", True),
        ("musllinux_1_2_x86_64", "cp315", False),
        ("win_arm64", "cp315", False),
        ("manylinux_2_28_x86_64", "cp315t", False),
    ],
)
def test_setup_requires_pygraphviz_only_where_it_has_a_wheel(
    monkeypatch, platform, abi, has_wheel
):
    setup = Mock()
    monkeypatch.setattr("setuptools.setup", setup)
    monkeypatch.setattr(
        "packaging.tags.sys_tags", lambda: cpython_tags((3, 15), [abi], [platform])
    )
    monkeypatch.chdir(Path(__file__).parents[1])
    runpy.run_path("setup.py")
    requirements = " ".join(setup.call_args.kwargs["install_requires"])
    assert "numpy" in requirements
    assert ("pygraphviz" in requirements) == has_wheel
