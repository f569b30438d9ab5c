// Every part has a budget, so that the whole fits an agent's context whatever the repository holds.
import { dependencyFinder, waitingOn } from '../features/dependencies.ts';
import { citationOf, describeFeature, type Feature, handleOf, isPassing, keyOf, titleOf } from '../features/feature.ts';
import type { Gate } from '../gate/history/context.ts';
import { isOk, type Verdict } from '../gate/judge/verdict.ts';
import type { Status } from '../shift/status.ts';
import { clip, indent, listSome, plural, printable, shellWord, truncate } from '../support/text.ts';
import { progressBar } from './progress.ts';
import { findingsText } from './text.ts';

/** With the line break that ends the output, under 8,000. */
const LONGEST = 7900;
const LONGEST_HANDLE = 120;

/** `verdict` is there with --verify. */
export function statusText(status: Status, command: Gate['command'], verdict?: Verdict): string {
  const { copy, passing, next, problems, handoff, decisions, commits, waivers, uncommitted } = status;
  const lists = listSome(
    copy.lists.map((list) => clip(list.path, 80)),
    2,
  );
  const file = clip(handoff.file, 120);
  const paths = uncommitted.map(({ path }) => clip(path, 60));
  // A failed command must not stand under "Every feature passes".
  const isRefuted = status.complete && verdict !== undefined && !isOk(verdict);
  const parts = [
    `${progressBar(passing, copy.features.length)} passing in ${lists}`,
    section(
      'Repair the list',
      problems.map(({ list, feature, message }) => `${feature ? citationOf(feature) : list}: ${message}`),
      2,
    ),
    next ? nextText(next) : isRefuted ? '' : noNextText(status, command),
    handoff.digest?.trim()
      ? `Handoff (${file}):\n${truncate(indent(handoff.digest, 2), 2000)}`
      : `Handoff: ${file} is ${handoff.digest === undefined ? 'missing' : 'empty'}. Write it before you stop.`,
    section('Recent decisions', decisions),
    section(
      'Recent commits',
      commits.map(({ sha, subject }) => `${sha.slice(0, 7)} ${clip(subject, 80)}`),
    ),
    section(
      'Recent waivers',
      waivers.map(({ rule, features, reason }) => `${rule}${features ? ` ${listSome(features, 3)}` : ''}: ${reason}`),
    ),
    `Uncommitted: ${listSome(paths, 8) || 'nothing'}`,
    next ? stepsText(status, next, command) : '',
  ];
  const regression = `If a passing feature is broken: ${command('reopen')} <id> --reason "<what broke>"`;
  const ending = paragraphs([verdict ? verificationText(verdict) : '', passing > 0 ? regression : '']);
  return paragraphs([truncate(paragraphs(parts), LONGEST - ending.length), ending]);
}

function paragraphs(parts: readonly string[]): string {
  return printable(parts.filter(Boolean).join('\n\n'));
}

function section(title: string, items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).map((item) => `  ${clip(item, 160)}`);
  const rest = items.length > most ? [`  and ${items.length - most} more`] : [];
  return items.length > 0 ? [`${title}:`, ...shown, ...rest].join('\n') : '';
}

function verificationText(verdict: Verdict): string {
  const green = verdict.commands.filter((command) => command.status === 'green').length;
  const outcome =
    verdict.commands.length > 0
      ? `Verified: ${green} of ${plural(verdict.commands.length, 'command')} green.`
      : 'Nothing was verified: there is no command to run.';
  return paragraphs([truncate(findingsText(verdict), 3000), outcome]);
}

function nextText(next: Feature): string {
  const criteria = next.criteria.map((criterion) => `  - ${clip(criterion, 400)}`).join('\n');
  const texts = truncate(next.texts.map((text) => clip(text, 500)).join('\n  '), 600);
  const shown = truncate(criteria, 1400);
  return [
    `Next${next.state === 'active' ? ' (in progress)' : ''}: ${clip(citationOf(next), 80)} ${texts}`,
    shown,
    shown === criteria ? '' : '  The list has the rest of its criteria.',
    next.verify ? `  Verify: ${truncate(next.verify, 200)}` : '',
  ]
    .filter(Boolean)
    .join('\n');
}

function noNextText({ copy: { features }, complete }: Status, command: Gate['command']): string {
  if (features.length === 0) {
    return [
      'Next: plan. The list is empty. Add each feature like this, note the plan in the handoff, and commit:',
      '  { "id": "F001", "description": "<what a user can do>", "steps": ["<how to check it>"], "passes": false }',
    ].join('\n');
  }
  if (complete) {
    return `Every feature passes. Add more to the list, or a maintainer starts a new milestone with:\n  ${command('archive')} --reason "<why>"`;
  }
  const find = dependencyFinder(features);
  const stuck = features
    .filter((feature) => !isPassing(feature))
    .map((feature) => {
      const waiting = waitingOn(feature, find).map(citationOf);
      return `${describeFeature(feature)} ${waiting.length > 0 ? `waits for ${listSome(waiting, 3)}` : 'is blocked'}`;
    });
  return section('No feature is ready', stuck) || 'Every feature passes on disk. Commit that to finish.';
}

function stepsText({ copy, handoff }: Status, next: Feature, command: Gate['command']): string {
  const evidence = next.verify ? '' : ' --evidence "<what you ran and what you saw>"';
  const message = shellWord(`${clip(citationOf(next), 80)}: <what changed>`);
  return [
    'When it works:',
    `  ${command('pass', shortHandle(next, copy.features))}${evidence}`,
    `  write in ${clip(handoff.file, 120)} what you did, what is unverified and what comes next`,
    `  git add -A && git commit -m ${message}`,
  ].join('\n');
}

/** The start of a long text names a feature without an ID just as well, unless another feature has it too. */
function shortHandle(feature: Feature, features: readonly Feature[]): string {
  if (feature.id !== undefined) return feature.id;
  const start = [...titleOf(feature)].slice(0, LONGEST_HANDLE).join('');
  const key = keyOf(start);
  const shared = features.some((other) => other !== feature && other.texts.some((text) => keyOf(text).includes(key)));
  return start === '' || shared ? handleOf(feature) : start;
}
