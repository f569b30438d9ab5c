// A whole history at a glance.
import { isPassing } from '../features/feature.ts';
import type { Audit } from '../gate/checks/audit.ts';
import type { Finding } from '../gate/judge/verdict.ts';
import { clip, plural, printable } from '../support/text.ts';
import {
  commitsByHarm,
  commitsOf,
  concernsOf,
  dateOf,
  harmOf,
  milestoneShare,
  outlineOf,
  progressNotes,
  runsByHarm,
  scopeOf,
  someConcerns,
  uncitedLine,
} from './audit-outline.ts';
import { featureProgress, levelCounts } from './progress.ts';
import { markOf, type Paint, tally } from './text.ts';

const WORST_COMMITS = 5;
const RULES_PER_COMMIT = 3;
const LATEST_MILESTONES = 3;
const CONCERNS_OF_A_KIND = 3;

export function auditText(audit: Audit, command: (...args: string[]) => string, paint: Paint): string {
  const { findings, commitsChecked, since } = audit;
  const outline = outlineOf(audit);
  const { harm, others, uncited } = outline;
  const section = (title: string, lines: readonly string[]): string =>
    lines.length > 0 ? [paint('bold', title), ...lines].join('\n') : '';
  const concerns = someConcerns(concernsOf(audit), CONCERNS_OF_A_KIND);
  const ranked = commitsByHarm(harm.length > 0 ? harm : others);
  const citations = uncited
    .slice(0, 1)
    .map((first) => `${markOf(first, paint)} ${first.rule.padEnd(19)}${uncitedLine(uncited)}`);
  const example = (ranked[0]?.commit ?? findings.at(-1)?.commit ?? '').slice(0, 7);
  const period = since === undefined ? [] : ['--since', dateOf(since, true)];
  const worst = section(
    'Worst commits',
    ranked.slice(0, WORST_COMMITS).flatMap((one) => commitLines(one, audit, paint)),
  );
  const ending = [
    `${tally(findings)} in ${commitsOf(findings).length} of ${plural(commitsChecked, 'commit')}${milestoneShare(outline)}.`,
    `One commit, with fixes:  ${command('check', example, '--no-commands')}`,
    `A chart, and everything: ${command('audit', ...period, '--format', 'html')} > audit.html`,
  ];
  return [
    headText(audit, paint),
    section('What harmed the list', countLines(harm, paint)),
    findings.length > 0 && harm.length === 0 ? paint('green', 'Nothing harmed the list.') : '',
    harm.length > 0 ? worst : '',
    section(
      'Needs a person',
      concerns.map(({ kind, text }) => printable(`${kind}: ${clip(text, 200)}`)),
    ),
    section('Milestones', milestoneLines(audit)),
    section('Other findings', [...countLines(others, paint), ...citations]),
    harm.length > 0 ? '' : worst,
    findings.length > 0 ? ending.join('\n') : paint('green', 'No findings.'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function headText(audit: Audit, paint: Paint): string {
  const features = audit.gone?.features ?? audit.features;
  return [
    paint('bold', printable(`${audit.lists.join(', ') || 'Audit'}: ${scopeOf(audit)}`)),
    `${featureProgress(features)} features passing`,
    ...(features.some(isPassing) ? [`As recorded, and not run again: ${levelCounts(features)}.`] : []),
    ...[...progressNotes(audit), ...audit.notes].map(printable),
  ].join('\n');
}

function countLines(findings: readonly Finding[], paint: Paint): string[] {
  return runsByHarm(findings).map((run) => {
    const [first] = run;
    const commits = plural(commitsOf(run).length, 'commit');
    return `${markOf(first, paint)} ${first.rule.padEnd(19)}${String(run.length).padStart(6)} in ${commits.padEnd(13)} ${paint('dim', harmOf(first))}`;
  });
}

function commitLines(
  { commit, runs }: ReturnType<typeof commitsByHarm>[number],
  { subjects }: Audit,
  paint: Paint,
): string[] {
  return [
    `${paint('bold', commit.slice(0, 7))} ${printable(clip(subjects.get(commit) ?? '', 72))}`,
    ...runs
      .slice(0, RULES_PER_COMMIT)
      .map(
        ([first, ...more]) =>
          `  ${markOf(first, paint)} ${printable(clip(first.message, 140))}${more.length > 0 ? ` (+${more.length} more)` : ''}`,
      ),
  ];
}

function milestoneLines({ milestones, subjects }: Audit): string[] {
  const earlier = milestones.slice(0, -LATEST_MILESTONES);
  const finishedEarlier = earlier.reduce((sum, { finished }) => sum + finished, 0);
  return [
    ...(earlier.length > 0 ? [`${earlier.length} earlier, with ${plural(finishedEarlier, 'feature')} finished`] : []),
    ...milestones
      .slice(-LATEST_MILESTONES)
      .map(
        ({ commit, time, finished }) =>
          `${commit.slice(0, 7)} ${dateOf(time)}  a finished list of ${finished} was put aside: ${printable(clip(subjects.get(commit) ?? '', 50))}`,
      ),
  ];
}
