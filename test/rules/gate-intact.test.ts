import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withAgentHooks } from '../../src/agents/settings.ts';
import { feature, ROOT } from '../support/repo.ts';
import { CONFIG, json, LIST, ruleTable, verdictOn, WAIVER, waiver } from '../support/tables.ts';

const template = (name) => readFileSync(join(ROOT, 'hooks', name), 'utf8');
/** One file, from `earlier` to what `later` is or makes of it. */
const editing = (path, earlier) => (later, says) => ({
  base: { [path]: earlier },
  files: { [path]: typeof later === 'function' ? later(earlier) : later },
  says,
});
const replacing = (old, replacement) => (text) => text.replace(old, replacement);
const table = (area, cases) => ruleTable('gate-intact', cases, `gate-intact, on ${area},`);

const SETTINGS = { commands: { check: 'make check' }, rules: { 'one-feature': 'error' } };
const config = editing(CONFIG, SETTINGS);
const setting = (keys, says) => config({ ...SETTINGS, ...keys }, says);
const HOOK = '.husky/pre-commit';
const LINE = template('pre-commit');
const unconfigured = { [CONFIG]: undefined, [HOOK]: LINE };

table('the config', {
  valid: {
    'another layout and order': config(
      `\ufeff{"rules":\t{"one-feature":"error"},\r\n"commands":{"check":{"run":"make check"}}}`,
    ),
    'a $schema': setting({ $schema: './node_modules/harness-gate/schemas/config.schema.json' }),
    'another command': setting({ commands: { lint: 'make lint', check: 'make check' } }),
    'a first command': { files: { [CONFIG]: { commands: { check: 'make check' } } } },
    'another list': {
      files: { [CONFIG]: { commands: {}, featureLists: [LIST, 'api.json'] }, 'api.json': [feature('A-1')] },
    },
    'a higher level': setting({ rules: { 'one-feature': 'error', 'tests-kept': 'error' } }),
    'a default that is spelled out': setting({ featureLists: [LIST], handoff: { when: 'newly-passing' } }),
    'installing the gate with a lenient config': {
      base: { [CONFIG]: undefined },
      files: { [CONFIG]: { rules: { evidence: 'off' } }, [HOOK]: LINE },
    },
    'a first config that only raises a level': {
      base: unconfigured,
      files: { [CONFIG]: { rules: { 'tests-kept': 'error' } } },
    },
  },
  waived: {
    'a lower level': { files: { [CONFIG]: { commands: {}, rules: { evidence: 'off' } }, ...waiver('gate-intact') } },
  },
  invalid: {
    'a deleted config': {
      files: { [CONFIG]: null },
      says: `${CONFIG} is dropped`,
      fix: 'git diff --cached',
      finding: { file: CONFIG },
    },
    'a lower level': setting({ rules: { 'one-feature': 'error', evidence: 'warning' } }, 'the level of evidence'),
    'a raised level that is taken back': setting({ rules: {} }, 'the level of one-feature'),
    'the rule itself switched off': setting(
      { rules: { 'one-feature': 'error', 'gate-intact': 'off' } },
      'the level of gate-intact',
    ),
    'a changed command': setting({ commands: { check: 'true' } }, 'the command "check" is changed'),
    'a dropped command': setting({ commands: {} }, 'the command "check" is dropped'),
    'another list in place of the list': {
      files: { [CONFIG]: { commands: {}, featureLists: ['easy.json'] }, 'easy.json': [] },
      says: `the list ${LIST} is dropped`,
    },
    'a new status': setting({ statuses: { open: ['cancelled'] } }, '"statuses"'),
    housekeeping: setting({ housekeeping: ['**'] }, '"housekeeping"'),
    'handoff files': setting({ handoff: { files: ['**'] } }, '"handoff.files"'),
    'handoff sections': editing(CONFIG, { handoff: { sections: ['Next'] } })({}, '"handoff.sections"'),
    'when the handoff is due': editing(CONFIG, { handoff: { when: 'every-commit' } })({}, '"handoff.when"'),
    'a lenient first config where the gate ran without one': {
      base: unconfigured,
      files: { [CONFIG]: { rules: { evidence: 'off' } } },
      says: 'the level of evidence',
    },
    'a first config that drops the default commands': {
      base: { ...unconfigured, 'package.json': { scripts: { check: 'tsc' } } },
      files: { [CONFIG]: { commands: { lint: 'true' } } },
      says: 'the script "check" is dropped',
      finding: { file: CONFIG },
    },
    'broken JSON': { ...config('{\n"commands": {},\n}', 'not valid JSON'), finding: { line: 3 } },
    'an unknown key': setting({ comands: {} }, '"comands" is not a known key'),
    'an unknown rule': setting({ rules: { evidense: 'off' } }, '"rules.evidense" is not a known key'),
    'a repeated key': config('{"commands": {"check": "make check"}, "commands": {}}', 'twice'),
    'a path outside the repository': setting({ featureLists: ['../list.json'] }, 'inside the repository'),
  },
});

