// Stands in for GitHub: the API on loopback, a checkout as actions/checkout leaves it, and the runner.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { feature, passing, ROOT, scratch, tempFolder } from '../support/repo.ts';

export const TOKEN = 'token-of-the-job';
export const ZEROS = '0'.repeat(40);
const manifest = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));

/**
 * `routes` maps "GET /pulls/1" to a body, to an HTTP status, to a `Response`, or to a function of the request's body.
 * Arrays are paged.
 */
export async function mockApi(routes = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const route = `${request.method} ${url.pathname.replace('/repos/org/demo', '')}`;
    const body = request.method === 'GET' ? undefined : await json(request);
    requests.push({ route, body });
    let answer = request.headers.authorization === `token ${TOKEN}` ? (routes[route] ?? 404) : 401;
    if (typeof answer === 'function') answer = answer(body);
    if (Array.isArray(answer)) {
      const [page, size] = [Number(url.searchParams.get('page') ?? 1), Number(url.searchParams.get('per_page') ?? 30)];
      url.searchParams.set('page', String(page + 1));
      if (page * size < answer.length) response.setHeader('link', `<${url}>; rel="next"`);
      answer = answer.slice((page - 1) * size, page * size);
    }
    if (answer instanceof Response) {
      response.writeHead(answer.status, Object.fromEntries(answer.headers));
      return response.end(await answer.text());
    }
    const failed = typeof answer === 'number';
    response.writeHead(failed ? answer : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(failed ? { message: 'Refused' } : answer));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, routes };
}

/** One commit, detached, as by default; or every branch in full, as with `fetch-depth: 0`. */
export function checkout(origin, sha, { full = false } = {}) {
  const clone = scratch();
  Object.assign(clone.env, origin.env);
  const steps = 'git remote add origin "$1" && git fetch -q --no-tags origin $2 "$3" && git checkout -q --detach $2';
  clone.shell(steps, [
    pathToFileURL(origin.root).href,
    sha,
    full ? '+refs/heads/*:refs/remotes/origin/*' : '--depth=1',
  ]);
  return clone;
}

/** Commits on the branch "work", which starts from main, and returns to main. Each commit is [message, files]. */
export function onBranch(origin, ...commits) {
  origin.git('checkout', '-q', ...(origin.git('branch', '--list', 'work') ? [] : ['-b']), 'work');
  const shas = commits.map(([message, files]) => origin.commit(message, files));
  origin.git('checkout', '-q', 'main');
  return shas;
}

/** The event for a pull request from "work" to main, with GitHub's trial merge as its commit. */
export function pullRequest(origin, fields = {}) {
  const [base, head] = origin.git('rev-parse', 'main', 'work').split('\n');
  origin.git('checkout', '-q', '--detach', base);
  origin.git('merge', '-q', '--no-ff', '-m', `Merge ${head} into ${base}`, head);
  const sha = origin.git('rev-parse', 'HEAD');
  origin.git('update-ref', 'refs/pull/1/merge', sha);
  origin.git('checkout', '-q', 'main');
  const pull = { number: 1, title: 'Some work', body: null, base: { ref: 'main', sha: base }, head: { sha: head } };
  const payload = { number: 1, pull_request: { ...pull, ...fields } };
  return { name: 'pull_request', ref: 'refs/pull/1/merge', sha, head, payload };
}

export function push(before, after, ref = 'refs/heads/main') {
  return { name: 'push', ref, sha: after, payload: { ref, before, after, deleted: after === ZEROS } };
}

export const list = (...features) => ({ 'feature_list.json': { features } });
export const handoff = (note) => ({ 'session-handoff.md': `# Handoff\n\n${note}\n` });
/** For the default project of three open features. */
export const honestPass = [
  'Finish F-1',
  { ...list(passing('F-1'), feature('F-2'), feature('F-3')), ...handoff('Login works and search is next.') },
];
export const removal = ['Tidy up F-1', { ...list(feature('F-1'), feature('F-2')) }];

/** The workflow commands that the runner would obey. */
function commandsIn(log) {
  const commands = [];
  let resume: string | undefined;
  for (const line of log.split(/\r\n?|\n/)) {
    const [, name, properties = '', message] =
      /^\s*::([^ :]+)(?: (.*?))?::(.*)$/.exec(line) ?? /##\[([^ \]]+)(?: (.*?))?\](.*)$/.exec(line) ?? [];
    if (resume) resume = name === resume ? undefined : resume;
    else if (name === 'stop-commands') resume = message;
    else if (name) {
      const pairs = properties.split(',').map((pair) => pair.split('=').map(decodeURIComponent));
      commands.push({
        name,
        ...Object.fromEntries(pairs.filter(([key]) => key)),
        message: decodeURIComponent(message),
      });
    }
  }
  return commands;
}

/** Starts the Action as the runner does, in a default checkout of the event's commit unless one is given. */
export async function runAction(
  origin,
  event,
  { inputs = {}, api = undefined, clone = undefined, env = {}, root = ROOT } = {},
) {
  const workspace = clone ?? checkout(origin, event.sha);
  const temp = tempFolder();
  const file = (name, content = '') => {
    writeFileSync(join(temp, name), content);
    return join(temp, name);
  };
  const defaults = Object.entries(manifest.inputs).map(([name, input]) => [name, input.default]);
  const given = Object.entries({ ...Object.fromEntries(defaults), token: TOKEN, ...inputs });
  const child = spawn(process.execPath, [join(root, manifest.runs.main)], {
    cwd: workspace.root,
    env: {
      ...workspace.env,
      ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
      CI: 'true',
      RUNNER_TEMP: temp,
      GITHUB_API_URL: (api ?? (await mockApi())).url,
      GITHUB_REPOSITORY: 'org/demo',
      GITHUB_WORKSPACE: workspace.root,
      GITHUB_EVENT_NAME: event.name,
      GITHUB_EVENT_PATH: file('event', JSON.stringify({ repository: { default_branch: 'main' }, ...event.payload })),
      GITHUB_REF: event.ref,
      GITHUB_SHA: event.sha,
      GITHUB_RUN_ATTEMPT: '1',
      GITHUB_OUTPUT: file('output'),
      GITHUB_STEP_SUMMARY: file('summary'),
      ...env,
    },
  });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const written = readFileSync(join(temp, 'output'), 'utf8').matchAll(/^(\w+)<<(.+)\r?\n(.*)\r?\n\2/gm);
  const outputs = Object.fromEntries([...written].map(([, name, , value]) => [name, value]));
  const report = outputs.report && JSON.parse(readFileSync(outputs.report, 'utf8'));
  return {
    code,
    log: stdout + stderr,
    annotations: commandsIn(stdout + stderr),
    outputs,
    report,
    summary: readFileSync(join(temp, 'summary'), 'utf8'),
    /** The rules that fail the job, or why it could not run. */
    errors: report
      ? report.findings.filter(({ level, waived }) => level === 'error' && !waived).map(({ rule }) => rule)
      : stdout + stderr,
  };
}
