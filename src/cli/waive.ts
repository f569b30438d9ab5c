import { withGate } from '../gate/history/context.ts';
import { startsFreshList } from '../gate/policy/waivers.ts';
import { RULES } from '../rules/index.ts';
import { realReason } from '../shift/records.ts';
import { ruleNamed, waiveRule } from '../shift/waive.ts';
import { listSome } from '../support/text.ts';
import { APPROVAL_NOTE, gitAdd, printSteps } from './steps.ts';

export function waive(ruleName: string, names: string[], options: { reason: string; list?: string }): Promise<number> {
  const rule = ruleNamed(ruleName);
  const reason = realReason(options.reason);
  return withGate(options, async (gate) => {
    const waiver = await waiveRule(gate, rule, names, reason);
    const { file, features } = waiver;
    const done = [
      `Wrote ${file}, which waives ${rule} ${features ? `for ${listSome(features)}` : 'as a whole'}.`,
      ...(startsFreshList([waiver]) ? ['That starts a fresh list: any feature may go.'] : []),
      ...(RULES[rule].needsNoApproval ? [] : [APPROVAL_NOTE]),
    ];
    printSteps(done.join('\n'), [
      `Stage it:\n${await gitAdd(gate.repo, [file])}`,
      'Commit it together with the change that needs it. It covers that commit and its pull request, and nothing later.',
    ]);
    return 0;
  });
}
