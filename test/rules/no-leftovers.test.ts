import { ruleTable, waiver } from '../support/tables.ts';

const CONFLICT = `${'<'.repeat(7)} HEAD\none\n=======\ntwo\n${'>'.repeat(7)} topic\n`;
const adding = (path, text = 'text\n') => ({ files: { [path]: text } });
const file = (path) => [path, { ...adding(path), says: 'looks like a leftover file', fix: `git rm --cached -- ` }];
const line = (path, text) => [
  `${text} in ${path}`,
  { ...adding(path, `start\n  ${text}\n`), says: text, finding: { file: path, line: 2 } },
];

ruleTable('no-leftovers', {
  valid: {
    'a heading that is underlined': adding('README.md', 'Chat\n=======\n'),
    'the word in a comment or a name': adding('src/a.js', '// debugger;\ndebuggerPort = 9229;\ndebugger.attach();\n'),
    "another language's statement": adding('notes.txt', 'debugger;\nbreakpoint()\n'),
    'markers in a patch': adding('fixes/merge.patch', CONFLICT),
    'markers in a binary file': adding('data.db', `\0\n${CONFLICT}`),
    "a dependency's files": { files: { 'vendor/a.js': 'debugger;\n', 'vendor/a.js.orig': '1' } },
    'a leftover that was there': {
      base: { 'a.js': 'debugger;\n', 'a.orig': '1' },
      files: { 'a.js': 'send();\ndebugger;\n', 'a.orig': '2' },
    },
    'a moved file that had one': {
      base: { 'a.js': 'debugger;\n' },
      files: { 'a.js': null, 'src/a.js': 'debugger;\n' },
    },
    'deleting a leftover': { base: { 'a.orig': '1' }, files: { 'a.orig': null } },
  },
  waived: {
    'a conflict in a fixture': { files: { 'fixture.txt': CONFLICT, ...waiver('no-leftovers') } },
  },
  invalid: {
    'a marker far into a large file': {
      files: { 'big.js': `${'const é = 1;\n'.repeat(20_000)}debugger;\n` },
      says: 'debugger',
      finding: { line: 20_001 },
    },
    'a marker right after a BOM': { files: { 'bom.js': '\ufeffdebugger;\n' }, says: 'debugger' },
    'conflict markers, once for a file': {
      ...adding('README.md', `Chat\n${CONFLICT}`),
      says: 'HEAD',
      fix: 'resolving the conflict',
      finding: { line: 2 },
    },
    'a debugger statement with CRLF and no semicolon': {
      ...adding('a.ts', 'send()\r\ndebugger\r\n'),
      says: 'debugger',
    },
    ...Object.fromEntries([
      ...[
        'a.js.orig',
        'src/a.js.rej',
        'a.bak',
        '.a.js.swp',
        'a.js~',
        'src/.DS_Store',
        'nohup.out',
        'a_BACKUP_412.js',
      ].map(file),
      line('a.jsx', 'debugger;'),
      line('a.py', 'breakpoint()'),
      line('a.py', 'import pdb; pdb.set_trace()'),
      line('a.rb', 'binding.pry'),
      line('a.rs', 'dbg!(user);'),
    ]),
  },
});
