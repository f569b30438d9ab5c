import type { Finding } from '../gate/judge/verdict.ts';
import { followLine } from '../git/follow-line.ts';
import type { Repository } from '../git/repository.ts';
import { adviceFor } from '../report/markdown.ts';
import { RULES } from '../rules/index.ts';
import { groupBy } from '../support/collections.ts';
import type { EventRange } from './event.ts';
import { annotate, type Severity } from './log.ts';

/** Of each severity, GitHub keeps this many for a step. */
const MOST_ANNOTATIONS = 10;

export async function annotateFindings(
  repo: Repository,
  findings: readonly Finding[],
  event: EventRange,
): Promise<void> {
  const severityOf = (finding: Finding): Severity => (finding.waiver ? 'notice' : finding.level);
  for (const [severity, alike] of groupBy(findings, severityOf)) {
    for (const finding of oneOfEachRuleFirst(alike).slice(0, MOST_ANNOTATIONS)) {
      const { rule, commit, file, message, output } = finding;
      annotate(severity, [message, adviceFor(finding), output ?? ''].join('\n').trimEnd(), {
        title: commit ? `${rule} in ${commit.slice(0, 7)}` : rule,
        file: file ?? undefined,
        startLine: await lineAtHead(repo, finding, event),
      });
    }
  }
}

function oneOfEachRuleFirst(findings: readonly Finding[]): Finding[] {
  const byRule = [...groupBy(findings, (finding) => finding.rule).values()];
  return [...byRule.map(([first]) => first), ...byRule.flatMap((alike) => alike.slice(1))];
}

/** GitHub shows annotations on the head commit, where later commits may have moved the line. */
async function lineAtHead(
  repo: Repository,
  { rule, commit, file, line }: Finding,
  { tip, range: { head } }: EventRange,
): Promise<number | undefined> {
  if (file === null || line === null) return undefined;
  const fromCommand = RULES[rule].check === undefined;
  return followLine(repo, file, line, [commit ?? (fromCommand ? tip : head), head]);
}
