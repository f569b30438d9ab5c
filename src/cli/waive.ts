import { type Gate, withGate } from '../gate/history/context.ts';
import { isOk } from '../gate/judge/verdict.ts';
import { startsFreshList } from '../gate/policy/waivers.ts';
import { RULES } from '../rules/index.ts';
import { ruleNamed, waiveRule } from '../shift/waive.ts';
import { realReason } from '../shift/waivers.ts';
import { GateError } from '../support/errors.ts';
import { clip, listSome } from '../support/text.ts';
import { print, printVerdict } from './output.ts';
import { APPROVAL_NOTE, gitAdd, printSteps } from './steps.ts';

interface WaiveOptions {
  reason: string;
  staged?: boolean;
  message?: string;
  amend?: boolean;
  list?: string;
}

const COMMIT_STEP =
  'Commit it together with the change that needs it. It covers that commit and its pull request, and nothing later.';

export function waive(ruleName: string | undefined, names: string[], options: WaiveOptions): Promise<number> {
  const reason = realReason(options.reason);
  if (options.staged && ruleName === undefined) return withGate(options, (gate) => waiveAll(gate, reason, options));
  if (ruleName === undefined || options.staged || options.amend || options.message !== undefined)
    throw new GateError('waive takes either a rule or --staged.', 'give a rule alone, or --staged without a rule.');
  const rule = ruleNamed(ruleName);
  return withGate(options, async (gate) => {
    const waiver = await waiveRule(gate, rule, names, reason);
    const { file, features } = waiver;
    const done = [
      `Wrote ${file}, which waives ${rule} ${features ? `for ${listSome(features)}` : 'as a whole'}.`,
      ...(startsFreshList([waiver]) ? ['That starts a fresh list: any feature may go.'] : []),
      ...(RULES[rule].needsNoApproval ? [] : [APPROVAL_NOTE]),
    ];
    printSteps(done.join('\n'), [`Stage it:\n${await gitAdd(gate.repo, [file])}`, COMMIT_STEP]);
    return 0;
  });
}

const FINDINGS_SHOWN = 10;

async function waiveAll(gate: Gate, reason: string, options: WaiveOptions): Promise<number> {
  const { waiveStaged } = await import('../shift/waive-staged.ts');
  const { written, verdict } = await waiveStaged(gate, reason, options);
  const done = written.flatMap(({ file, findings }) => [
    `Wrote ${file}, which waives ${findings[0].rule}:`,
    ...findings.slice(0, FINDINGS_SHOWN).map(({ message }) => `  ${clip(message, 200)}`),
    ...(findings.length > FINDINGS_SHOWN ? [`  and ${findings.length - FINDINGS_SHOWN} more`] : []),
  ]);
  if (!isOk(verdict)) {
    print([...done, 'No waiver lifts the rest:', ''].join('\n'));
    return printVerdict(verdict, 'text');
  }
  if (written.length === 0) print('The staged change needs no waiver. Nothing was written.');
  else {
    const needsApproval = written.some(({ findings }) => !RULES[findings[0].rule].needsNoApproval);
    printSteps([...done, ...(needsApproval ? [APPROVAL_NOTE] : [])].join('\n'), [
      `Read the above, and delete any waiver that you did not mean. Then stage:\n${await gitAdd(
        gate.repo,
        written.map(({ file }) => file),
      )}`,
      COMMIT_STEP,
    ]);
  }
  return 0;
}
