"""The probe for pytest. It writes the same journal as journal.ts."""

import json
import os
import sys
import time

import pytest

PYTHON_FOLDER = os.path.dirname(__file__)
FOLDER = os.path.dirname(PYTHON_FOLDER)
PRELOAD = os.path.join(FOLDER, "preload.cjs")
# Each variable, what the gate added to it, and what separates that from the rest. See layout.ts.
ADDITIONS = [
    ("NODE_OPTIONS", "--require " + PRELOAD, " "),
    ("NODE_OPTIONS", "--require " + json.dumps(PRELOAD, ensure_ascii=False), " "),
    ("PYTHONPATH", PYTHON_FOLDER, os.pathsep),
    ("PATH", os.path.join(FOLDER, "bin"), os.pathsep),
]
RUNS_NO_TESTS = ["collectonly", "showfixtures", "show_fixtures_per_test", "setuponly", "setupplan", "cacheshow"]

# A test may start pytest in this same process. Only the outermost run is watched.
watched = []


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config):
    if watched:
        yield
        return
    probe = Probe(early_config)
    watched.append(probe)
    early_config.add_cleanup(watched.clear)
    early_config.pluginmanager.register(probe)
    outcome = yield
    if outcome.excinfo and not probe.is_worker:
        probe.report_broken_conftest(outcome.excinfo[1])


def hide_probes():
    """From here on, a runner that the tests start themselves knows nothing of the gate."""
    for name, ours, separator in ADDITIONS:
        value = os.environ.get(name)
        if value == ours:
            del os.environ[name]
        elif value:
            os.environ[name] = value.replace(ours + separator, "").replace(separator + ours, "")


def wanted_files():
    """The files that a before-run is for. None in any other run."""
    path = os.path.join(FOLDER, "only.json")
    if not os.path.exists(path):
        return None
    with open(path, encoding="utf-8") as file:
        return {test.get("file") for test in json.load(file) if test["runner"] == "pytest"}


def file_of(node):
    return os.path.realpath(str(getattr(node, "path", None) or node.fspath))


class Probe:
    def __init__(self, config):
        self.python_path = os.environ.get("PYTHONPATH", "")
        hide_probes()
        # The workers of pytest-xdist collect and run tests, and its main process receives their reports.
        self.is_worker = "PYTEST_XDIST_WORKER" in os.environ
        self.is_nested = os.environ.pop("HARNESS_GATE_JOURNAL", None) is not None
        # The options of the interpreter count too, where it tells them.
        arguments = getattr(sys, "orig_argv", [None] + sys.argv)[1:]
        self.launch = {"cwd": os.getcwd(), "words": [sys.executable] + arguments, "env": dict(os.environ)}
        self.wanted = None if self.is_nested else wanted_files()
        self.journal = None
        self.tests = {}
        self.unloaded = []
        self.shared_fixture_errors = []
        if self.wanted is not None:
            config.known_args_namespace.cov_fail_under = 0

    def open(self):
        if not self.is_worker and not self.is_nested:
            self.journal = os.path.join(FOLDER, "journals", "%d_%d_pytest" % (time.time() * 1000, os.getpid()))
            self.write(self.launch)

    def close(self):
        self.write({"tests": list(self.tests.values()), "unloaded": self.unloaded})

    def write(self, line):
        try:
            if self.journal:
                with open(self.journal, "a", encoding="utf-8") as file:
                    file.write(json.dumps(line) + "\n")
        except OSError:
            pass  # A full disk or a sandbox costs the report, and must not fail the tests.

    def report_broken_conftest(self, error):
        self.open()
        self.unloaded.append(os.path.realpath(str(error.path)) if hasattr(error, "path") else None)
        self.close()

    def is_wanted(self, path):
        return self.wanted is None or None in self.wanted or path in self.wanted

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config):
        self.root = str(getattr(config, "rootpath", None) or config.rootdir)
        if self.wanted is not None:
            config.option.maxfail = 0
            config.option.continue_on_collection_errors = True
            config.option.cov_fail_under = 0

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session):
        if not any(getattr(session.config.option, flag, None) for flag in RUNS_NO_TESTS):
            self.open()

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self):
        os.environ["PYTHONPATH"] = self.python_path

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        if isinstance(collector, pytest.File) and not isinstance(collector, pytest.Package):
            if not self.is_wanted(file_of(collector)):
                collector.collect = list
        yield

    def pytest_collectreport(self, report):
        if report.failed:
            self.unloaded.append(os.path.realpath(os.path.join(self.root, report.nodeid.split("::")[0])))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef):
        outcome = yield
        if outcome.excinfo and fixturedef.scope != "function":
            self.shared_fixture_errors.append(outcome.excinfo[1])

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item, call):
        report = (yield).get_result()
        nodes = item.listchain()
        # pytest-xdist carries a report's plain attributes to its main process.
        report.harness_gate = {
            "file": file_of(item),
            "titles": [node.name for node in nodes if isinstance(node, (pytest.Class, pytest.Item))],
            "unloaded": bool(call.excinfo) and any(call.excinfo.value is one for one in self.shared_fixture_errors),
            "inert": report.failed and not call.excinfo and item.get_closest_marker("xfail") is not None,
        }

    def pytest_runtest_logreport(self, report):
        facts = getattr(report, "harness_gate", None)
        if not facts or report.outcome == "rerun":
            return
        if facts["unloaded"] and report.failed:
            self.unloaded.append(facts["file"])
            return
        if report.when == "setup":
            self.tests.pop(report.nodeid, None)
        if facts["inert"] or report.skipped or hasattr(report, "wasxfail"):
            outcome = "skipped"
        elif report.failed:
            outcome = "failed"
        elif report.when == "call":
            outcome = "passed"
        else:
            return
        # Subtests report under their test's name. One that failed outweighs the rest.
        if self.tests.get(report.nodeid, {}).get("outcome") != "failed":
            self.tests[report.nodeid] = {"outcome": outcome, **{key: facts[key] for key in ("file", "titles")}}

    def pytest_keyboard_interrupt(self, excinfo):
        # pytest also interrupts itself, after errors in collection or too many failures.
        if excinfo.type is KeyboardInterrupt or excinfo.type is pytest.exit.Exception:
            self.journal = None

    def pytest_sessionfinish(self, session, exitstatus):
        if exitstatus != pytest.ExitCode.INTERNAL_ERROR:
            self.close()
        if self.wanted is not None and exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK
