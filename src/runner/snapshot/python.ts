// Makes Python import the project from the snapshot. An editable install names the work tree by its absolute path.
// In an environment that the snapshot has copied, that path has been rewritten. This file sees to the others.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { PYTHON_STARTERS, writeShims } from '../../support/shims.ts';
import { withPathFirst } from '../environment.ts';
import { isVirtualEnv } from '../installs.ts';
import type { Layout } from './layout.ts';
import { withUserSite } from './python-user-site.ts';

const PROJECT_FILE = /^(?:pyproject\.toml|setup\.py|setup\.cfg|Pipfile|requirements.*\.txt)$/;

/** These find their environment by the project's path, so in a snapshot they would start an empty one. */
const MANAGERS = [
  { lockfile: 'poetry.lock', program: 'poetry', args: ['env', 'info', '--path'] },
  { lockfile: 'Pipfile', program: 'pipenv', args: ['--venv'] },
];

/** Python runs a `sitecustomize` module after it has read the editable installs. MOVES is written in front of this. */
const SITE_CUSTOMIZE = `
import os, sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec, spec_from_file_location


def _within(folder, path):
    return (path + os.sep).startswith(folder + os.sep)


def _moved(path):
    real = os.path.realpath(path)
    for work_tree, snapshot in MOVES:
        # Python itself, or the snapshot, may lie inside the work tree.
        stays = any(_within(work_tree, own) and _within(own, real) for own in _own)
        if _within(work_tree, real) and not stays:
            return snapshot + real[len(work_tree):]
    return path


def _redirected(find_spec):
    def find(name, path=None, target=None):
        spec = find_spec(name, path, target)
        if spec is None or not spec.has_location or _moved(spec.origin) == spec.origin:
            return spec
        origin = _moved(spec.origin)
        return spec_from_file_location(name, origin) if os.path.exists(origin) else None

    return find


_here = os.path.dirname(__file__)
_own = [os.path.realpath(folder) for folder in (sys.prefix, sys.base_prefix, MOVES[0][1])]
sys.path[:] = [_moved(entry) if os.path.isabs(entry) else entry for entry in sys.path if entry != _here]
for _finder in sys.meta_path:
    if "editable" in getattr(_finder, "__module__", ""):
        _finder.find_spec = _redirected(_finder.find_spec)

# This module hides the environment's own of the same name, which must still run.
_hidden = PathFinder.find_spec("sitecustomize")
if _hidden is not None:
    _hidden.loader.exec_module(module_from_spec(_hidden))
`;

/** Puts that module back on a PYTHONPATH that a script has replaced. It leaves PATH, so as not to find itself. */
const SHIM = `
case :$PYTHONPATH: in
*:"$gate_module":*) ;;
*) export PYTHONPATH="$gate_module\${PYTHONPATH:+:$PYTHONPATH}" ;;
esac
while :; do
  case $PATH in
  *"$gate_shims":*) PATH=\${PATH%%"$gate_shims":*}\${PATH#*"$gate_shims":} ;;
  *) exec "$gate_program" "$@" ;;
  esac
done
`;

export function isPythonProjectFile(name: string): boolean {
  return PROJECT_FILE.test(name);
}

/** The virtual environment that the project's commands use, if it may lie outside the work tree. */
export function activeEnvironment(root: string): string | undefined {
  const manager = existsSync(join(root, '.venv'))
    ? undefined
    : MANAGERS.find(({ lockfile }) => existsSync(join(root, lockfile)));
  const folder =
    process.env.VIRTUAL_ENV ||
    (manager &&
      spawnSync(manager.program, manager.args, { cwd: root, encoding: 'utf8', timeout: 30_000 }).stdout?.trim());
  return folder && isVirtualEnv(folder) ? resolve(folder) : undefined;
}

/** For environments that are not copied, such as conda's. `folder` is where the module that does it may be written. */
export function withImportsRedirected(env: NodeJS.ProcessEnv, layout: Layout, folder: string): NodeJS.ProcessEnv {
  mkdirSync(folder, { recursive: true });
  const moves = layout.workTrees.map(({ from, to }) => [from, to]);
  writeFileSync(join(folder, 'sitecustomize.py'), `MOVES = ${JSON.stringify(moves)}\n${SITE_CUSTOMIZE}`);
  const shims = join(folder, 'shims');
  rmSync(shims, { recursive: true, force: true });
  writeShims(
    { folder: shims, programs: PYTHON_STARTERS, settings: { shims, module: folder }, script: SHIM },
    layout.project.to,
    env,
  );
  return withPathFirst(withPathFirst(withUserSite(env, folder), 'PYTHONPATH', [folder]), 'PATH', [shims]);
}
