// Reaches a Python that a command starts by its path, after it has replaced PYTHONPATH. Outside a virtual environment,
// Python runs the .pth files of the user's site folder, and another variable says where that is.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const VERSIONS = Array.from({ length: 20 }, (_, index) => `3.${index + 6}`);

/** Where Python's `site` module looks below PYTHONUSERBASE. The first is for a framework build on macOS. */
const SITE_FOLDERS =
  process.platform === 'win32'
    ? VERSIONS.map((version) => `Python${version.replace('.', '')}`)
    : ['lib/python', ...VERSIONS.map((version) => `lib/python${version}`)];

/** It holds no path, as older Pythons read such a file in the locale's encoding. */
const POINTER = `import os; start = open(os.environ["PYTHONUSERBASE"] + "/start.py", "rb"); code = start.read(); start.close(); exec(code, {})\n`;

/** FOLDER and OWN_BASE are written in front of this. */
const START = `
import os, site, sys

if FOLDER not in sys.path:
    sys.path.insert(0, FOLDER)

# The user's own site folder must still count. A Python that this one starts has to come here again.
ours = os.environ["PYTHONUSERBASE"]
os.environ["PYTHONUSERBASE"] = OWN_BASE
site.USER_BASE = site.USER_SITE = None
site.addusersitepackages(None)
os.environ["PYTHONUSERBASE"] = ours
`;

/** Puts `folder` on the import path of such a Python, and writes what that takes into it. */
export function withUserSite(env: NodeJS.ProcessEnv, folder: string): NodeJS.ProcessEnv {
  const base = join(folder, 'user');
  for (const site of SITE_FOLDERS.map((name) => join(base, name, 'site-packages'))) {
    mkdirSync(site, { recursive: true });
    writeFileSync(join(site, 'harness-gate.pth'), POINTER);
  }
  // Where the user has turned their own site folder off, an empty one takes its place.
  const { PYTHONNOUSERSITE: isOff, ...rest } = env;
  const ownBase = isOff && isOff !== '0' ? join(base, 'none') : (env.PYTHONUSERBASE ?? '');
  const settings = `FOLDER, OWN_BASE = ${JSON.stringify([folder, ownBase])}`;
  writeFileSync(join(base, 'start.py'), settings + START);
  return { ...rest, PYTHONUSERBASE: base };
}
