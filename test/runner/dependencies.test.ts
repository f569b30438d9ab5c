// What a snapshot borrows: it is as good as the real thing, and nothing leads back to that.
import { chmodSync, mkdirSync, readFileSync, renameSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Layout } from '../../src/runner/snapshot/layout.ts';
import { CLI, repoAt, tempFolder } from '../support/repo.ts';
import { withCommands } from './support.ts';

const DEP = 'node_modules/dep/lib/a.js';
const IGNORED = { '.gitignore': 'node_modules\n.venv\n.yarn\n.pnp.*\nvendor\n.trees\n', 'package.json': {} };

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

describe('the copy of a dependency', () => {
  const withDependency = (check) => withCommands({ check }, { files: { ...IGNORED, [DEP]: 'real\n' } });

  test.each([
    ['writes to it', `echo spoilt > ${DEP}`],
    ['writes to it and puts its time back', `cp -p ${DEP} old; echo fake > ${DEP}; touch -r old ${DEP}`],
    ['adds a file to it', 'echo extra > node_modules/dep/lib/b.js'],
    ['removes it', 'rm -r node_modules/dep'],
    ['removes all dependencies', 'rm -r node_modules'],
    ['makes it read-only', `echo spoilt > ${DEP}; chmod 400 ${DEP}`],
    ['puts a link to the real one in its place', 'rm -r node_modules/dep; ln -s "$REAL/node_modules/dep" node_modules'],
  ])('is whole again after a command %s, and the real one is untouched', (_, damage) => {
    const repo = withDependency(`cat node_modules/dep/lib/* >> "$TRACE"; test ! -L node_modules/dep && ${damage}`);
    repo.env.REAL = repo.root;
    expect([repo.checkInSnapshot().code, repo.checkInSnapshot().code]).toEqual([0, 0]);
    expect([repo.trace(), repo.read(DEP)]).toEqual([['real', 'real'], 'real\n']);
  });

  const CHANGES = {
    'is edited in place': (repo) => {
      repo.write({ [DEP]: 'next\n' });
      utimesSync(join(repo.root, DEP), 1, 1);
    },
    'is replaced by a folder of older files': (repo) => {
      repo.write({ 'node_modules/dep': null });
      renameSync(join(repo.root, '.trees/dep'), join(repo.root, 'node_modules/dep'));
    },
    'renames a file': (repo) => repo.write({ [DEP]: null, 'node_modules/dep/lib/b.js': 'next\n' }),
  };
  test.each(Object.keys(CHANGES))('follows a real one that %s', (change) => {
    const repo = withDependency('cat node_modules/dep/lib/* >> "$TRACE"');
    repo.write({ '.trees/dep/lib/a.js': 'next\n' });
    repo.checkInSnapshot();
    CHANGES[change](repo);
    repo.checkInSnapshot();
    expect(repo.trace()).toEqual(['real', 'next']);
  });

  test('is made once, and is still mended where find cannot help', () => {
    const repo = withDependency(`cat ${DEP} >> "$TRACE"; node -p "fs.statSync('${DEP}').ctimeMs" >> "$TRACE"`);
    const tools = tempFolder();
    repo.checkInSnapshot();
    repo.checkInSnapshot();
    writeFileSync(join(tools, 'find'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    repo.env.PATH = `${tools}:${repo.env.PATH}`;
    repo.checkInSnapshot();
    repo.write({ [DEP]: 'next\n' });
    repo.checkInSnapshot();
    const made = repo.trace()[1];
    expect(repo.trace().slice(0, -1)).toEqual(['real', made, 'real', made, 'real', made, 'next']);
  });

  test('has launchers and editable installs that name the snapshot', () => {
    const pointer = '.venv/lib/python3.12/site-packages/app.pth';
    const repo = withCommands(
      { check: `.venv/bin/tool && cat "$(cat ${pointer})/app.txt" >> "$TRACE"` },
      { files: IGNORED },
    );
    repo.write({
      '.venv/pyvenv.cfg': '',
      '.venv/bin/tool': `#!/bin/sh\necho written > "${repo.root}/.venv/pyvenv.cfg"\n`,
      [pointer]: `${repo.root}\n`,
      'app.txt': 'unstaged\n',
    });
    chmodSync(join(repo.root, '.venv/bin/tool'), 0o755);
    expect(repo.checkInSnapshot().code).toBe(0);
    expect([repo.trace(), repo.read('.venv/pyvenv.cfg')]).toEqual([['good'], '']);
  });

  test.each([
    ['#!/app/.venv/bin/python', '#!/top/app/.venv/bin/python'],
    ["MAPPING = {'a': '/app/src/a'}", "MAPPING = {'a': '/top/app/src/a'}"],
    ['NODE_PATH="/app/a:/app/b"', 'NODE_PATH="/top/app/a:/top/app/b"'],
    ['"file:///app"', '"file:///top/app"'],
    ['/apple /app-two /srv/app https://example.com/app', '/apple /app-two /srv/app https://example.com/app'],
  ])('has the paths in %s rewritten', (text, rewritten) => {
    expect(new Layout('/top', '/app', undefined).rewrite(text)).toBe(rewritten);
  });
});

describe('a package outside the work tree', () => {
  function withSibling(check, files = {}) {
    const sibling = repoAt(tempFolder());
    sibling.write({
      'package.json': { name: 'sibling' },
      'index.js': 'module.exports = require("its-own");',
      'node_modules/its-own/index.js': 'module.exports = "found";',
      '.env': 'SECRET=1',
    });
    const way = `../${sibling.root.split('/').at(-1)}`;
    const named = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace('WAY', way)]));
    const repo = withCommands({ check: check.replaceAll('WAY', way) }, { files: { ...IGNORED, ...named } });
    return { repo, sibling, way };
  }

  test.each(['relative', 'absolute'])('works through a link that is %s, and is safe from commands', (kind) => {
    const check = `node -p 'require("sibling")' >> "$TRACE"; test ! -e WAY/.env && echo spoilt > node_modules/sibling/index.js`;
    const { repo, sibling, way } = withSibling(check);
    link(kind === 'relative' ? `../${way}` : sibling.root, join(repo.root, 'node_modules/sibling'));
    expect(repo.checkInSnapshot().code).toBe(0);
    sibling.write({ 'node_modules/its-own/index.js': 'module.exports = "edited";' });
    expect(repo.checkInSnapshot().code).toBe(0);
    expect([repo.trace(), sibling.read('index.js')]).toEqual([['found', 'edited'], expect.stringContaining('its-own')]);
  });

  test.each([
    ['Cargo.toml', 'sibling = { path = "WAY" }'],
    ['go.mod', 'replace example.com/sibling => WAY\r\n'],
    ['package.json', '{ "dependencies": { "sibling": "file:WAY" } }'],
    ['requirements.txt', '-e WAY\n'],
  ])('is there when %s names it', (manifest, text) => {
    expect(withSibling('test -f WAY/index.js', { [manifest]: text }).repo.checkInSnapshot().code).toBe(0);
  });

  test('is there when a tracked link leads to it', () => {
    const { repo, way } = withSibling('test -f shared/index.js');
    link(way, join(repo.root, 'shared'));
    repo.commit('F-1: link');
    expect(repo.checkInSnapshot().code).toBe(0);
  });

  test('is safe from commands even with no manifest, if a dependency is a link to it', () => {
    const { repo, sibling } = withSibling(
      'grep -q its-own node_modules/sibling/index.js && rm node_modules/sibling/*.js',
    );
    sibling.write({ 'package.json': null });
    link(sibling.root, join(repo.root, 'node_modules/sibling'));
    expect([repo.checkInSnapshot().code, sibling.read('index.js')]).toEqual([0, expect.stringContaining('its-own')]);
  });

  test('is not copied if it is no package', () => {
    const { repo, sibling } = withSibling('test ! -e WAY', {
      'package.json': '{ "scripts": { "a": "cp -r dist WAY" } }',
    });
    sibling.write({ 'package.json': null });
    expect(repo.checkInSnapshot().code).toBe(0);
  });
});