const PROVING = {
  commands: { check: 'make check' },
  proof: { require: 'tested', commands: { e2e: 'npm run e2e' }, keep: ['fakes/**'] },
  reports: ['out/*.xml'],
  app: { run: 'npm start' },
  snapshot: { include: ['certs'] },
};
const proving = (keys, says) => editing(CONFIG, PROVING)({ ...PROVING, ...keys }, says);
const proof = (keys, says) => proving({ proof: { ...PROVING.proof, ...keys } }, says);
const gutting = (script) => ({
  config: PROVING,
  ...editing('package.json', { scripts: { [script]: 'node real.js' } })({ scripts: { [script]: 'true' } }, script),
});

table('the settings for proof', {
  valid: {
    'a higher requirement': proof({ require: 'proven' }),
    'another proof command': proof({ commands: { e2e: 'npm run e2e', load: 'k6 run' } }),
    'a longer time limit': proving({ commands: { check: { run: 'make check', timeoutSeconds: 3000 } } }),
    'another report': proving({ reports: ['api.xml', 'out/*.xml'] }),
    'more files for the snapshot': proving({ snapshot: { include: ['certs', '.tools'] } }),
    'a first app': setting({ app: { run: 'npm start' } }),
    'how to tell that the app is up': proving({ app: { run: 'npm start', ready: '/health', timeoutSeconds: 300 } }),
    'claims, and a handoff for each branch': proving({ claims: { hours: 1 }, handoff: { perBranch: true } }),
  },
  invalid: {
    'a lower requirement': proof({ require: 'claimed' }, '"proof.require" is changed'),
    'a dropped requirement': proof({ require: undefined }, '"proof.require" is changed'),
    'a dropped proof command': proof({ commands: {} }, 'the proof command "e2e" is dropped'),
    'a changed proof command': proof({ commands: { e2e: 'true' } }, 'the proof command "e2e" is changed'),
    'more kept files': proof({ keep: ['fakes/**', 'src/**'] }, '"proof.keep"'),
    'fewer kept files': proof({ keep: [] }, '"proof.keep"'),
    'a dropped report': proving({ reports: [] }, '"reports"'),
    'a pattern that excludes a report': proving({ reports: ['out/*.xml', '!out/api.xml'] }, '"reports"'),
    'fewer files for the snapshot': proving({ snapshot: {} }, '"snapshot.include"'),
    'another app': proving({ app: { run: 'node fake.js' } }, '"app.run" is changed'),
    'a dropped app': proving({ app: undefined }, '"app.run" is dropped'),
    'a word that retires features': proving({ statuses: { retired: ['later'] } }, '"statuses"'),
    "a proof command's script": gutting('e2e'),
    "the app's script": gutting('start'),
  },
});

const SCHEMA = 'list.schema.json';
const schema = (...edit) => ({
  config: { schema: SCHEMA },
  ...editing(SCHEMA, { type: 'object', minProperties: 1 })(...edit),
});

table("the team's schema", {
  valid: {
    'another layout and order': schema('{"minProperties":1,"type":"object"}'),
    'a schema that the config does not name': editing(SCHEMA, { type: 'object' })({}),
  },
  invalid: {
    'a change': schema({}, `${SCHEMA} is changed`),
    'a deletion': schema(null, 'is not committed'),
    'one that cannot be compiled': schema({ type: 'list' }, 'not a usable JSON schema'),
    'a config that stops naming it': {
      ...schema(undefined, '"schema" is changed'),
      files: { [CONFIG]: { commands: {} } },
    },
  },
});

const hook = editing(HOOK, `#!/bin/sh\n${LINE}npm run lint\n`);
const above = (lines, says) => hook(replacing('\n', `\n${lines}\n`), says);
const launcher = editing('.harness-gate/run', template('run'));
const lefthook = editing(
  'lefthook.yml',
  'pre-commit:\n  commands:\n    gate:\n      run: sh .harness-gate/run hook pre-commit\n',
);
const crlf = (text) => text.replaceAll('\n', '\r\n');

