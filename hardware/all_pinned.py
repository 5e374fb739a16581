"""For check-aarch64.sh: `FOLDER PYTHON_VERSION` checks that the folder's packages lack nothing."""

import sys
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

folder, python = sys.argv[1:]
on_a_pi = {"python_version": python, "python_full_version": f"{python}.0", "platform_machine": "aarch64"}
packages = {canonicalize_name(each.name): each for each in metadata.distributions(path=[folder])}
for name, package in packages.items():
    for need in map(Requirement, package.requires or ()):
        found = packages.get(canonicalize_name(need.name))
        applies = need.marker is None or need.marker.evaluate(on_a_pi | {"extra": ""})
        if applies and not (found and found.version in need.specifier):
            sys.exit(f"On Python {python}, {name} needs {need}: pin that in hardware/pi/wheels.txt")
