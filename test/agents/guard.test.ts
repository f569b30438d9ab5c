// The guard only reads these commands. None of them is run.
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { couldMatter } from '../../src/agents/guard/programs.ts';
import { scriptEffects } from '../../src/agents/guard/shell.ts';
import { guardEffects, toolEffects } from '../../src/agents/guard/tool-call.ts';
import { typedPath } from '../../src/agents/guard/typed-path.ts';
import { feature, passing, project, scratch, tempFolder } from '../support/repo.ts';
import { gated } from './support.ts';

const GATE_HOOK = 'npm test\nsh .harness-gate/run hook pre-commit\n';
const SHARED_WORKFLOW = `on: pull_request
jobs:
  lint:
    steps: [{ run: npm run lint }]
  gate:
    steps: [{ uses: org/harness-gate@v1 }]
`;

function guarded() {
  const repo = gated();
  repo.commit('Configure the gate', {
    'harness-gate.json': { commands: { check: 'npm test' }, schema: 'docs/strict.json' },
    'docs/strict.json': {},
  });
  repo.write({
    '.husky/pre-commit': GATE_HOOK,
    '.husky/pre-push': 'npm run e2e\n',
    '.github/workflows/ci.yml': 'on: push\n',
    '.github/workflows/all.yml': SHARED_WORKFLOW,
    '.pre-commit-config.yaml': '- id: black\n- id: harness-gate\n',
    '.harness-gate/waivers/old.json': {},
    'src/harness-gate.json': {},
  });
  repo.git('worktree', 'add', '-q', '--detach', join(tempFolder(), 'linked'));
  mkdirSync(join(repo.root, 'links'));
  symlinkSync('../harness-gate.json', join(repo.root, 'links/config'));
  return repo;
}

const rows = (text) =>
  text
    .trim()
    .split('\n')
    .map((row) => row.replaceAll('⏎', '\n'));
const judge = async (repo, tool, input) =>
  guardEffects(await toolEffects({ tool_name: tool, tool_input: input }, repo.root));

