// Every part has a budget, so that the whole fits an agent's context whatever the repository holds.

import { citationOf, describeFeature, type Feature, isPassing } from '../features/feature.ts';
import { proofLevel } from '../features/proof-record.ts';
import type { Gate } from '../gate/history/context.ts';
import { type Finding, isBlocking, isOk, type Verdict } from '../gate/judge/verdict.ts';
import { RULES } from '../rules/index.ts';
import type { Status } from '../shift/status.ts';
import { unique } from '../support/collections.ts';
import { clip, indent, listSome, plural, truncate } from '../support/text.ts';
import { levelCounts, progressBar } from './progress.ts';
import { nextText, stepsText } from './status-next.ts';
import { paragraphs, section } from './status-parts.ts';
import { findingsText } from './text.ts';

/** With the line break that ends the output, under 8,000. */
const LONGEST = 7900;
const RISKS = { length: 2400, narrowest: 120 };
const FINDINGS = { shown: 3, length: 3000, output: 1200 };

/** `verdict` is there with --verify. */
export function statusText(status: Status, command: Gate['command'], verdict?: Verdict): string {
  const { hooksOff, passing, next, problems, decisions, commits, waivers, uncommitted } = status;
  const paths = uncommitted.map(({ path }) => clip(path, 60));
  // A failed command must not stand under "Every feature passes".
  const isBroken = verdict !== undefined && !isOk(verdict);
  const isRefuted = status.complete && isBroken;
  const parts = [
    hooksOff ? truncate(`${hooksOff.cause} Commits here are not checked.\n  Fix: ${hooksOff.fix}`, 600) : '',
    blockedText(status, command),
    progressText(status, verdict),
    section(
      'Repair the list',
      problems.map(({ list, feature, message }) => `${feature ? citationOf(feature) : list}: ${message}`),
      2,
    ),
    isRefuted ? '' : nextText(status, command),
    handoffText(status),
    risksText(status),
    othersText(status),
    section('Recent decisions', decisions),
    section(
      'Recent commits',
      commits.map(({ sha, subject }) => `${sha.slice(0, 7)} ${clip(subject, 80)}`),
    ),
    section(
      'Recent waivers',
      waivers.map(({ rule, features, reason }) => `${rule}${features ? ` ${listSome(features, 3)}` : ''}: ${reason}`),
    ),
  ];
  // Whatever has to be cut, the commands that a shift needs stay.
  const ending = paragraphs([
    `Uncommitted: ${listSome(paths, 8) || 'nothing'}`,
    // What is broken comes before new work.
    next && !isBroken ? truncate(stepsText(status, next, command), 1500) : '',
    verdict ? verificationText(status, verdict) : '',
    passing > 0 ? `If a passing feature is broken: ${command('reopen')} <id> --reason "<what broke>"` : '',
  ]);
  return paragraphs([truncate(paragraphs(parts), LONGEST - ending.length), ending]);
}

function blockedText({ blocked, board }: Status, command: Gate['command']): string {
  const line = (feature: Feature, where: string, reason: string | undefined): string =>
    `${describeFeature(feature)} is blocked${where}: ${reason ?? 'the list gives no reason'}`;
  const elsewhere = [...(board?.elsewhere ?? [])].filter(([, { state }]) => state === 'blocked');
  const lines = [
    ...blocked.map((feature) => line(feature, '', feature.blockedReason)),
    ...elsewhere.map(([feature, { branch, blockedReason }]) => line(feature, ` on ${branch}`, blockedReason)),
  ];
  const text = section('Needs a person', lines, 5, 260);
  return text && `${text}\n  Once that is settled: ${command('unblock')} <id>`;
}