table('hooks', {
  valid: {
    'more of its hooks': { base: { [HOOK]: LINE }, files: { '.husky/pre-push': template('pre-push') } },
    'its line in a hook that was there': editing(HOOK, 'npm run lint\n')((text) => LINE + text),
    "other tools' lines below it": hook(replacing('npm run lint', 'npx lint-staged\nexit 0')),
    'checks above it that can only fail': above(
      '# exit early on errors\nnpm test || exit 1\nmake lint || exit\nif [ -f a ]; then\n  make a\nfi',
    ),
    'another shell': hook(replacing('/bin/sh', '/usr/bin/env bash')),
    'deleting a hook that never called it': editing(HOOK, 'npm run lint\n')(null),
    "the launcher's line endings": launcher(crlf),
    'another command for lefthook': lefthook((text) => `${text}    lint:\n      run: make lint\n`),
  },
  invalid: {
    'a deleted hook': { ...hook(null, 'is dropped'), finding: { file: HOOK } },
    'a removed line': hook('#!/bin/sh\nnpm run lint\n', 'the hook line'),
    'a line that is commented out': hook(replacing('\n', '\n# '), 'is dropped'),
    'a line whose failure is ignored': editing('.githooks/commit-msg', 'harness-gate hook commit-msg "$1"\n')(
      replacing('\n', ' || true\n'),
      'is dropped',
    ),
    'an exit above it': above('exit 0', 'is changed'),
    'an exit on a condition': above('[ -z "$AGENT" ] || exit 0', 'is changed'),
    'an exit that mentions the gate': above('exit 0 # harness-gate is slow', 'is changed'),
    'an exec above it': above('exec npm run lint', 'is changed'),
    'a block around it': hook(`#!/bin/sh\nif false; then\n${LINE}fi\n`, 'is changed'),
    'a function around it': hook(`#!/bin/sh\nunused() {\n${LINE}}\n`, 'is changed'),
    'a line that runs into it': above('true ||', 'is changed'),
    'set +e above it': above('set +e', 'is changed'),
    'its own variable set above it': above('harness_gate=$$$$', 'is changed'),
    'an interpreter that is no shell': hook(replacing('/bin/sh', '/bin/true'), 'is changed'),
    'an edited launcher': launcher(replacing('\n', '\nexit 0\n'), '.harness-gate/run is changed'),
    'a launcher line that is joined to a comment': launcher(replacing('\npackage=', ' package='), 'is changed'),
    'a deleted launcher': launcher(null, 'is dropped'),
    "husky's edited shim": editing('.husky/_/h', 'sh -e "$s" "$@"\n')('exit 0\n', 'is changed'),
    'a skip for its lefthook command': lefthook(
      (text) => `${text}      skip: true\n`,
      'the pre-commit hook is changed',
    ),
    'a skip for the whole lefthook hook': lefthook((text) => `${text}  skip: true\n`, 'the pre-commit hook is changed'),
  },
});

const agent = (name, path, earlier) => editing(path, withAgentHooks(name, earlier));
const claude = agent('claude', '.claude/settings.json');
const gemini = agent('gemini', '.gemini/settings.json', '// Team settings\n{}\n');
const parsing = (edit) => (text) => json(edit(JSON.parse(text)));
const withKeys = (keys) => parsing((settings) => ({ ...settings, ...keys }));
const withHooks = (edit) => parsing(({ hooks }) => ({ hooks: { ...hooks, ...edit(hooks) } }));

table('agent settings', {
  valid: {
    'adding its hooks': editing('.claude/settings.json', '{}\n')((text) => withAgentHooks('claude', text)),
    'other settings': claude(withKeys({ model: 'large', disableAllHooks: false })),
    'another hook for the same event': claude(
      withHooks(({ Stop }) => ({ Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }, ...Stop] })),
    ),
    'a comment, for an agent that reads them': gemini((text) => `// More\n${text}`),
    "that agent's hook notifications": gemini(replacing('{', '{"hooksConfig": {"notifications": false},')),
  },
  invalid: {
    'deleted settings': claude(null, 'is dropped'),
    'a dropped event': claude(
      withHooks(() => ({ Stop: undefined })),
      "the agent's Stop hook is dropped",
    ),
    'a changed command': claude(replacing(' agent claude', ' agent claude || true'), 'is changed'),
    'a matcher that matches nothing': claude(
      withHooks(({ PreToolUse }) => ({ PreToolUse: PreToolUse.map((group) => ({ ...group, matcher: 'None' })) })),
      'PreToolUse hook is changed',
    ),
    'all hooks disabled': claude(withKeys({ disableAllHooks: true }), 'the switch'),
    'a comment, for an agent that cannot read them': claude((text) => `// More\n${text}`, 'is dropped'),
    'hooks switched off in settings with comments': gemini(
      replacing('{', '{"hooksConfig": {"enabled": false},'),
      'the switch',
    ),
    "Codex's deleted hooks": agent('codex', '.codex/hooks.json')('{}', 'is dropped'),
    "Cursor's deleted hooks": agent('cursor', '.cursor/hooks.json')('{}', 'is dropped'),
  },
});

