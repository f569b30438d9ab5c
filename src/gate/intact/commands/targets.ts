// Which Make targets a call runs, and what each consists of.
import type { Repository } from '../../../git/repository.ts';
import { repoPath } from '../../../support/paths.ts';
import type { Fact } from '../fact.ts';
import { isCommandFile } from './files.ts';
import { targetFacts } from './make-facts.ts';
import { expand, type Makefile, parseMakefile, valuesOf } from './makefile.ts';
import { folderAt, type Task, type TaskReader, takeFlag, UNDEFINED_TASK } from './task.ts';

/** In the order in which Make looks for them. */
export const MAKEFILE_NAMES = ['GNUmakefile', 'makefile', 'Makefile'];

export function targetReader({ trees }: Repository, tree: string): TaskReader {
  const parsed = new Map<string, { makefile: Makefile; factsOf(target: string): Fact[] }>();
  const load = async (file: string, folder: string) => {
    const key = `${folder}\0${file}`;
    const known = parsed.get(key);
    if (known) return known;
    const seen = new Set<string>();
    const read = async (path: string): Promise<string | undefined> => {
      // An edit to a file of another name starts no comparison, so guarding it would work only now and then.
      if (seen.has(path) || !isCommandFile(path)) return undefined;
      seen.add(path);
      return trees.text(tree, path);
    };
    const makefile = await parseMakefile((await read(file)) ?? '', (name, soFar) =>
      read(repoPath(folder + expand(name, soFar))),
    );
    const loaded = { makefile, factsOf: targetFacts(file, makefile) };
    parsed.set(key, loaded);
    return loaded;
  };

  return {
    async tasksOf({ words: [program = '', ...words], folder: from }) {
      if (!program.endsWith('make')) return [];
      const folders = takeFlag(words, ['-C', '--directory']);
      const { values: given, rest } = takeFlag(folders.rest, ['-f', '--file', '--makefile']);
      const folder = folders.values.reduce(folderAt, from);
      const present = await trees.list(tree, folder);
      const name = given[0] ?? MAKEFILE_NAMES.find((usual) => present.has(usual));
      if (name === undefined) return [];
      const file = repoPath(folder + name);
      const goals = rest.filter((word) => !/^-|=|^\d+$/.test(word));
      const names = goals.length > 0 ? goals : defaultGoal((await load(file, folder)).makefile);
      return names.map((goal): Task => ({ kind: 'target', file, folder, name: goal, takesArguments: false }));
    },

    async define(task) {
      const { file, folder, name } = task;
      const { makefile, factsOf } = await load(file, folder);
      const rules = makefile.rules.get(name);
      if (!rules) return UNDEFINED_TASK;
      const prerequisites = rules.flatMap((rule) => expand(rule.prerequisites, makefile).split(/[\s|]+/));
      const shellOf = (line: string): string =>
        expand(line, makefile)
          .replace(/^[-@+\s]+/, '')
          .replaceAll('$$', '$');
      return {
        facts: factsOf(name),
        tasks: prerequisites.filter((other) => /^[^$%]+$/.test(other)).map((other) => ({ ...task, name: other })),
        commands: rules.flatMap(({ recipe }) =>
          recipe.map(({ text }) => ({ text: shellOf(text), folder, takesArguments: false })),
        ),
      };
    },
  };
}

function defaultGoal(makefile: Makefile): string[] {
  const chosen = valuesOf(makefile, '.DEFAULT_GOAL').at(-1);
  const goal = chosen || [...makefile.rules.keys()].find((target) => !/^\.|%/.test(target));
  return goal ? [goal] : [];
}
