import { type CommandResult, type Finding, isBlocking, isOk, type Verdict } from '../gate/judge/verdict.ts';
import { groupBy } from '../support/collections.ts';
import { clip, indent, listSome, plural, printable } from '../support/text.ts';

export type Paint = (style: 'red' | 'yellow' | 'green' | 'dim' | 'bold', text: string) => string;

const plain: Paint = (_style, text) => text;

/** Of a run of findings by one rule in one commit, this many are shown in full. */
const SHOWN_IN_FULL = 3;

export function markOf(finding: Finding, paint: Paint): string {
  if (finding.waiver) return paint('dim', '○');
  return finding.level === 'error' ? paint('red', '✖') : paint('yellow', '⚠');
}

export function fileAndLine({ file, line }: Finding): string {
  return file === null ? '' : `${file}${line === null ? '' : `:${line}`}`;
}

function findingText(finding: Finding, paint: Paint): string {
  const { rule, message, fix, output, waiver } = finding;
  const advice = waiver ? `Waived: ${clip(waiver.reason, 300)} (${waiver.file})` : `Fix: ${indent(fix, 5).trimStart()}`;
  const body = [message, ...(output ? [output.trimEnd().replace(/^/gm, '│ ')] : []), advice].join('\n');
  return `${`${markOf(finding, paint)} ${paint('bold', rule)}  ${printable(fileAndLine(finding))}`.trimEnd()}\n${indent(printable(body), 2)}`;
}

function runText(run: readonly [Finding, ...Finding[]], paint: Paint): string[] {
  const [first] = run;
  if (first.summary) return [findingText({ ...first, line: null, message: first.summary }, paint)];
  const rest = run.slice(SHOWN_IN_FULL).map((finding) => clip(finding.feature ?? finding.file ?? finding.message, 60));
  const shown = run.slice(0, SHOWN_IN_FULL).map((finding) => findingText(finding, paint));
  return rest.length > 0 ? [...shown, `  The same for ${rest.length} more: ${printable(listSome(rest, 20))}`] : shown;
}

export function findingsText(
  { findings, subjects }: Pick<Verdict, 'findings' | 'subjects'>,
  paint: Paint = plain,
): string {
  const blocks = [...groupBy(findings, (finding) => finding.commit)].flatMap(([commit, inCommit]) => {
    const title = commit
      ? `${commit.slice(0, 7)} ${printable(clip(subjects.get(commit) ?? '', 72))}`
      : 'The range as a whole';
    const runs = groupBy(inCommit, (finding) => `${finding.summary ?? finding.rule} ${isBlocking(finding)}`);
    return [
      ...(subjects.size > 0 ? [paint('bold', title)] : []),
      ...[...runs.values()].flatMap((run) => runText(run, paint)),
    ];
  });
  return blocks.join('\n\n');
}

/** "2 errors, 1 warning, 1 waived", or '' if there are no findings. */
export function tally(findings: readonly Finding[]): string {
  const errors = findings.filter(isBlocking).length;
  const waived = findings.filter((finding) => finding.waiver).length;
  const warnings = findings.length - errors - waived;
  return [errors && plural(errors, 'error'), warnings && plural(warnings, 'warning'), waived && `${waived} waived`]
    .filter(Boolean)
    .join(', ');
}

const STATUS_LABELS: Record<CommandResult['status'], string> = {
  green: 'Green',
  remembered: 'Green (remembered)',
  failed: 'Failed',
  'not-run': 'Not run',
};

export function verdictText(verdict: Verdict, paint: Paint = plain): string {
  const { findings, commands, notes, subjects, commitsChecked } = verdict;
  const ok = isOk(verdict);
  const ran = [...groupBy(commands, (command) => command.status)].map(
    ([status, alike]) =>
      `${STATUS_LABELS[status]}: ${listSome(
        alike.map((command) => command.name),
        10,
      )}.`,
  );
  const needsRewrite = findings.some((finding) => isBlocking(finding) && finding.commit);
  const rewrite = needsRewrite
    ? ['To fix a commit that is already made, use git commit --amend or git rebase -i.']
    : [];
  const scope = subjects.size > 0 || commitsChecked !== 1 ? ` ${plural(commitsChecked, 'commit')}` : '';
  const outcome = `harness-gate ${ok ? 'accepts' : 'refuses'}${scope || ' this'}${findings.length > 0 ? `: ${tally(findings)}` : ''}.`;
  const ending = [...[...ran, ...notes, ...rewrite].map(printable), paint(ok ? 'green' : 'red', outcome)].join('\n');
  return findings.length > 0 ? `${findingsText(verdict, paint)}\n\n${ending}` : ending;
}
