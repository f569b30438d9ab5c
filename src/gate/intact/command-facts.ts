// What the gate's commands consist of, before and after a change.
import { countedFeatures } from '../../features/feature.ts';
import { isDefined, unique } from '../../support/collections.ts';
import { folderOf, nameOf } from '../../support/paths.ts';
import type { ChangedPath } from '../history/changed-paths.ts';
import type { Gate } from '../history/context.ts';
import type { TreeState } from '../history/states.ts';
import type { Transition } from '../history/transition.ts';
import type { Policy } from '../policy/policy.ts';
import { projectCommands, proofCommands } from '../policy/project-commands.ts';
import { tracer } from './commands/trace.ts';
import type { Fact } from './fact.ts';

export interface CommandFacts {
  /** `policy` names the commands. */
  at(tree: string, policy: Policy): Promise<Fact[]>;
  /** The facts of the range's base. A change that only catches up with one of them loses nothing. */
  ofBase: Fact[];
}

/** `base` is the tip that a range will be merged into. What it runs, and the fork did not, is guarded as well. */
export async function commandFacts(
  { repo, states }: Gate,
  { parents: [parent], state }: Transition,
  touched: readonly ChangedPath[],
  base: TreeState | undefined,
): Promise<CommandFacts> {
  const manifests = touched.filter(({ path, after }) => nameOf(path) === 'package.json' && after);
  const trace = tracer(repo, state.tree, unique(['', ...manifests.map(({ path }) => folderOf(path))]));
  const packageJson = (tree: string): Promise<string | undefined> => repo.trees.text(tree, 'package.json');
  const verifyCommands = async (of: TreeState): Promise<string[]> =>
    countedFeatures(await states.featuresIn(of))
      .map(({ verify }) => verify)
      .filter(isDefined);
  const traceOwn = async (of: TreeState): ReturnType<typeof trace> =>
    trace(of.tree, [...commandsOf(of.policy, await packageJson(of.tree)), ...(await verifyCommands(of))]);

  const [onBase, onFork] = base && base.tree !== parent.tree ? [await traceOwn(base), await traceOwn(parent)] : [];
  const sinceFork = [...(onBase?.tasks ?? [])].flatMap(([key, task]) => (onFork?.tasks.has(key) ? [] : task));
  // Commands that the config no longer names are reported there, and not again for each script that they reached.
  const standing = [...(await verifyCommands(parent)), ...commandsOf(parent.policy, undefined)];
  return {
    at: async (tree, policy) =>
      (await trace(tree, [...commandsOf(policy, await packageJson(tree)), ...standing], sinceFork)).facts,
    ofBase: onBase?.facts ?? [],
  };
}

function commandsOf(policy: Policy, packageJson: string | undefined): string[] {
  const { app } = policy.config ?? {};
  return [...projectCommands(policy, packageJson), ...proofCommands(policy), ...(app ? [app] : [])].map(
    ({ run }) => run,
  );
}