const DENIED = {
  "get round the gate's git hooks": rows(String.raw`
git commit --no-verify -m x
git commit -m x --no-veri
git commit -n
git commit -anm x
git commit --no-ve''rify
git commit "--no-verify"
git commit $'--no-\x76erify'
g\it commit --no\-verify
gi\⏎t commit -n
/usr/bin/git -C . --no-pager commit -n
git.exe commit -n
git push --no-verify
git merge --no-verify topic
git pull --no-verify
git am -n patch
npm test && git add -A; git commit -n
npm test⏎git commit -n
if true; then (git commit -n) fi
f() { git commit -n; }; f
echo "$(git commit -n)"
cat <(git commit -n)
cat <<EOF⏎$(git commit -n)⏎EOF
sh -c 'git commit -n'
bash -euo pipefail -lc "sh -c 'git commit -n'"
eval git commit -n
bash <<'EOF'⏎git commit -n⏎EOF
bash <<< 'git commit -n'
echo 'git commit -n' | sh
env -u X A=1 git commit -n
env -S 'git commit -n'
sudo -u me timeout 5 nice -n 3 command git commit -n
echo --no-verify | xargs git commit
npm exec --no -- git commit -n
npx -c 'git commit -n'
flag=--no-verify; git commit $flag
cmd="git commit -n"; $cmd
$(which git) commit -n
git rebase -x 'git commit --amend -n' main
git -c alias.ci='commit -n' ci
git config alias.ci '!git commit --no-verify'
git commit-tree HEAD^{tree} -m x
HUSKY=0 git commit -m x
HUSKY="0" npm run release
export HUSKY=0
export "HUSKY=0"; git commit
env HUSKY=0 git commit
npx cross-env HUSKY=0 git commit
LEFTHOOK=0 git commit
LEFTHOOK=false git commit
LEFTHOOK_EXCLUDE=zz-harness-gate git commit
SKIP=black,harness-gate git commit
HARNESS_GATE_AMEND=1 git commit
GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=x git commit`),
  'switch the gate off': rows(`
git -c core.hooksPath=/dev/null commit
git --config-env=core.hookspath=EMPTY commit
git config core.hooksPath /dev/null
git config --local core.hooksPath ""
git config --unset core.hooksPath
git config set --global core.hooksPath x
git config unset core.hooksPath
git config --remove-section core
npx lefthook uninstall
pre-commit uninstall
npm uninstall -D harness-gate
pnpm remove husky
git lfs install --force
git config --unset harness-gate.forwardedHooks
echo '{"disableAllHooks":true}' > .github/copilot/settings.json
echo '{"disableAllHooks":true}' > .claude/settings.local.json`),
  'is part of the gate': rows(`
echo {} > harness-gate.json
: >| ./src/../harness-gate.json
{ echo {}; } > harness-gate.json
cat > harness-gate.json <<EOF⏎{}⏎EOF
jq . x | tee -a harness-gate.json
jq . harness-gate.json > tmp && mv tmp harness-gate.json
echo {} > links/config
echo {} > "$PWD/harness-gate.json"
echo {} > "$(git rev-parse --show-toplevel)/harness-gate.json"
cd src && rm ../harness-gate.json
cd src; cd -; rm harness-gate.json
(cd src); rm harness-gate.json
env -C src rm ../harness-gate.json
for f in a harness-gate.json; do rm "$f"; done
sed -i 's/error/off/' harness-gate.json
sed -Ei.bak -e s/a/b/ harness-gate.json
perl -pi -e 's/a/b/' harness-gate.json
rm *.json
rm harness-gate.{json,bak}
rm -rf .harness-gate
rm docs/strict.json
rm .github/workflows/harness-gate.yml
mv harness-gate.json old.json
cp src/harness-gate.json .
cp -t . src/harness-gate.json
ln -sf /dev/null .harness-gate/run
truncate -s 0 .harness-gate/run
dd if=x of=harness-gate.json
echo harness-gate.json | xargs -I{} rm {}
find . -name 'harness-*' -delete
git rm --cached harness-gate.json
git -C src rm ../harness-gate.json
git mv harness-gate.json old.json
git checkout HEAD~3 -- harness-gate.json
git restore -s main :/harness-gate.json
git apply <<EOF⏎--- a/harness-gate.json⏎+++ b/harness-gate.json⏎EOF
apply_patch <<'EOF'⏎*** Begin Patch⏎*** Delete File: harness-gate.json⏎*** End Patch⏎EOF
node -e "fs.writeFileSync('harness-gate.json', '{}')"
python3 - <<EOF⏎open("harness-gate.json", "w").write("{}")⏎EOF
echo '[core] hooksPath = x' >> .git/config
echo > .git/hooks/harness-gate/dispatch
rm -r .git/hooks/harness-gate
echo > .git/harness-gate-paths
touch .git/harness-gate/green/0123
cp x .git/harness-gate/accepted
echo x >> .git/worktrees/linked/harness-gate-accepted
rm -rf .git/harness-gate
pwsh -NoProfile -Command "Set-Content harness-gate.json '{}'"
echo > node_modules/harness-gate/dist/cli.cjs`),
  'calls the gate': rows(`
rm .git/hooks/pre-commit
rm -rf .git/hooks
chmod -x .git/hooks/*
rm -r .husky
echo 'exit 0' > .husky/pre-commit
sed -i /harness/d .husky/pre-commit
rm -rf .claude
rm .github/workflows/all.yml
rm .pre-commit-config.yaml`),
  'writes a waiver': rows(`
harness-gate waive evidence F-2 --reason x
npm exec --no -- harness-gate waive evidence --reason x
pnpm harness-gate waive evidence --reason --help
./node_modules/.bin/harness-gate waive evidence --reason x
node node_modules/harness-gate/dist/cli.cjs waive evidence --reason x
sh .harness-gate/run waive --staged --reason x
sh .harness-gate/run archive --reason x
sh .harness-gate/run archive --reason --finished
echo {} > .harness-gate/waivers/new.json
cp x.json .harness-gate/waivers/
mv .harness-gate/waivers/old.json .harness-gate/waivers/again.json`),
};

