// Judges each commit of a range, then its net effect. Commands are for the caller to run, once, on the tip.

import type { FeatureDiff } from '../../features/diff.ts';
import { type Commit, readCommit, subjectOf } from '../../git/commits.ts';
import { diffCommits } from '../../git/diff.ts';
import { COMMIT_RULES, RANGE_RULES, RULES, type RuleName } from '../../rules/index.ts';
import { plainChanges } from '../history/changed-paths.ts';
import type { Gate } from '../history/context.ts';
import { noListError } from '../history/locate.ts';
import { transitionOf } from '../history/transition.ts';
import { isInstalled } from '../intact/installed.ts';
import type { Judged, Origin } from '../judge/findings.ts';
import { policyNotes, requirePolicy } from '../judge/invalid-config.ts';
import { addedWaivers, type JudgeOptions, judge } from '../judge/judge.ts';
import type { Finding, Verdict } from '../judge/verdict.ts';
import { WAIVER_FOLDER } from '../policy/manifest.ts';
import { type Policy, rebasePolicy, requiredProof } from '../policy/policy.ts';
import type { Waiver } from '../policy/waivers.ts';
import { onlyArchives } from './milestone.ts';
import { extentOf, type Range } from './range-extent.ts';
import { replay } from './replay.ts';

export type { Range };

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
  /** The pull request's title. If it cites a feature, it stands in for the citation of a commit that passes none. */
  title?: string;
  /** The range need not end a shift, so `handoff-current` does not apply. */
  midShift?: boolean;
  /** A push may be of a branch that has nothing to do with the list. */
  mayLackList?: boolean;
  /** A branch from before the gate is pushed unjudged, so what it brings into a merge counts toward the net effect. */
  knownOnlyUnderGate?: boolean;
}

export interface JudgedRange extends Judged {
  origin: Required<Origin>;
  /** All that it removes are lists in which every feature passed. */
  onlyArchives: boolean;
}

export async function judgeRange(gate: Gate, range: Range, options: RangeOptions): Promise<JudgedRange> {
  const { repo, states } = gate;
  const head = await readCommit(repo, range.head);
  const { commits, starts, rewrite } = await extentOf(repo, { ...range, head: head.sha }, options.knownOnlyUnderGate);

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
  const judgeFrom = async (parents: string[], rules: readonly RuleName[]) => {
    const transition = await transitionOf(gate, { tree: head.tree, parents, message: options.squashMessage });
    const citationDue = squashed ? undefined : each.needsCitation;
    const judgement = await judge(gate, transition, {
      ...shared,
      scope: 'range',
      base: range.base ? base : undefined,
      rules: new Set(rules),
      citationDue,
    });
    return { ...judgement, transition };
  };
  const listRules = RANGE_RULES.filter((rule) => RULES[rule].judges === 'both');
  const shiftRules = endsShift ? RANGE_RULES.filter((rule) => RULES[rule].judges === 'ranges') : [];
  const net = await judgeFrom(
    starts,
    squashed ? [...COMMIT_RULES, ...RANGE_RULES] : [...listRules, ...(rewrite ? [] : shiftRules)],
  );
  const { transition } = net;
  const wholes = rewrite
    ? [net, await judgeFrom(rewrite.replaced, listRules), await judgeFrom(rewrite.branchStarts, shiftRules)]
    : [net];
  if (!options.mayLackList) requirePolicy(transition.state, [...each.findings, ...net.findings]);
  if (net.list.paths.length === 0 && each.judged.size === 0 && !options.mayLackList)
    throw noListError(transition.state, 'in this range');

  const verdict: Verdict = {
    findings: wholes.reduce((found, { findings }) => withNew(found, findings), each.findings),
    commitsChecked: commits.length,
    subjects: new Map(commits.map(({ sha, message }) => [sha, subjectOf(message)])),
    judged: new Set([...each.judged, ...wholes.flatMap(({ applied }) => applied)]),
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
  const { features } = net.change;
  const needsProof = requiredProof(net.basis.policy) !== 'claimed';
  return {
    verdict,
    basis: net.basis,
    origin: { transition, features, commits: unjudged },
    onlyArchives: onlyArchives(features, byCommit ? each.removals : [features], needsProof),
  };
}

/** What one commit is blamed for shows again in the net effect, and is reported once. */
function withNew(found: readonly Finding[], more: readonly Finding[]): Finding[] {
  const identities = (finding: Finding): string[] =>
    [finding.feature ?? finding.file, finding.featureText].flatMap((name) =>
      name === undefined ? [] : `${finding.rule}\0${name}`,
    );
  const reported = new Set(found.flatMap(identities));
  return [...found, ...more.filter((finding) => !identities(finding).some((identity) => reported.has(identity)))];
}

/** A merge brings in the waivers of its sides, which are either in the range or already spent. */
async function waiversAddedBy(gate: Gate, commits: readonly Commit[]): Promise<Waiver[]> {
  const { repo } = gate;
  const plain = commits.filter(({ parents }) => parents.length < 2);
  const waivers: Waiver[] = [];
  for (const diff of await diffCommits(repo, plain, WAIVER_FOLDER))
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
  /** The changes that remove features. */
  removals: FeatureDiff[];
}

async function judgeEach(
  gate: Gate,
  commits: readonly Commit[],
  shared: Pick<JudgeOptions, 'presence' | 'waivers' | 'rebase'>,
  { judgedBefore, noFeature, title }: RangeOptions,
): Promise<EachCommit> {
  const each: EachCommit = { findings: [], judged: new Set(), needsCitation: false, removals: [] };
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
    const { features, citations } = judgement.change;
    const isCovered =
      title !== undefined &&
      features.newlyPassing.length === 0 &&
      citations?.citesAny() === false &&
      gate.versions.citationsIn(title, features.after).citesAny();
    for (const finding of judgement.findings)
      if (!isCovered || !RULES[finding.rule].excusable) each.findings.push(finding);
    if (features.removed.length > 0) each.removals.push(features);
    for (const rule of judgement.applied) each.judged.add(rule);
    each.needsCitation ||= judgement.change.needsCitation;
  });
  return each;
}
