// Judges each commit of a range, then its net effect. Commands are for the caller to run, once, on the tip.

import { type Commit, independent, listCommits, readCommit, subjectOf, treeOf } from '../../git/commits.ts';
import { diffTrees } from '../../git/diff.ts';
import { COMMIT_RULES, RANGE_RULES, RULES, type RuleName } from '../../rules/index.ts';
import { unique } from '../../support/collections.ts';
import { plainChanges } from '../history/changed-paths.ts';
import type { Gate } from '../history/context.ts';
import { noListError } from '../history/locate.ts';
import { transitionOf } from '../history/transition.ts';
import { isInstalled } from '../intact/installed.ts';
import { hasGate } from '../intact/presence.ts';
import type { Judged } from '../judge/findings.ts';
import { policyNotes, requirePolicy } from '../judge/invalid-config.ts';
import { addedWaivers, type JudgeOptions, judge } from '../judge/judge.ts';
import type { Finding, Verdict } from '../judge/verdict.ts';
import { WAIVER_FOLDER } from '../policy/manifest.ts';
import { type Policy, rebasePolicy } from '../policy/policy.ts';
import type { Waiver } from '../policy/waivers.ts';
import { replay } from './replay.ts';

export interface Range {
  head: string;
  /** Commits that are judged already, with their ancestors. */
  known: string[];
  /** Its policy judges the range. Default: that of the commit which the range starts from. */
  base?: string;
  /** The tip that a push replaces. The net effect starts there, so that a force-push hides nothing. */
  before?: string;
}

export interface RangeOptions {
  presence: 'invoked' | 'running';
  /** Judge the net effect only. */
  netOnly?: boolean;
  /** Judge the net effect as one commit with this message, instead of each commit. */
  squashMessage?: string;
  /** Commits that were judged in their pull request. */
  judgedBefore?: ReadonlySet<string>;
  /** The pull request says that its commits belong to no feature. */
  noFeature?: boolean;
  /** The range need not end a shift, so `handoff-current` does not apply. */
  midShift?: boolean;
  /** A push may be of a branch that has nothing to do with the list. */
  mayLackList?: boolean;
  /** A branch from before the gate is pushed unjudged, so what it brings into a merge counts toward the net effect. */
  knownOnlyUnderGate?: boolean;
}

export async function judgeRange(gate: Gate, range: Range, options: RangeOptions): Promise<Judged> {
  const { repo, states } = gate;
  const head = await readCommit(repo, range.head);
  const commits = await commitsToJudge(gate, head.sha, range.known);
  const inRange = new Set(commits.map(({ sha }) => sha));
  const boundary =
    commits.length > 0
      ? commits.flatMap(({ parents }) => parents.filter((parent) => !inRange.has(parent)))
      : [head.sha];
  // Several where the range merges in commits that are known already: its net effect is then judged like a merge.
  const sides = await independent(repo, unique(range.before ? [range.before, ...boundary] : boundary));
  const starts = options.knownOnlyUnderGate ? await underGate(gate, sides) : sides;

  const fork = starts[0] ? await states.at(starts[0]) : states.empty;
  const base = range.base ? await states.at(range.base) : fork;
  const rebased = new Map<Policy, Policy>();
  const rebase = (policy: Policy): Policy => {
    rebased.set(policy, rebased.get(policy) ?? rebasePolicy(policy, fork.policy, base.policy));
    return rebased.get(policy) as Policy;
  };
  const shared = { presence: options.presence, waivers: await waiversAddedBy(gate, commits), rebase };
  const installs =
    range.known.length > 0 &&
    !base.policy.config &&
    !(await isInstalled(repo, base.tree)) &&
    (await isInstalled(repo, head.tree));
  const squashed = options.squashMessage !== undefined && !installs && !options.netOnly;
  const byCommit = !installs && !options.netOnly && !squashed;

  const each = await judgeEach(gate, byCommit ? commits : [], shared, options);
  const endsShift = each.needsCitation && !options.midShift;
  const netRules = squashed
    ? [...COMMIT_RULES, ...RANGE_RULES]
    : RANGE_RULES.filter((rule) => endsShift || RULES[rule].judges === 'both');
  const transition = await transitionOf(gate, { tree: head.tree, parents: starts, message: options.squashMessage });
  const net = await judge(gate, transition, {
    ...shared,
    scope: 'range',
    rules: new Set(netRules),
    citationDue: squashed ? undefined : each.needsCitation,
  });
  if (!options.mayLackList) requirePolicy(transition.state, [...each.findings, ...net.findings]);
  if (net.list.paths.length === 0 && each.judged.size === 0 && !options.mayLackList)
    throw noListError(transition.state, 'in this range');

  const identities = (finding: Finding): string[] =>
    [finding.feature ?? finding.file, finding.featureText].flatMap((name) =>
      name === undefined ? [] : `${finding.rule}\0${name}`,
    );
  const reported = new Set(each.findings.flatMap(identities));
  const verdict: Verdict = {
    findings: [
      ...each.findings,
      ...net.findings.filter((finding) => !identities(finding).some((identity) => reported.has(identity))),
    ],
    commitsChecked: commits.length,
    subjects: new Map(commits.map(({ sha, message }) => [sha, subjectOf(message)])),
    judged: new Set([...each.judged, ...net.applied]),
    features: net.change.features.after,
    newlyPassing: net.change.features.newlyPassing.map(({ after }) => after),
    waivers: [...new Map(net.basis.waivers.map((waiver) => [waiver.file, waiver])).values()],
    commands: [],
    notes: [
      ...policyNotes(transition.state),
      ...(installs ? ['This range installs the gate, so only its net effect is judged.'] : []),
    ],
  };
  const unjudged = options.netOnly ? [] : commits.filter(({ sha }) => !options.judgedBefore?.has(sha));
  return { verdict, basis: net.basis, origin: { transition, features: net.change.features, commits: unjudged } };
}

