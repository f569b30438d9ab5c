import { describeFeature, handleOf } from '../features/feature.ts';
import { withGate } from '../gate/history/context.ts';
import type { Commit } from '../git/commits.ts';
import { subjectOf } from '../git/commits.ts';
import { someTests } from '../rules/proof-advice.ts';
import type { Bisection } from '../shift/bisect.ts';
import { bisectFeature } from '../shift/bisect.ts';
import { formatJson } from '../support/json.ts';
import { clip, listSome, plural } from '../support/text.ts';
import { print, write } from './output.ts';

/** Exits with 1 if the feature works at HEAD, as there is then no commit to name. */
export function bisect(name: string, options: { format: string; list?: string }): Promise<number> {
  return withGate({ ...options, writesTrees: true }, async (gate) => {
    const result = await bisectFeature(gate, name);
    const found = result.outcome === 'found' ? result : undefined;
    if (options.format === 'json') {
      write(
        formatJson({
          version: 1,
          id: handleOf(result.feature),
          commit: found?.bad.sha ?? null,
          lastGood: found?.lastGood?.sha ?? null,
          untold: found?.untold.map(({ sha }) => sha) ?? [],
          tests: found?.failed ?? [],
        }),
      );
    } else print(bisectionText(result));
    return found ? 0 : 1;
  });
}

function bisectionText(result: Bisection): string {
  const name = describeFeature(result.feature);
  if (result.outcome === 'works')
    return `${name} works at HEAD, so no commit broke it. If it fails in the work tree, the cause is not committed: see git status.`;
  const { bad, lastGood, untold, failed, runs } = result;
  const line = ({ sha, message }: Commit): string => `${sha.slice(0, 7)} ${clip(subjectOf(message), 72)}`;
  return [
    `${name} ${failed.length > 0 ? `fails ${someTests(failed)}` : 'no longer works'}. Found in ${plural(runs, 'run')}:`,
    `  First bad commit: ${line(bad)}`,
    `  Last good commit: ${lastGood ? line(lastGood) : 'none since it was marked as passing. The cause may lie outside git, as in a dependency.'}`,
    ...(untold.length > 0
      ? [`  Its tests gave no result in between, so it may also be: ${listSome(untold.map(line), 5)}`]
      : []),
    `See what changed: git show ${bad.sha.slice(0, 7)}`,
  ].join('\n');
}
