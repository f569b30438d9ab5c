// Turns what the probes wrote into reports.

import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDefined, unique } from '../../support/collections.ts';
import { pathInside } from '../../support/paths.ts';
import { isResults, type JournalLine } from './probes/journal-lines.ts';
import { onceEach, type TestReport, type TestResult } from './report.ts';
import { type OuterCommand, rerunCommand } from './rerun.ts';

/** In the order in which the runners started. */
export function readJournals(folder: string, origin: OuterCommand): TestReport[] {
  return readdirSync(folder)
    .sort()
    .map((name) => {
      const lines = linesOf(join(folder, name));
      const [launch = 'open'] = lines;
      const rerun = launch === 'open' || isResults(launch) ? undefined : rerunCommand(launch, origin);
      const runner = decodeURIComponent(name.slice(name.lastIndexOf('_') + 1));
      return { ...reportOf(runner, lines, origin.root), ...(rerun && { rerun }) };
    });
}

/** A line that was cut short is left out. It leaves its part of the run open. */
function linesOf(path: string): JournalLine[] {
  return readFileSync(path, 'utf8')
    .split('\n')
    .flatMap((line) => {
      try {
        return [JSON.parse(line)];
      } catch {
        return [];
      }
    });
}

function reportOf(runner: string, lines: readonly JournalLine[], root: string): TestReport {
  const results = lines.filter(isResults);
  const tests = results
    .flatMap((result) => result.tests)
    .map(({ titles, outcome, ...paths }): TestResult => {
      const [file, entry] = [fromRoot(root, paths.file), fromRoot(root, paths.entry)];
      return {
        file,
        // A table of cases can put the path of a fixture in a title.
        titles: titles.map((title) => title.replaceAll(root, '.')),
        outcome,
        ...(isDefined(entry) && entry !== file && { entry }),
        runner,
      };
    });
  return {
    runner,
    complete: results.length > 0 && lines.length === 2 * results.length,
    tests: onceEach(tests),
    unloaded: unique(results.flatMap((result) => result.unloaded).map((file) => fromRoot(root, file))),
  };
}

/** A file outside the tree has no name that would be the same on another machine. */
export function fromRoot(root: string, path: string | null | undefined): string | undefined {
  return (path && pathInside(root, resolve(root, path))) || undefined;
}
