// The two decisions of the guard that depend on what is committed. Only these start git.
import { countedFeatures, isPassing } from '../../features/feature.ts';
import { withGate } from '../../gate/history/context.ts';
import { policyFacts } from '../../gate/intact/policy-facts.ts';
import { type Policy, readPolicy } from '../../gate/policy/policy.ts';
import { headState } from '../../shift/working-copy.ts';
import { contentOf } from '../../support/content.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import { archivesOpenWork, breaksConfig, weakensConfig } from './denials.ts';
import { lostFacts } from './lost-facts.ts';

/**
 * Allows what gate-intact would let through with no waiver. An edit is compared with the committed config, so that an
 * agent can correct what it has just added, and also with the one on disk, which a maintainer may have changed.
 */
export async function guardConfig(root: string, before: string, after: string): Promise<string | undefined> {
  const read = (text: string): ReturnType<typeof readPolicy> => readPolicy(contentOf(Buffer.from(text)));
  const [onDisk, edited] = await Promise.all([read(before), read(after)]);
  if ('cause' in edited) return breaksConfig(CONFIG_FILE, edited.cause);
  const committed = await withGate({ cwd: root }, headState);
  const found = committed.lists.map(({ path }) => path);
  const lostSince = (policy: Policy): string[] => {
    // A config that names no lists leaves the gate to find them, and it may not find those that were named.
    const listsAfter = edited.lists ?? (policy.lists ? [] : found);
    const lost = lostFacts(policyFacts(policy, policy.lists ?? found), policyFacts(edited, listsAfter));
    return lost.map(({ name }) => name);
  };
  const baselines = [...(committed.policy.config ? [committed.policy] : []), ...('cause' in onDisk ? [] : [onDisk])];
  const losses = (baselines.length > 0 ? baselines : [committed.policy]).map(lostSince);
  return losses.some((lost) => lost.length === 0) ? undefined : weakensConfig(CONFIG_FILE, losses[0] ?? []);
}

/** The waiver that `archive` writes would let every open feature leave the list. */
export function guardArchive(root: string): Promise<string | undefined> {
  return withGate({ cwd: root }, async (gate) => {
    const features = countedFeatures(await gate.states.featuresIn(await headState(gate)));
    return features.length > 0 && features.every(isPassing) ? undefined : archivesOpenWork();
  });
}
