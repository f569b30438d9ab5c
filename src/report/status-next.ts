// What a shift should do next, and how.

import {
  citationOf,
  countedFeatures,
  describeFeature,
  type Feature,
  handleOf,
  isNumbered,
  isPassing,
  keyOf,
  titleOf,
} from '../features/feature.ts';
import { prerequisiteFinder } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import { requiredProof } from '../gate/policy/policy.ts';
import type { Board } from '../shift/board.ts';
import type { Status } from '../shift/status.ts';
import { clip, listSome, shellWord, truncate } from '../support/text.ts';
import { section } from './status-parts.ts';

const LONGEST_HANDLE = 120;

export function featureText(heading: string, feature: Feature): string {
  const criteria = feature.criteria.map((criterion) => `  - ${clip(criterion, 400)}`).join('\n');
  const texts = truncate([...new Set(feature.texts)].map((text) => clip(text, 500)).join('\n  '), 600);
  const shown = truncate(criteria, 1400);
  return [
    `${heading}: ${clip(citationOf(feature), 80)} ${texts}`,
    shown,
    shown === criteria ? '' : '  The list has the rest of its criteria.',
    feature.verify ? `  Verify: ${truncate(feature.verify, 200)}` : '',
    feature.untestable ? `  Planned as untestable: ${clip(feature.untestable, 160)}` : '',
  ]
    .filter(Boolean)
    .join('\n');
}

export function nextText(status: Status, command: Gate['command']): string {
  const { next, board, isParallel } = status;
  if (!next) return noNextText(status, command);
  if (board?.held.some(({ features }) => features.includes(next)))
    return featureText('Next (claimed by this work tree)', next);
  const text = featureText(next.state === 'active' ? 'Next (in progress)' : 'Next', next);
  return isParallel
    ? `${text}\nOthers work on this list too. Claim first, and build the feature that this gives you:\n  ${command('claim')}`
    : text;
}

function noNextText({ copy: { features }, total, passing, complete, board }: Status, command: Gate['command']): string {
  if (total === 0) {
    return [
      'Next: plan. The list is empty. Add each feature like this, note the plan in the handoff, and commit:',
      `  ${command('add', '<what a user can do>', '--step', '<how to check it>')}`,
    ].join('\n');
  }
  if (complete)
    return `Every feature passes. Add more to the list, or start a new milestone with:\n  ${command('archive', '--finished')}`;
  return passing === total ? 'Every feature passes on disk. Commit that to finish.' : whyNothingIsFree(features, board);
}

export function whyNothingIsFree(features: readonly Feature[], board: Board | undefined): string {
  const prerequisitesOf = prerequisiteFinder(features);
  const owners = new Map(board?.held.flatMap((claim) => claim.features.map((feature) => [feature, claim.owner])));
  const cause = (feature: Feature): string => {
    const other = board?.elsewhere.get(feature);
    if (other) return `is ${other.state} on ${other.branch}`;
    const waiting = prerequisitesOf(feature).map(citationOf);
    if (feature.state === 'blocked') return 'is blocked';
    return waiting.length > 0 ? `waits for ${listSome(waiting, 3)}` : `is held by ${owners.get(feature)}`;
  };
  const counted = countedFeatures(features);
  const stuck = counted
    .filter((feature) => !isPassing(feature))
    .map((feature) => `${describeFeature(feature)} ${cause(feature)}`);
  return section('No feature is ready', stuck) || (counted.length > 0 ? 'Every feature passes.' : 'The list is empty.');
}

export function stepsText({ copy, handoffToWrite }: Status, next: Feature, command: Gate['command']): string {
  const handle = shortHandle(next, copy.features);
  const citation = clip(citationOf(next), 80);
  const evidence = '--evidence "<what you ran and what you saw>"';
  const needsTests = requiredProof(copy.policy) !== 'claimed';
  const title = isNumbered(next) && next.id === undefined ? '' : `, with "${citation}" in its title`;
  return [
    next.untestable
      ? 'Build it and check it by hand. When it works:'
      : `Write its test first${title}, and see it fail. Then build it. When it works:`,
    `  ${command('pass', handle)}${next.untestable && !next.verify ? ` ${evidence}` : ''}`,
    ...(next.untestable || next.verify || needsTests ? [] : [`    only if no test can show it, add ${evidence}`]),
    `  write in ${clip(handoffToWrite, 120)} what you did, what is unverified and what comes next`,
    `  git add -A && git commit -m ${shellWord(`${citation}: <what changed>`)}`,
    `If it is too large: ${command('add', '<one part>', '--part-of', handle)}`,
    `If it cannot be done as defined: ${command('block', handle, '--reason', '<what a person must decide>')}`,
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
