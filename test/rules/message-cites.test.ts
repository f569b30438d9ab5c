import { feature, passing } from '../support/repo.ts';
import { CONFIG, HANDOFF, LIST, ruleTable, unnamed, waiver } from '../support/tables.ts';

const work = (message) => ({ message, files: { 'src/send.js': '1' } });
const pass = (message) => ({ message, after: [passing('F-1'), feature('F-2')] });
const touching = (...paths) => ({ message: 'Tidy', files: Object.fromEntries(paths.map((path) => [path, '{}'])) });
const NONE = 'cites no feature';
const chosen = { config: { housekeeping: ['assets/**'] } };

ruleTable('message-cites', {
  valid: {
    'work that cites any feature': work('feat(F-2): edit'),
    'a citation in the body': work('Edit\n\nPart of f-2.'),
    'a pass that cites it': pass('F-1: send'),
    'passes cited as a range': { message: 'Finish F-1..F-2', after: [passing('F-1'), passing('F-2')] },
    'a feature that the commit adds': { ...work('F-3: plan'), after: [feature('F-1'), feature('F-2'), feature('F-3')] },
    'a feature that the commit removes': { ...work('Drop F-2'), after: [feature('F-1')] },
    'a pass cited by its text': {
      before: [unnamed('Send a message')],
      after: [unnamed('Send a message', { passes: true })],
      message: 'feat: send a message',
    },
    'a pass cited by the position that it had': {
      before: [unnamed('Send')],
      after: [unnamed('Log in'), unnamed('Send', { passes: true })],
      message: 'Feature #1',
    },
    'an empty list': { before: [], ...work('Start') },
    'the first list': { base: { [LIST]: undefined }, ...pass('Start') },
    'a revert': work('Revert "Send"'),
    'a fixup': work('fixup! Send'),
    'a No-Feature trailer': work('Tidy\n\nNo-Feature: logging only'),
    'the list and the handoff': {
      message: 'Plan',
      after: [feature('F-2'), feature('F-1')],
      files: { [HANDOFF]: 'Planned.', 'progress.txt': 'Planned.' },
    },
    'Markdown, .github and ignore files': touching(
      'README.md',
      'docs/api.MD',
      '.github/dependabot.yml',
      '.gitignore',
      'web/.dockerignore',
    ),
    Dockerfiles: touching('Dockerfile', 'api/Dockerfile.dev', 'docker-compose.yml'),
    'manifests and lockfiles': touching(
      'web/package.json',
      'package-lock.json',
      'pnpm-lock.yaml',
      'yarn.lock',
      'Cargo.toml',
      'go.sum',
      'pyproject.toml',
      'requirements-dev.txt',
      'requirements/base.txt',
      'Gemfile',
      'pom.xml',
    ),
    "the gate's files and the list's archives": touching(
      '.husky/pre-commit',
      '.harness-gate/run',
      '.claude/settings.json',
      'archive/2026/feature_list.json',
    ),
    'housekeeping that the config names': { ...chosen, ...touching('assets/logo.svg') },
    'the config, whatever housekeeping says': {
      ...chosen,
      message: 'Tidy',
      files: { [CONFIG]: { ...chosen.config, commands: { lint: 'true' } } },
    },
  },
  waived: {
    'an uncited pass': { ...pass('Send'), files: waiver('message-cites', 'F-1') },
  },
  invalid: {
    'work that cites nothing': { ...work('Improve things'), on: [null], says: NONE, fix: 'No-Feature: <reason>' },
    'an ID that is not in the list': { ...work('F-12: send'), says: NONE },
    'a pass that cites another feature': {
      ...pass('F-2: send'),
      on: ['F-1'],
      says: 'does not cite it',
      fix: 'git commit -m "F-1: Feature F-1 works"',
    },
    'the one of two passes that is left out': {
      message: 'F-1',
      after: [passing('F-1'), passing('F-2')],
      on: ['F-2'],
      says: 'does not cite',
    },
    'a pass with a No-Feature trailer': { ...pass('Tidy\n\nNo-Feature: logging'), says: 'does not cite' },
    'a pass called a revert': { ...pass('Revert "Send"'), says: 'does not cite' },
    'a pass called a fixup': { ...pass('fixup! Send'), says: 'does not cite' },
    'a bare number for an integer ID': { before: [feature(12)], ...work('Send (#12)'), says: NONE, fix: 'Feature #12' },
    'code beside housekeeping': { ...touching('README.md', 'src/send.js'), says: NONE },
    'Markdown where the config names other housekeeping': { ...chosen, ...touching('README.md'), says: NONE },
  },
});