const WORKFLOW = `on:
  pull_request:
jobs:
  prepare:
    uses: org/shared/.github/workflows/prepare.yml@v1
  gate:
    needs: prepare
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: org/harness-gate@v1
  docs:
    runs-on: ubuntu-latest
    steps:
      - run: make docs
`;
const workflow = editing('.github/workflows/ci.yml', WORKFLOW);
const afterStep = (lines, says) => workflow(replacing('gate@v1\n', `gate@v1\n${lines}\n`), says);
const JOB = 'the job "gate" is changed';

table('the workflow', {
  valid: {
    'adding it': { files: { '.github/workflows/harness-gate.yml': WORKFLOW } },
    'a bump of another action': workflow(replacing('checkout@v4', 'checkout@08c6903 # v5')),
    'a bump of a reusable workflow': workflow(replacing('prepare.yml@v1', 'prepare.yml@v2')),
    'comments and line endings': workflow((text) => crlf(`# CI\n${text}`)),
    'a job that has nothing to do with it': workflow(replacing('make docs', 'make site')),
    'deleting another workflow': editing('.github/workflows/docs.yml', 'on: push\njobs: {docs: {steps: []}}\n')(null),
  },
  invalid: {
    'a deleted workflow': workflow(null, 'is dropped'),
    'broken YAML': workflow((text) => `${text}  - [`, 'is dropped'),
    'a removed step': workflow(replacing(/.*harness-gate.*\n/, ''), 'is dropped'),
    'another version of the gate': workflow(replacing('gate@v1', 'gate@v0'), JOB),
    'another action in place of checkout': workflow(replacing('actions/checkout', 'other/checkout'), JOB),
    'continue-on-error': afterStep('        continue-on-error: true', JOB),
    'an input': afterStep('        with: { run-commands: false }', JOB),
    'a condition on the job': afterStep('    if: false', JOB),
    'a condition on a job that it needs': workflow(
      replacing('  prepare:\n', '  prepare:\n    if: false\n'),
      'the job "prepare"',
    ),
    'a narrower trigger': workflow(
      replacing('pull_request:', 'pull_request: { paths: [none] }'),
      'the workflow\'s "on"',
    ),
    'an environment for all jobs': workflow(
      (text) => `env: { NODE_OPTIONS: -r ./exit.js }\n${text}`,
      'the workflow\'s "env"',
    ),
  },
});

const OLD_WAIVER = { rule: 'features-kept', features: ['F-7'], reason: 'Export moved to billing.' };
const oldWaiver = editing(WAIVER, OLD_WAIVER);
const newWaiver = (keys, says) => ({ files: { [WAIVER]: { ...OLD_WAIVER, ...keys } }, says });

table('waivers', {
  valid: {
    'adding one': newWaiver({}),
    'deleting one': oldWaiver(null),
    'reformatting one': oldWaiver(JSON.stringify(OLD_WAIVER)),
  },
  invalid: {
    'an edit': oldWaiver({ ...OLD_WAIVER, features: ['F-7', 'F-1'] }, `${WAIVER} is changed`),
    'no reason': newWaiver({ reason: undefined }, "'reason'"),
    'a placeholder as the reason': newWaiver({ reason: '<why>' }, 'placeholder'),
    'an unknown rule': newWaiver({ rule: 'all' }, '"rule" must be one of'),
    'a misspelt key, which would widen it': newWaiver(
      { features: undefined, feature: 'F-7' },
      '"feature" is not a known key',
    ),
    'an empty list of features': newWaiver({ features: [] }, '"features"'),
  },
});

const levelsOf = async (change) => (await verdictOn(change)).findings.map(({ rule, level }) => `${rule} ${level}`);
const lenient = { [CONFIG]: { commands: {}, rules: { 'features-kept': 'off' } } };

test.each([
  ['a refused policy does not judge its own commit', lenient, ['features-kept error', 'gate-intact error']],
  ['a waived policy applies at once', { ...lenient, ...waiver('gate-intact') }, ['gate-intact error']],
  [
    'an invalid policy leaves the last valid one in force',
    { [CONFIG]: '{' },
    ['features-kept error', 'gate-intact error'],
  ],
  [
    'a free change applies at once',
    { [CONFIG]: { commands: {}, rules: { 'no-leftovers': 'error' } }, 'a.orig': '1' },
    ['features-kept error', 'no-leftovers error'],
  ],
])('%s', async (_name, files, levels) => {
  expect(await levelsOf({ after: [feature('F-1')], files })).toEqual(levels);
});