describe('a linked work tree', () => {
  function linked(check, place, files = {}) {
    const repo = withCommands(
      { check },
      { files: { ...IGNORED, 'own/index.js': 'module.exports = "main";', ...files } },
    );
    const root = place(repo);
    repo.git('worktree', 'add', '-q', root);
    const tree = Object.assign(repoAt(root), {
      check: () => repo.run(process.execPath, [CLI, 'check'], { cwd: root }),
    });
    tree.stage({ 'own/index.js': 'module.exports = "staged";' });
    tree.write({ 'own/index.js': 'module.exports = "unstaged";' });
    return { repo, tree };
  }

  test.each(['lies inside it', 'links to them'])(
    "uses the main one's dependencies, but its own source, if it %s",
    (how) => {
      const check = `node -p 'require("dep") + require("own")' >> "$TRACE"; echo spoilt > "$(node -p 'require.resolve("dep")')"`;
      const place = ({ root }) => join(how === 'lies inside it' ? join(root, '.trees') : tempFolder(), 'a');
      const { repo, tree } = linked(check, place, { 'node_modules/dep/index.js': 'module.exports = "dep ";' });
      link('../own', join(repo.root, 'node_modules/own'));
      if (how === 'links to them') link(join(repo.root, 'node_modules'), join(tree.root, 'node_modules'));
      expect(tree.check().code).toBe(0);
      expect([repo.trace(), repo.read('node_modules/dep/index.js')]).toEqual([
        ['dep staged'],
        'module.exports = "dep ";',
      ]);
    },
  );

  test('is told to install the dependencies that it lacks', () => {
    const files = { 'package.json': { dependencies: { dep: '1' } }, 'pnpm-lock.yaml': '' };
    const { tree } = linked('false', () => join(tempFolder(), 'a'), files);
    expect(tree.check().out).toMatch(/has no dependencies installed.*pnpm install/s);
    tree.write({ 'node_modules/dep/index.js': '' });
    expect(tree.check().out).not.toContain('install');
  });
});

test("Yarn's files, a package's own node_modules and Composer's vendor folder are lent, and caches are not", () => {
  const lent = ['.pnp.cjs', '.yarn/cache/a.zip', 'web/node_modules/a/.cache/b', 'vendor/autoload.php'];
  const repo = withCommands(
    { check: `ls ${lent.join(' ')} && test ! -e web/node_modules/.cache && mkdir web/node_modules/.cache` },
    { files: { ...IGNORED, 'composer.json': {}, 'web/package.json': {} } },
  );
  repo.write(Object.fromEntries([...lent, 'web/node_modules/.cache/stale'].map((path) => [path, ''])));
  expect([repo.checkInSnapshot().code, repo.checkInSnapshot().code]).toEqual([0, 0]);
});

test('a link that snapshot.include names becomes a copy', () => {
  const outside = join(tempFolder(), 'seed');
  writeFileSync(outside, 'real');
  const repo = withCommands(
    { check: 'grep -q real data/seed && echo spoilt > data/seed' },
    { files: { '.gitignore': 'data\n' }, config: { snapshot: { include: ['data'] } } },
  );
  link(outside, join(repo.root, 'data/seed'));
  link('.', join(repo.root, 'data/loop'));
  expect([repo.checkInSnapshot().code, readFileSync(outside, 'utf8')]).toEqual([0, 'real']);
});