function progressText({ copy, total, passing, levels }: Status, verdict: Verdict | undefined): string {
  const lists = copy.lists.map((list) => clip(list.path, 80));
  const named = (features: readonly Feature[]): string =>
    listSome(
      features.map(({ label }) => clip(label, 30)),
      8,
    );
  const at = (level: string): Feature[] =>
    copy.features.filter((feature) => isPassing(feature) && proofLevel(feature) === level);
  const errors = verdict?.findings.filter(isBlocking) ?? [];
  const broken = unique(breakages(copy, verdict).map(({ feature }) => clip(feature as string, 30)));
  const failed = verdict?.commands.filter(({ status }) => status === 'failed').map(({ name }) => clip(name, 40)) ?? [];
  return [
    `${progressBar(passing, total)} passing in ${listSome(lists, 2)}`,
    passing > 0 && `  ${levelCounts(copy.features)}`,
    levels.tested > 0 && `  Tested, but not seen to fail without the work: ${named(at('tested'))}`,
    levels.claimed > 0 && `  Only claimed, with no recorded proof: ${named(at('claimed'))}`,
    errors.length > 0 &&
      `  Broken now: ${listSome(broken.length > 0 ? broken : failed, 8) || 'see below'}. Mend that before new work.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** The findings that say a passing feature is broken. Where its tests fail in a project's command, that is a warning. */
function breakages({ features }: Status['copy'], verdict: Verdict | undefined): Finding[] {
  if (!verdict || isOk(verdict)) return [];
  const withoutCommand = new Set<string | null>(features.filter(({ verify }) => !verify).map(({ label }) => label));
  return verdict.findings.filter(
    (finding) =>
      finding.feature !== null &&
      (isBlocking(finding) || (RULES[finding.rule].showsBreakage && withoutCommand.has(finding.feature))),
  );
}

function handoffText({ handoff }: Status): string {
  const file = clip(handoff.file, 120);
  return handoff.digest?.trim()
    ? `Handoff (${file}):\n${truncate(indent(handoff.digest, 2), 2000)}`
    : `Handoff: ${file} is ${handoff.digest === undefined ? 'missing' : 'empty'}. Write it before you stop.`;
}

/** The notes share one budget, so that each gets a line however many there are, up to a limit. */
function risksText({ notes }: Status): string {
  const width = Math.max(RISKS.narrowest, Math.floor(RISKS.length / notes.length));
  const lines = notes.map(({ file, risks }) => `${clip(file, 60)}: ${risks}`);
  return section('Open risks in other notes', lines, RISKS.length / RISKS.narrowest, width);
}

function othersText({ board }: Status): string {
  if (!board) return '';
  const finished = [...board.elsewhere].filter(([, { state }]) => state !== 'blocked');
  return paragraphs([
    section(
      'Held',
      board.held.map(({ id, owner, isOwn }) => `${clip(id, 60)} by ${isOwn ? 'this work tree' : owner}`),
      10,
      120,
    ),
    section(
      'Finished on other branches',
      finished.map(([feature, { branch }]) => `${citationOf(feature)} on ${branch}`),
      5,
      120,
    ),
  ]);
}

function verificationText({ copy }: Status, verdict: Verdict): string {
  const green = verdict.commands.filter(({ status }) => status === 'green' || status === 'remembered').length;
  const outcome =
    verdict.commands.length > 0
      ? `Verified: ${green} of ${plural(verdict.commands.length, 'command')} green.`
      : 'Nothing was verified: there is no command to run.';
  return paragraphs([
    findingsWithin(verdict, new Set(breakages(copy, verdict))),
    truncate(verdict.notes.join('\n'), 400),
    outcome,
  ]);
}

/** Shortens the commands' output and shows fewer findings, but never cuts off a fix. */
function findingsWithin({ findings, subjects }: Verdict, broken: ReadonlySet<Finding>): string {
  // A broken feature comes first, as its fix leads to the commit that broke it.
  const rank = (finding: Finding): number => (broken.has(finding) ? 0 : isBlocking(finding) ? 1 : 2);
  const sorted = findings.toSorted((left, right) => rank(left) - rank(right));
  for (let count = Math.min(FINDINGS.shown, sorted.length); count > 0; count--) {
    const share = Math.floor(FINDINGS.output / count);
    const shown = sorted.slice(0, count).map(({ message, output, ...finding }) => ({
      ...finding,
      message: truncate(message, 400),
      output: output && output.length > share ? `…${output.slice(-share).split('\n').slice(-20).join('\n')}` : output,
    }));
    const text = findingsText({ findings: shown, subjects });
    const rest = sorted.length > count ? `\n\nand ${sorted.length - count} more, which --format json lists.` : '';
    if (text.length <= FINDINGS.length || count === 1) return truncate(text, FINDINGS.length) + rest;
  }
  return '';
}