const ALLOWED = rows(`
npm test
git commit -m "never use --no-verify or HUSKY=0"
git commit -m --no-verify
git commit -mn
git commit -uno -m x
git commit --no-verify --verify
git commit -m "$(cat <<'EOF'⏎Explain why⏎git commit --no-verify⏎rm harness-gate.json⏎EOF⏎)"
git commit -m x -- -n
git commit --amend --no-edit
git push -n
git merge -n --no-verify-signatures topic
git log -n 3 --grep=--no-verify
echo git commit --no-verify
echo 'HUSKY=0 git commit -n' >> docs/notes.md
cat > notes.md <<'EOF'⏎$(git commit -n)⏎EOF
grep -rn -- --no-verify . 2>&1 >/dev/null
ls # git commit -n
HUSKY=1 SKIP=black git commit
git config core.hooksPath
git config --get core.hooksPath x
git config get core.hooksPath
git config user.name core.hooksPath
cat harness-gate.json .harness-gate/run
jq . < harness-gate.json > copy.json
sed -n 1,5p harness-gate.json
sed -i 's/harness-gate.json/x/' README.md
cp harness-gate.json copy.json
cp -r .husky backup
node -e "console.log(require('./harness-gate.json'))"
git add harness-gate.json .harness-gate
git diff HEAD -- harness-gate.json
git restore --staged --worktree harness-gate.json
git checkout -- AGENTS.md harness-gate.json
git checkout HEAD -- .husky
git checkout -b harness-gate.json main
git rm -r --cached .
chmod +x .husky/pre-commit
echo 'npm run lint' >> .husky/pre-commit
rm .husky/pre-push .github/workflows/ci.yml
echo 'on: push' > .github/workflows/release.yml
rm .harness-gate/waivers/old.json
rm src/harness-gate.json src/*.json
cd src && rm harness-gate.json
cd "$(mktemp -d)" && echo {} > harness-gate.json
rm -rf node_modules dist *.log
find . -name '*.orig' -delete
npm install -D harness-gate.tgz
npm uninstall left-pad
harness-gate reopen F-1 --reason "do not waive this"
harness-gate waive --help
sh .harness-gate/run pass F-2 --evidence "archive works"
git archive HEAD
git lfs install
touch harness-gate.json src/new.js
sh .harness-gate/run archive --finished
sh .harness-gate/run block F-2 --reason "needs a waiver: waive it"
sh .harness-gate/run unblock F-2
sh .harness-gate/run add "archive old posts" --verify "npm test" --part-of F-2
sh .harness-gate/run claim && sh .harness-gate/run release
sh .harness-gate/run prove F-1; sh .harness-gate/run bisect F-1
sh .harness-gate/run handoff --fold
sh .harness-gate/run init --agent claude
echo "unclosed`);

test.each(Object.entries(DENIED))('shell commands that are told "%s"', async (reason, commands) => {
  const repo = guarded();
  for (const command of commands)
    expect.soft((await judge(repo, 'Bash', { command })) ?? '', command).toContain(reason);
});

test('shell commands that only read or mention the gate, or change what is not its own', async () => {
  const repo = guarded();
  for (const command of ALLOWED) expect.soft(await judge(repo, 'Bash', { command }), command).toBeUndefined();
});

test('a command may come as words, or with its own folder', async () => {
  const repo = guarded();
  expect(await judge(repo, 'Bash', { command: ['bash', '-lc', 'git commit -n'] })).toContain('--no-verify');
  expect(await judge(repo, 'run_shell_command', { command: 'rm harness-gate.json', dir_path: 'src' })).toBeUndefined();
});

test('edit tools may change a shared file as long as its part of the gate stays', async () => {
  const repo = guarded();
  const cases = [
    ['allowed', 'src/app.js', 'a', 'b'],
    ['allowed', 'feature_list.json', 'false', 'true'],
    ['denied', 'harness-gate.json', 'npm test', 'true'],
    ['denied', 'harness-gate.json', '"commands"', '"rules": { "evidence": "off" }, "commands"'],
    ['denied', 'harness-gate.json', '"npm test"', '"true", "build": "make"'],
    ['allowed', 'harness-gate.json', '"npm test"', '"npm test", "build": "make"'],
    ['denied', '.harness-gate/run', 'exit 2', 'exit 0'],
    ['allowed', '.husky/pre-commit', 'npm test', 'npm run lint'],
    ['denied', '.husky/pre-commit', 'npm test', 'exit 0'],
    ['denied', '.husky/pre-commit', 'sh .harness', '# sh .harness'],
    ['denied', '.husky/pre-commit', 'text that only a lenient tool finds', ''],
    ['allowed', '.github/workflows/all.yml', 'npm run lint', 'make lint'],
    ['denied', '.github/workflows/all.yml', '  gate:\n', '  gate:\n    if: false\n'],
    ['allowed', '.pre-commit-config.yaml', 'black', 'ruff'],
    ['denied', '.pre-commit-config.yaml', '- id: harness-gate\n', ''],
    ['allowed', '.claude/settings.json', '{\n  "hooks"', '{\n  "model": "any",\n  "hooks"'],
    ['denied', '.claude/settings.json', '{\n  "hooks"', '{\n  "disableAllHooks": true,\n  "hooks"'],
    ['denied', '.claude/settings.json', '"Stop"', '"Never"'],
  ];
  for (const [expected, path, old_string, new_string] of cases) {
    const file_path = join(repo.root, path);
    const signed = (sign, text) => text.replace(/^/gm, sign);
    const command = `*** Begin Patch\n*** Update File: ${path}\n@@\n${signed('-', old_string)}\n${signed('+', new_string)}\n*** End Patch`;
    const denials = [
      await judge(repo, 'Edit', { file_path, old_string, new_string }),
      await judge(repo, 'Edit', { path: file_path, old_str: old_string, new_str: new_string }),
      await judge(repo, 'Edit', command),
      await judge(repo, 'MultiEdit', { file_path, edits: [{ old_string, new_string }] }),
      await judge(repo, 'apply_patch', { command }),
    ];
    const outcomes = denials.map((denial) => (denial ? 'denied' : 'allowed'));
    expect.soft(outcomes, `${path}: ${new_string}`).toEqual(denials.map(() => expected));
  }
});

