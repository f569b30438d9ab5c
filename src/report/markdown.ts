// The job summary and the pull request comment.
import { isPassing } from '../features/feature.ts';
import { type CommandResult, type Finding, isBlocking, isOk, type Verdict } from '../gate/judge/verdict.ts';
import { RULE_NAMES, RULES, type RuleName } from '../rules/index.ts';
import { clip, plural } from '../support/text.ts';
import { passItem, type Review, reviewItems } from './markdown-review.ts';
import { codeBlock, codeSpan, prose, section } from './markdown-text.ts';
import { featureProgress, levelCounts } from './progress.ts';
import { fileAndLine, tally } from './text.ts';

/** Never longer than `bytes`. Findings get most of the room, the blocking ones first. */
export function verdictMarkdown(verdict: Verdict, review: Review, bytes: number): string {
  const { findings, features, commitsChecked } = verdict;
  const outcome = isOk(verdict) ? '✅ harness-gate accepts' : '❌ harness-gate refuses';
  const levels = features.some(isPassing) ? `. By their records: ${levelCounts(features)}.` : '';
  const top = [
    `## ${outcome} ${plural(commitsChecked, 'commit')}${findings.length > 0 ? `: ${tally(findings)}` : ''}`,
    '',
    `Features passing at ${review.head.slice(0, 7)}: \`${featureProgress(features)}\`${levels}`,
    '',
  ].join('\n');
  const checklist = [
    '\n### Checks\n',
    '| | Check | Rule | Result |',
    '|---|---|---|---|',
    ...RULE_NAMES.map((rule) => checklistRow(verdict, rule)),
    '',
  ].join('\n');
  const tenth = (bytes - Buffer.byteLength(top + checklist)) / 10;
  const urgentFirst = findings.toSorted((left, right) => Number(isBlocking(right)) - Number(isBlocking(left)));
  return [
    top,
    section('For the reviewer', reviewItems(verdict, review), (item) => item, 2 * tenth),
    section('Findings', urgentFirst, (finding) => findingBlock(finding, verdict), 5 * tenth),
    section('Newly passing', verdict.newlyPassing, (feature) => passItem(feature, verdict, review), 2 * tenth),
    checklist,
    section('Commands', verdict.commands, commandItem, tenth / 2),
    section('Notes', verdict.notes, (note) => `- ${prose(note)}`, tenth / 2),
  ].join('');
}

export function failureMarkdown(explanation: string): string {
  return `## ❌ harness-gate could not run\n\nNothing has passed.\n\n${codeBlock(explanation)}\n`;
}

export function adviceFor({ waiver, fix }: Finding): string {
  return waiver ? `Waived: ${clip(waiver.reason, 300)} (${waiver.file})` : `Fix: ${fix}`;
}

function markFor(findings: readonly Finding[]): string {
  if (findings.some(isBlocking)) return '❌';
  return findings.every((finding) => finding.waiver) ? '☑️' : '⚠️';
}

function checklistRow({ findings, judged }: Verdict, rule: RuleName): string {
  const own = findings.filter((finding) => finding.rule === rule);
  const clean = judged.has(rule) ? ['✅', 'passed'] : ['➖', 'not checked'];
  const [mark, result] = own.length > 0 ? [markFor(own), tally(own)] : clean;
  return `| ${mark} | ${RULES[rule].promise} | \`${rule}\` | ${result} |`;
}

function findingBlock(finding: Finding, { subjects }: Verdict): string {
  const { rule, file, commit, message, output } = finding;
  const place = file === null ? '' : ` at ${codeSpan(fileAndLine(finding))}`;
  const origin = commit ? ` in ${commit.slice(0, 7)} ${codeSpan(subjects.get(commit) ?? '', 72)}` : '';
  return [
    `${markFor([finding])} **${rule}**${place}${origin}\n`,
    `${codeBlock(`${message}\n${adviceFor(finding)}`, 4000)}\n`,
    ...(output ? [`${codeBlock(output)}\n`] : []),
  ].join('\n');
}

const COMMAND_STATUS: Record<CommandResult['status'], string> = {
  green: '✅ Green',
  remembered: '✅ Green',
  failed: '❌ Failed',
  'not-run': '➖ Not run',
};

function commandItem({ name, run, status }: CommandResult): string {
  return `- ${COMMAND_STATUS[status]}: ${codeSpan(name, 80)} ${codeSpan(run)}`;
}
