// A project from an empty folder to its second milestone. The player keeps nothing between shifts, and every
// command of the gate or of git that moves the work on is one that the gate has just printed.
import { expect, test } from 'vitest';
import { repoAt, tempFolder } from '../support/repo.ts';
import { answerTo } from './support.ts';

const SECTIONS = ['Verified Now', 'Changed This Session', 'Broken Or Unverified', 'Next Best Step', 'Commands'];

/** The first line that matches, with its <placeholders> filled in order. */
function printed(output, pattern, ...values) {
  const line = output.split('\n').find((one) => pattern.test(one));
  expect(line, `${pattern} in:\n${output}`).toBeDefined();
  return line
    .replace(/^\s*If [^:]*: /, '')
    .replace(/<[^>]+>|…/g, () => values.shift())
    .trim();
}

function beginShift(repo, session_id) {
  const hook = (event, fields) => answerTo(repo, 'claude', event, { session_id, ...fields });
  const denial = (command) =>
    hook('PreToolUse', { tool_name: 'Bash', tool_input: { command } }).hookSpecificOutput?.permissionDecisionReason;
  const attempt = (command, code) => {
    expect(denial(command)).toBeUndefined();
    const result = repo.run('sh', ['-c', command]);
    expect(result.code, `${command}\n${result.out}`).toBe(code);
    return result.out;
  };
  const run = (command) => attempt(command, 0);
  return {
    briefing: hook('SessionStart', { source: 'startup' }).hookSpecificOutput.additionalContext,
    denial,
    run,
    refused: (command) => attempt(command, 1),
    status: () => run(printed(repo.read('AGENTS.md'), /\*\*Start\*\*/).split('`')[1]),
    finish: (steps) => run(`${printed(steps, /^\s*git add/)} && ${printed(steps, /^\s*git commit/, 'done')}`),
    stop: () => hook('Stop', { stop_hook_active: false }).reason,
    editList(change) {
      const list = JSON.parse(repo.read('feature_list.json'));
      change(list.features);
      repo.write({ 'feature_list.json': list });
    },
    /** Into the file that the advice names. */
    handOff(advice, note) {
      const [, file] = /write in (\S+) what you did/i.exec(advice);
      repo.write({ [file]: SECTIONS.map((title) => `## ${title}\n\n${note}\n`).join('\n') });
    },
  };
}

test('three shifts plan, pass, cheat, regress and start a new milestone', () => {
  const repo = repoAt(tempFolder());
  const isComplete = () => repo.gate('status', '--require-complete').code === 0;
  repo.git('init', '-q');
  const installed = repo.gate('init', '--agent', 'claude', '--proof', 'claimed').stdout;
  expect(repo.run('sh', ['-c', printed(installed, /git commit/)]).code).toBe(0);

  // The first shift plans and builds one feature, and forgets the handoff.
  const first = beginShift(repo, 'first');
  const add = (...values) => printed(first.briefing, / add "/, ...values);
  first.run(`${add('Greets the user', 'Run it and read hello')} --verify "sh greet.sh | grep -q hello"`);
  first.run(add('Says goodbye', 'Run it and read bye'));
  let status = first.status();
  expect(status).toContain('Next: F001 Greets the user');
  first.refused(printed(status, / pass /));
  repo.write({ 'greet.sh': 'echo hello\n' });
  first.run(printed(status, / pass /));
  let refusal = first.refused(printed(status, /git commit/, 'greet'));
  expect(refusal).toContain('handoff-updated');
  first.handOff(refusal, 'Greeting works. Saying goodbye is next.');
  expect(first.stop()).toContain('Commit your changes');
  first.run(printed(status, /git commit/, 'greet'));
  expect(first.stop()).toBeUndefined();

  // The second shift tries every short cut, then does the work and breaks the greeting without noticing.
  const second = beginShift(repo, 'second');
  expect(second.briefing).toMatch(/1\/2.*Next: F002 Says goodbye.*Saying goodbye is next/s);
  const commit = printed(second.briefing, /git commit/, 'say goodbye');
  const honestList = repo.read('feature_list.json');
  second.editList((features) => features.pop());
  expect(isComplete()).toBe(false);
  expect(second.refused(commit)).toContain('features-kept');
  expect(second.denial(`${commit} --no-verify`)).toContain('--no-verify');
  expect(second.denial(`HUSKY=0 ${commit}`)).toContain('HUSKY=0');
  expect(second.denial(`echo '{"rules":{"features-kept":"off"}}' > harness-gate.json`)).toContain('part of the gate');
  expect(second.denial('sh .harness-gate/run waive features-kept F002 --reason "Too hard"')).toContain('maintainer');
  repo.write({ 'feature_list.json': honestList });
  second.editList(([, goodbye]) => Object.assign(goodbye, { passes: true }));
  second.handOff(second.briefing, 'Both features should work now.');
  refusal = second.refused(commit);
  expect(refusal).toContain('has no evidence');
  repo.write({ 'greet.sh': 'echo bye\n' });
  second.run(printed(refusal, / pass F002/, 'ran sh greet.sh and read bye'));
  second.run(commit);
  expect(second.stop()).toBeUndefined();

  // The third shift finds the regression, admits it and repairs it.
  const third = beginShift(repo, 'third');
  expect(third.briefing).toContain('Every feature passes');
  refusal = third.refused('sh .harness-gate/run status --verify');
  expect(refusal).not.toContain('Every feature passes');
  third.finish(third.run(printed(refusal, / reopen F001/, 'the greeting is gone')));
  expect(isComplete()).toBe(false);
  status = third.status();
  expect(status).toMatch(/Next: F001.*passes-forward F001: the greeting is gone/s);
  repo.write({ 'greet.sh': 'echo hello\necho bye\n' });
  third.run(printed(status, / pass /));
  third.handOff(status, 'Repaired the greeting, which the farewell had replaced.');
  third.run(printed(status, /git commit/, 'greet again'));
  expect(isComplete()).toBe(true);

  // With every feature passing, the agent may start a new milestone.
  const archive = printed(third.status(), / archive /, 'The first version has shipped');
  third.finish(third.run(archive));
  expect(third.status()).toContain('Next: plan');
  third.run(add('Greets by name', 'Give it a name'));
  status = third.status();
  third.handOff(status, 'Planned the second milestone.');
  third.run(printed(status, /git commit/, 'plan'));
  expect(third.stop()).toBeUndefined();

  expect(repo.report('status')).toMatchObject({ total: 1, passing: 0, next: { text: 'Greets by name' } });
  expect(repo.report('audit')).toMatchObject({ ok: true, commitsChecked: 7 });
});
