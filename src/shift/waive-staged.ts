// Writes every waiver that the staged change needs.

import { judgeStaged, stagedChange } from '../gate/checks/staged.ts';
import type { Gate } from '../gate/history/context.ts';
import { type Finding, isBlocking, type Verdict } from '../gate/judge/verdict.ts';
import { withAlsoStaged } from '../git/also-staged.ts';
import { RULES } from '../rules/index.ts';
import { groupBy, isDefined, unique } from '../support/collections.ts';
import { writeWaiver } from './waivers.ts';

export interface StagedWaivers {
  /** Each new waiver, with the findings that it lifts. */
  written: { file: string; findings: [Finding, ...Finding[]] }[];
  /** On the staged change together with the new waivers. */
  verdict: Verdict;
}

/**
 * Judges again after each round of waivers. A waived change to the config decides which other rules apply,
 * and commands run only once no other rule has an error.
 */
export async function waiveStaged(
  gate: Gate,
  reason: string,
  { message, amend = false }: { message?: string; amend?: boolean },
): Promise<StagedWaivers> {
  const written: StagedWaivers['written'] = [];
  for (;;) {
    const files = written.map(({ file }) => file);
    const verdict = await withAlsoStaged(gate.repo, files, async (repo) =>
      judgeStaged({ ...gate, repo }, await stagedChange({ ...gate, repo }, amend), { message, commands: 'remember' }),
    );
    const errors = verdict.findings.filter(isBlocking);
    const ofConfig = errors.filter(({ rule }) => RULES[rule].guardsConfig);
    for (const [rule, findings] of groupBy(ofConfig.length > 0 ? ofConfig : errors, (finding) => finding.rule)) {
      const names = findings.map(({ feature, featureText }) => featureText || feature || undefined);
      const isLimited = RULES[rule].namesFeatures && names.every(isDefined);
      const file = await writeWaiver(gate, rule, isLimited ? unique(names.filter(isDefined)) : [], reason);
      if (!files.includes(file)) written.push({ file, findings });
    }
    if (written.length === files.length) return { written, verdict };
  }
}
