// The folder from which the probes are loaded, and in which they leave their journals.

import { chmodSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { probes } from '../../../build/probes.js';
import { PYTHON_STARTERS, writeShims } from '../../support/shims.ts';
import { layoutOf, type ProbeFolders } from './probes/layout.ts';
import type { TestResult } from './report.ts';

export interface Scratch extends ProbeFolders {
  /** Holds everything else. */
  top: string;
}

/** The programs that shim.sh stands in front of. It says what it does for each. */
const SHIMMED = [
  ['go', 'cargo'],
  ['node'],
  PYTHON_STARTERS,
  ['docker', 'docker-compose', 'podman', 'podman-compose'],
].flat();

export function createScratch(root: string, env: NodeJS.ProcessEnv, only: readonly TestResult[] | undefined): Scratch {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'harness-gate-reports-')));
  // A command may change user, and Node does not start if it cannot read its preload.
  chmodSync(top, 0o755);
  // Coverage tools and compilers leave alone what lies in node_modules.
  const layout = layoutOf(join(top, 'node_modules', 'harness-gate'));
  mkdirSync(layout.python, { recursive: true });
  // A journal holds its runner's environment.
  mkdirSync(layout.journals, { mode: 0o700 });
  for (const [name, text] of Object.entries(probes)) {
    writeFileSync(join(name.endsWith('.py') ? layout.python : layout.folder, name), text);
  }
  if (only) {
    const absolute = (path: string | undefined): string | undefined => path && join(root, path);
    const wanted = only.map((test) => ({ ...test, file: absolute(test.file), entry: absolute(test.entry) }));
    writeFileSync(layout.only, JSON.stringify(wanted));
  }
  const settings = { node: process.execPath, ...layout };
  writeShims({ folder: layout.shims, programs: SHIMMED, settings, script: probes['shim.sh'] ?? '' }, root, env);
  return { ...layout, top };
}
