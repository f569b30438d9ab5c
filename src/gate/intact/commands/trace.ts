// Follows the gate's commands through package scripts and Make targets, and gathers all that they consist of.
import type { Repository } from '../../../git/repository.ts';
import { groupBy, unique } from '../../../support/collections.ts';
import { type Fact, keyOfFact } from '../fact.ts';
import { callsIn } from './calls.ts';
import { Packages } from './packages.ts';
import { prepareFacts, scriptReader } from './scripts.ts';
import { targetReader } from './targets.ts';
import type { ShellText, Task } from './task.ts';

export interface Trace {
  facts: Fact[];
  /** Every task that is reached, by a key that is the same in any tree. */
  tasks: Map<string, Task>;
  /** The shell text of the commands, and of every script and recipe line that they reach. */
  texts: string[];
}

export type Tracer = (tree: string, commands: readonly string[], alsoReached?: readonly Task[]) => Promise<Trace>;

/** `latestTree` is the one that the others will be compared with. `prepared` are folders whose `prepare` script counts. */
export function tracer(repo: Repository, latestTree: string, prepared: readonly string[]): Tracer {
  const latest = new Packages(repo, latestTree);
  return async (tree, commands, alsoReached = []) => {
    const packages = tree === latestTree ? latest : new Packages(repo, tree);
    const readers = { script: scriptReader(packages, latest), target: targetReader(repo, tree) };
    const tasks = new Map<string, Task>();
    const reach = (found: readonly Task[]): void => {
      for (const task of found)
        tasks.set([task.kind, task.folder, task.file, task.name, task.takesArguments].join('\0'), task);
    };
    const texts: string[] = [];
    const follow = async (command: ShellText): Promise<void> => {
      texts.push(command.text);
      for (const call of callsIn(command))
        for (const reader of Object.values(readers)) reach(await reader.tasksOf(call));
    };

    for (const text of unique(commands)) await follow({ text, folder: '', takesArguments: false });
    reach(alsoReached);
    const facts = (await Promise.all(prepared.map((folder) => prepareFacts(packages, folder)))).flat();
    // A map's iterator also visits the entries that are added on the way.
    for (const task of tasks.values()) {
      const definition = await readers[task.kind].define(task);
      facts.push(...definition.facts);
      reach(definition.tasks);
      for (const command of definition.commands) await follow(command);
    }
    return { facts: [...groupBy(facts, keyOfFact).values()].map(strictest), tasks, texts };
  };
}

/** A script may be reached both with and without arguments, and a variable both as a program and as an argument. */
function strictest(alike: [Fact, ...Fact[]]): Fact {
  const present = alike.filter(({ value }) => value !== '');
  return present.find(({ allows }) => !allows) ?? present[0] ?? alike[0];
}