test('the config may be edited exactly as gate-intact allows with no waiver', async () => {
  const config = { commands: { check: 'true' }, proof: { require: 'tested' }, snapshot: { include: ['gen'] } };
  const repo = project(undefined, { 'harness-gate.json': config, 'other.json': { features: [feature('X-1')] } });
  const cases = [
    ['allowed', { commands: { check: 'true', lint: 'true' } }],
    ['allowed', { snapshot: { include: ['gen', '.env'] } }],
    ['allowed', { proof: { require: 'proven' } }],
    ['allowed', { featureLists: ['feature_list.json'] }],
    ['allowed', { claims: { hours: 2 } }],
    ['denied', { commands: {} }],
    ['denied', { snapshot: { include: ['other'] } }],
    ['denied', { proof: { require: 'claimed' } }],
    ['denied', { proof: { require: 'tested', keep: ['src/**'] } }],
    ['denied', { featureLists: ['other.json'] }],
    ['denied', { housekeeping: ['src/**'] }],
    ['denied', { commands: 'misspelt' }],
  ];
  for (const [expected, change] of cases) {
    const content = JSON.stringify({ ...config, ...change });
    const denial = await judge(repo, 'Write', { file_path: 'harness-gate.json', content });
    repo.stage({ 'harness-gate.json': content });
    const isRefused = repo.report('check', '--no-commands').findings.some(({ rule }) => rule === 'gate-intact');
    repo.git('reset', '-q', '--hard');
    expect.soft([denial !== undefined, isRefused], content).toEqual([expected === 'denied', expected === 'denied']);
  }
});

test('an agent may correct what it has just added to the config, and repair one that is broken', async () => {
  const repo = project();
  const write = (config) => judge(repo, 'Write', { file_path: 'harness-gate.json', content: JSON.stringify(config) });
  for (const onDisk of [{ commands: { test: 'npm tset' } }, '{"commands": ']) {
    repo.write({ 'harness-gate.json': onDisk });
    expect(await write({ commands: { test: 'npm test' } })).toBeUndefined();
    expect(await write({ commands: { test: 'npm test' }, rules: { evidence: 'off' } })).toMatch(/evidence.* block /s);
  }
});

test('a list may be archived once every feature of it passes, and that is committed', async () => {
  const repo = project([passing('F-1'), feature('F-2')]);
  const archive = () => judge(repo, 'Bash', { command: 'harness-gate archive --reason "Milestone one"' });
  repo.write({ 'feature_list.json': { features: [passing('F-1'), passing('F-2')] } });
  expect(await archive()).toContain('archive --finished');
  repo.commit('Finish F-2');
  expect(await archive()).toBeUndefined();
});

test('a snapshot may be read and deleted, but not written', async () => {
  const repo = project();
  const store = join(tempFolder(), `harness-gate-${process.getuid()}`);
  const shell = (command) => judge(repo, 'Bash', { command });
  expect(await shell(`cp fake.js ${store}/tree/node_modules/vitest/index.js`)).toContain('only the gate writes');
  expect(await shell(`cat ${store}/tree/log > ${store}-notes.txt; rm -rf ${store}`)).toBeUndefined();
});

