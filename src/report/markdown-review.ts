// The parts of a summary that are about passes: what a reviewer should look at, and each new pass with its proof.
import { isDeepStrictEqual } from 'node:util';
import type { FeatureDiff } from '../features/diff.ts';
import { realEvidence } from '../features/evidence.ts';
import { citationOf, type Feature, isPassing, titleOf } from '../features/feature.ts';
import { MOST_RECORDED_TESTS, proofLevel } from '../features/proof-record.ts';
import type { Verdict } from '../gate/judge/verdict.ts';
import { type Waiver, waiverFor } from '../gate/policy/waivers.ts';
import { RULES, rulesWhere } from '../rules/index.ts';
import { listSome } from '../support/text.ts';
import { codeSpan } from './markdown-text.ts';

/** What a summary needs to know besides the verdict. */
export interface Review {
  head: string;
  /** The net change to the lists. */
  features: Pick<FeatureDiff, 'added' | 'changed'>;
  /** False if the proof of some passes was left to another run, such as another shard or the pull request's own. */
  provesAll: boolean;
}

const FIRST_OF_A_KIND = 10;
const REOPENING_RULES = rulesWhere((rule) => rule.showsReopening);
const CONFIRMING_RULES = rulesWhere((rule) => rule.confirmsRecords);

const nameOf = (feature: Feature): string => `${codeSpan(citationOf(feature), 80)} ${codeSpan(titleOf(feature))}`;

/** All that the gate allows but cannot vouch for, as Markdown list items. */
export function reviewItems(verdict: Verdict, { features: { added, changed } }: Review): string[] {
  const { newlyPassing, editedProofs = [], waivers } = verdict;
  const item = (label: string, feature: Feature, detail = ''): string =>
    `- **${label}:** ${nameOf(feature)}${detail && `. ${detail}`}`;
  const untestable = [...added, ...changed.filter(({ before }) => !before.untestable).map(({ after }) => after)];
  const rewritten = changed.filter(
    ({ before, after }) => isPassing(before) && isPassing(after) && !isDeepStrictEqual(before.proof, after.proof),
  );
  const kinds = [
    newlyPassing
      .filter((feature) => proofLevel(feature) === 'claimed')
      .map((feature) => item('Only claimed', feature, 'No test is on record for it.')),
    newlyPassing
      .filter(({ proof }) => proof?.builtEarlier)
      .map((feature) => item('Built earlier', feature, 'It is credited to earlier work, not to this change.')),
    untestable.flatMap((feature) =>
      feature.untestable ? item('Marked untestable', feature, `Reason: ${codeSpan(feature.untestable, 300)}`) : [],
    ),
    passedAgain(verdict).map((feature) => item('Reopened and passed again', feature)),
    rewritten.map(({ before, after }) =>
      item('Proof record edited', after, `It said ${recordText(before)}, and now says ${recordText(after)}.`),
    ),
    editedProofs.map((feature) => item('Recorded test edited', feature, testsText(feature))),
    waivers.map(waiverItem),
  ];
  // A summary that is too long loses its end, so a flood of one kind must not push the others there.
  return [
    ...kinds.flatMap((alike) => alike.slice(0, FIRST_OF_A_KIND)),
    ...kinds.flatMap((alike) => alike.slice(FIRST_OF_A_KIND)),
  ];
}

/** A squashed range has no finding for the reopening, only its waiver. */
function passedAgain({ features, findings, waivers }: Verdict): Feature[] {
  const setBack = new Set(
    findings.filter(({ rule }) => RULES[rule].showsReopening).map(({ feature, file }) => `${file}\0${feature}`),
  );
  const named = waivers.filter((waiver) => waiver.features);
  return features.filter(
    (feature) =>
      isPassing(feature) &&
      (setBack.has(`${feature.list}\0${feature.label}`) ||
        REOPENING_RULES.some((rule) => waiverFor(named, rule, [feature]))),
  );
}

function recordText(feature: Feature): string {
  const tests = feature.proof?.tests ?? [];
  return `${proofLevel(feature)}${
    tests.length > 0
      ? ` by ${listSome(
          tests.map((test) => codeSpan(test)),
          3,
        )}`
      : ''
  }`;
}

function testsText({ proof }: Feature): string {
  return proof?.tests.length
    ? `Tests: ${proof.tests
        .slice(0, MOST_RECORDED_TESTS)
        .map((test) => codeSpan(test))
        .join(', ')}`
    : '';
}

function waiverItem({ rule, features, reason, file }: Waiver): string {
  const scope = features ? ` for ${codeSpan(listSome(features, 10))}` : '';
  return `- **Waiver of ${rule}**${scope}: ${codeSpan(reason, 600)} (${codeSpan(file)})`;
}

/** Anyone can write a record, so a level is stated as a fact only where this run has seen it. */
export function passItem(feature: Feature, { judged, findings }: Verdict, { provesAll }: Review): string {
  const level = proofLevel(feature);
  const isDisputed = findings.some(({ rule, feature: label }) => label === feature.label && RULES[rule].checkRuns);
  let standing = `**${level}**`;
  if (level !== 'claimed' && isDisputed) standing = `recorded as ${level}, but see the findings`;
  else if (level !== 'claimed' && !(provesAll && CONFIRMING_RULES.some((rule) => judged.has(rule))))
    standing = `recorded as ${level}, which this run did not check`;
  const evidence = realEvidence(feature.evidence).join('; ');
  const details = [testsText(feature), evidence ? `Evidence: ${codeSpan(evidence, 600)}` : 'No evidence.'];
  return [`- ${nameOf(feature)}: ${standing}`, ...details.filter(Boolean)].join('\n  - ');
}
