"""Python loads this at start-up. It adds the gate's plugin to pytest, if pytest is ever imported.

PYTEST_PLUGINS would be simpler, but pytest fails if a script replaces PYTHONPATH and the plugin is no longer found.
"""

import os
import sys

FOLDER = os.path.dirname(__file__)


class PytestWatcher:
    """Is asked about every import, and finds only the plugin."""

    def find_spec(self, name, path=None, target=None):
        config = sys.modules.get("_pytest.config")
        plugins = getattr(config, "default_plugins", None)
        if plugins and "harness_gate_pytest" not in plugins:
            config.default_plugins = tuple(plugins) + ("harness_gate_pytest",)
        if name != "harness_gate_pytest":
            return None
        from importlib.machinery import PathFinder

        return PathFinder.find_spec(name, [FOLDER])


if sys.version_info[0] >= 3:
    sys.meta_path.insert(0, PytestWatcher())
sys.path[:] = [folder for folder in sys.path if folder != FOLDER]

# This file hides any other sitecustomize, which must still run.
this = sys.modules.pop("sitecustomize")
try:
    import sitecustomize  # noqa: F401
except ImportError as error:
    sys.modules["sitecustomize"] = this
    if getattr(error, "name", "sitecustomize") != "sitecustomize":
        raise