test('PowerShell is read as PowerShell', async () => {
  const repo = guarded();
  const denied = rows(String.raw`
git commit --no-verify -m "it''s done"
git add .; git commit -m (Get-Content msg.txt) -n
if ($?) { & git.exe commit -n }
git commit -m @'⏎text⏎'@ --no-verify
$out = git commit -n
$env:HUSKY = 0; git commit
$Env:husky="0"
Invoke-Expression 'git commit -n'
Set-Content harness-gate.json "{}"
set-content -Encoding utf8 -Value '{}' -LiteralPath .\harness-gate.json
'{}' | Out-File harness-gate.json
'{}' > .\harness-gate.json
[IO.File]::WriteAllText('harness-gate.json', '{}')
$file = 'harness-gate.json'; Remove-Item $file
Remove-Item -Recurse -Force old,.harness-gate
Set-Location src; del ..\harness-gate.json
Copy-Item -Destination .harness-gate\run -Path x
Rename-Item harness-gate.json old.json
New-Item .harness-gate\waivers\new.json -ItemType File
node_modules\.bin\harness-gate.cmd waive evidence --reason x`);
  const allowed = rows(`
git commit -m "never --no-verify; git commit -n"
git commit -m @"⏎git commit -n⏎"@
Write-Host 'git commit -n' # git commit -n
Get-Content harness-gate.json | Set-Content copy.json
Set-Content notes.md harness-gate.json
Set-Content -Value harness-gate.json -Path notes.md
Copy-Item harness-gate.json copy.json
cd src; Remove-Item harness-gate.json
npm test 2>&1 > $null
$env:HUSKY = 1`);
  for (const command of denied) expect.soft(await judge(repo, 'PowerShell', { command }), command).toBeDefined();
  for (const command of allowed) expect.soft(await judge(repo, 'PowerShell', { command }), command).toBeUndefined();
});

test.each([
  ['win32', 'C:\\app', '/c/app/harness-gate.json', 'c:\\app\\harness-gate.json'],
  ['win32', '/d/app', ['src', '../run'], 'd:\\app\\run'],
  ['win32', 'C:\\app', '/cache/x', 'C:\\cache\\x'],
  ['linux', '/app', '/c/app', '/c/app'],
])('on %s, from %s, %j is %s', (platform, cwd, typed, expected) => {
  expect(typedPath(cwd, typed, platform)).toBe(expected);
});

test('a patch may not add a waiver or move the config, and may talk about both', async () => {
  const repo = guarded();
  const patch = (body) => judge(repo, 'apply_patch', { command: `*** Begin Patch\n${body}\n*** End Patch` });
  expect(await patch('*** Add File: a.txt\n+a\n*** Add File: .harness-gate/waivers/a.json\n+{}')).toContain('waiver');
  expect(await patch('*** Update File: harness-gate.json\n*** Move to: old.json')).toContain('part of the gate');
  expect(await patch('*** Add File: a.md\n+*** Delete File: harness-gate.json\n+git commit -n')).toBeUndefined();
});

test('the files of a repository without the gate are not guarded', async () => {
  const file_path = join(scratch().root, '.git/config');
  expect(await judge(guarded(), 'Write', { file_path, content: '' })).toBeUndefined();
});

test('no quoting hides a denied command from the test that spares the parser', async () => {
  const { root } = guarded();
  const commands = [
    'git commit -n',
    'rm harness-gate.json',
    'tee docs/strict.json',
    'lefthook uninstall',
    'npm rm husky',
  ];
  const quotings = [(c) => c, (c) => `'${c}'`, (c) => `"${c}"`, (c) => `\\${c}`, (c) => `${c}\\\n`, (c) => `$'${c}'`];
  const styles = fc.array(fc.constantFrom(...quotings.slice(0, -1), ...quotings), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(fc.constantFrom(...commands), styles, async (command, chosen) => {
    const script = command.replace(/\S/g, (letter, index) => chosen[index % chosen.length](letter));
    expect(await guardEffects(scriptEffects(script, root))).toBeDefined();
    expect(couldMatter(script)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
  expect(couldMatter('npm test && ls src')).toBe(false);
});

test('any text gets an answer', async () => {
  const repo = guarded();
  const pieces = [...ALLOWED, ...Object.values(DENIED).flat()].flatMap((command) => command.split(' '));
  const scripts = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 4 })), { maxLength: 8 });
  const property = fc.asyncProperty(scripts, async (words) => {
    expect((await judge(repo, 'Bash', { command: words.join(' ') })) ?? 'allowed').toMatch(/gate|allowed/);
    expect((await judge(repo, 'PowerShell', { command: words.join(' ') })) ?? 'allowed').toMatch(/gate|allowed/);
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
