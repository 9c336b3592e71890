"""Adds pygraphviz to setup.cfg's dependencies where it has a wheel.

Building it needs a compiler and Graphviz, so elsewhere the install would fail. A marker in
setup.cfg cannot say where: none tells glibc from musl, which has no wheel.
"""

from fnmatch import fnmatch

from packaging.tags import sys_tags
from setuptools import setup
from setuptools.config.setupcfg import read_configuration

PYGRAPHVIZ_WHEEL_TAGS = (
    "cp310-abi3-macosx_11_0_*",
    "cp310-abi3-manylinux_2_28_aarch64",
    "cp310-abi3-manylinux_2_28_x86_64",
    "cp310-abi3-win_amd64",
)

requirements = list(read_configuration("setup.cfg")["options"]["install_requires"])
if any(
    fnmatch(str(tag), pattern) for tag in sys_tags() for pattern in PYGRAPHVIZ_WHEEL_TAGS
):
    requirements.append("pygraphviz>=2.0.4")
setup(install_requires=requirements)
