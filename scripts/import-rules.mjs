// Turns the order of the source folders into the linter's import rules, which biome.json extends.

/** A folder may import only from the folders before it. */
const FOLDERS = [
  'support',
  'features',
  'handoff',
  'rules',
  'git',
  'runner',
  'gate/policy',
  'gate/history',
  'gate/intact',
  'gate/judge',
  'proof',
  'gate/checks',
  'shift',
  'report',
  'agents',
  'install',
  'action',
  'cli',
];

/** These touch no file and start no process. */
const PURE = ['features', 'handoff', 'rules', 'report'];
const OUTSIDE_WORLD = ['node:fs', 'node:fs/*', 'node:child_process', '**/git/**', '**/runner/**'];

/** Libraries that only one folder may use. */
const HOMES = { 'simple-git': 'git', '@actions/*': 'action' };

function forbiddenIn(folder, position) {
  return [
    // Inside gate/ a neighbour is imported as ../judge/, so only the last name of a folder is matched.
    ...FOLDERS.slice(position + 1).map((later) => `**/${later.split('/').at(-1)}/**`),
    ...(PURE.includes(folder) ? OUTSIDE_WORLD : []),
    ...Object.keys(HOMES).filter((library) => HOMES[library] !== folder),
  ];
}

export function importRules() {
  const message = 'Imports flow one way: see docs/architecture.md.';
  const overrides = FOLDERS.map((folder, position) => {
    const options = { patterns: [{ group: forbiddenIn(folder, position), message }] };
    return {
      includes: [`src/${folder}/**`],
      linter: { rules: { style: { noRestrictedImports: { level: 'error', options } } } },
    };
  });
  return { overrides };
}