/** With nothing known, as on a repository's first push, history from before the gate was installed is left alone. */
async function commitsToJudge({ repo }: Gate, head: string, known: readonly string[]): Promise<Commit[]> {
  const commits = await listCommits(repo, [head], known);
  if (known.length > 0) return commits;
  for (const [index, { tree }] of commits.entries()) if (await isInstalled(repo, tree)) return commits.slice(index);
  return commits;
}

/** Those of the commits that hold the gate, or all of them if none does. */
async function underGate({ repo }: Gate, commits: readonly string[]): Promise<string[]> {
  const gated: string[] = [];
  for (const commit of commits) if (await hasGate(repo, commit)) gated.push(commit);
  return gated.length > 0 ? gated : [...commits];
}

/** A merge brings in the waivers of its sides, which are either in the range or already spent. */
async function waiversAddedBy(gate: Gate, commits: readonly Commit[]): Promise<Waiver[]> {
  const { repo } = gate;
  const plain = commits.filter(({ parents }) => parents.length < 2);
  const pairs = await Promise.all(
    plain.map(async ({ parents: [parent], tree }) => [await treeOf(repo, parent), tree] as const),
  );
  const waivers: Waiver[] = [];
  for (const diff of await diffTrees(repo, pairs, WAIVER_FOLDER))
    waivers.push(...(await addedWaivers(gate, { paths: plainChanges(diff) })).valid);
  for (const merge of commits.filter(({ parents }) => parents.length > 1)) {
    if ((await repo.trees.list(merge.tree, WAIVER_FOLDER)).size === 0) continue;
    waivers.push(...(await addedWaivers(gate, await transitionOf(gate, merge))).valid);
  }
  return waivers;
}

interface EachCommit {
  findings: Finding[];
  judged: Set<RuleName>;
  needsCitation: boolean;
}

async function judgeEach(
  gate: Gate,
  commits: readonly Commit[],
  shared: Pick<JudgeOptions, 'presence' | 'waivers' | 'rebase'>,
  { judgedBefore, noFeature }: RangeOptions,
): Promise<EachCommit> {
  const each: EachCommit = { findings: [], judged: new Set(), needsCitation: false };
  const accepted = new Map<string | undefined, Policy>();
  const rules = new Set(COMMIT_RULES);
  await replay(gate, commits, async (transition, { sha, parents }) => {
    if (judgedBefore?.has(sha)) return;
    const inherited = accepted.get(parents[0]);
    const judgement = await judge(gate, transition, {
      ...shared,
      scope: 'commit',
      rules,
      inherited,
      citationDue: noFeature ? false : undefined,
    });
    accepted.set(sha, judgement.accepted);
    for (const finding of judgement.findings) each.findings.push(finding);
    for (const rule of judgement.applied) each.judged.add(rule);
    each.needsCitation ||= judgement.change.needsCitation;
  });
  return each;
}
