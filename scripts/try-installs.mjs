// Installs HEAD in each way that the docs offer, and sees the gate refuse a commit. Too slow for the test suite:
// an install from a git URL fetches the build tools and builds. Needs a POSIX shell.
import { execSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';

const scratch = mkdtempSync(join(tmpdir(), 'harness-gate-installs-'));
const settings = { ...process.env, GIT_CONFIG_GLOBAL: devNull, npm_config_audit: 'false', npm_config_fund: 'false' };
const run = (command, cwd, env = settings) => execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();

function tryInstall(source, isGlobal) {
  const folder = mkdtempSync(join(scratch, 'try-'));
  const [project, prefix] = [join(folder, 'project'), join(folder, 'prefix')];
  const env = { ...settings, PATH: join(prefix, 'bin') + delimiter + process.env.PATH };
  mkdirSync(project);
  run('git init -q && git config user.name Test && git config user.email test@example.com', project);
  writeFileSync(join(project, '.gitignore'), 'node_modules\n');
  writeFileSync(join(project, 'feature_list.json'), '[{ "id": "F-1", "description": "It works", "passes": false }]');
  // With a package.json, init also needs the package's own dependency, husky.
  run('npm init -y', project);
  if (isGlobal) run(`npm install --global --prefix "${prefix}" "${source}" && harness-gate init`, project, env);
  else run(`npm install --save-dev "${source}" && npm exec --no -- harness-gate init`, project);
  run('git add -A && git commit -m "Install harness-gate" && sh .harness-gate/run doctor', project);
  writeFileSync(join(project, 'feature_list.json'), '[]');
  const { status, stderr } = spawnSync('git', ['commit', '-am', 'F-1: drop it'], {
    cwd: project,
    env,
    encoding: 'utf8',
  });
  if (status === 0 || !stderr.includes('features-kept')) throw new Error(`The gate did not refuse.\n${stderr}`);
}

try {
  const clone = join(scratch, 'clone');
  run(`git clone -q . "${clone}"`, join(import.meta.dirname, '..'));
  const sources = { tarball: join(clone, run('npm pack --silent', clone)), 'git URL': `git+${pathToFileURL(clone)}` };
  for (const [name, source] of Object.entries(sources)) {
    for (const isGlobal of [false, true]) {
      const label = `${name}, ${isGlobal ? 'global' : 'dev dependency'}`;
      try {
        tryInstall(source, isGlobal);
        console.log(`✔ ${label}`);
      } catch (error) {
        console.log(`✖ ${label}\n${error.message}`);
        process.exitCode = 1;
      }
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
