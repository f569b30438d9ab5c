import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'vitest';
import { collectReports } from '../../src/proof/reports/collect.ts';
import { ROOT, repoAt, tempFolder } from '../support/repo.ts';

/** A folder of files in which commands run as the gate runs them, with or without collecting their reports. */
export function workspace(files, modules = join(ROOT, 'node_modules')) {
  const folder = repoAt(tempFolder());
  const { root } = folder;
  folder.write(files);
  if (modules) symlinkSync(modules, join(root, 'node_modules'));
  const inherited = Object.entries(folder.env).filter(([name]) => !/^(?:VITEST|TEST$|NODE_ENV$|npm_)/.test(name));
  const path = join(root, 'node_modules', '.bin') + delimiter + folder.env.PATH;
  const baseEnv = { ...Object.fromEntries(inherited), NO_COLOR: '1', PATH: path };

  function plain(run, env = baseEnv) {
    const { status, stdout } = spawnSync('/bin/sh', ['-c', `exec 2>&1; ${run}`], { cwd: root, env, encoding: 'utf8' });
    return { status, output: stdout };
  }

  async function collect(run, options = {}) {
    const collector = await collectReports({
      cwd: root,
      run,
      junit: [],
      ...options,
      env: { ...baseEnv, ...options.env },
    });
    const result = plain(run, collector.env);
    const reports = await collector.finish();
    const tests = reports.flatMap((report) => report.tests);
    return {
      ...result,
      reports,
      tests,
      outcomes: Object.fromEntries(tests.map((test) => [[test.file, ...test.titles].join(' > '), test.outcome])),
      unloaded: reports.flatMap((report) => report.unloaded).sort(),
      states: reports.map((report) => `${report.runner}${report.complete ? '' : ', incomplete'}`),
    };
  }

  /** Also checks that collecting changed neither the exit code nor the output, apart from times. */
  async function collectUnseen(run, tidy = (output) => output) {
    const without = plain(run);
    const collected = await collect(run);
    const steady = (output) =>
      tidy(output.replace(/ ?\(\d+ m?s\)/g, '').replace(/\d+\.\d+(?:m?s)?|\d+ ?m?s\b|\d\d:\d\d:\d\d/g, 'T'));
    expect(steady(collected.output)).toBe(steady(without.output));
    expect(collected.status).toBe(without.status);
    return collected;
  }

  return { root, write: folder.write, read: folder.read, plain, collect, collectUnseen };
}

/** For a test to assert: true if nothing in its environment points to the gate's probes. */
export const SEES_NO_PROBES = `!Object.entries(process.env).some((entry) => /harness.gate.(reports|journal)/i.test(entry.join()))`;
