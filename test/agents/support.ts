import { expect } from 'vitest';
import { AGENT_SETTINGS } from '../../src/gate/policy/manifest.ts';
import { copyOf, feature, passing, project } from '../support/repo.ts';

/** A project on which init has installed the gate for these agents. */
export function gated(agents = ['claude'], files = {}) {
  return copyOf(['agents', agents, files], () => {
    const repo = project([passing('F-1'), feature('F-2')], files);
    expect(repo.gate('init', ...agents.flatMap((name) => ['--agent', name])).code).toBe(0);
    repo.commit('Install the gate');
    return repo;
  });
}

/** Runs the command that the agent's settings file has for the event, as the agent would. */
export function fire(repo, agent, event, fields = {}, options = {}) {
  const [entry] = JSON.parse(repo.read(AGENT_SETTINGS[agent])).hooks[event];
  if (entry.matcher) expect(fields.tool_name).toMatch(new RegExp(`^(?:${entry.matcher})$`));
  const identity =
    agent === 'cursor'
      ? { conversation_id: 'one', workspace_roots: [repo.root] }
      : { session_id: 'one', cwd: repo.root };
  return repo.run('sh', ['-c', entry.command ?? entry.hooks[0].command], {
    input: JSON.stringify({ hook_event_name: event, ...identity, ...fields }),
    env: { [`${agent.toUpperCase()}_PROJECT_DIR`]: repo.root },
    ...options,
  });
}

export function answerTo(...args) {
  const { code, stdout, stderr } = fire(...args);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return JSON.parse(stdout);
}
