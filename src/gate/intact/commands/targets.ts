// Which Make targets a call runs, and what each consists of.
import type { Repository } from '../../../git/repository.ts';
import { repoPath } from '../../../support/paths.ts';
import { isCommandFile } from './files.ts';
import { targetFacts } from './make-facts.ts';
import { expand, type Makefile, parseMakefile } from './makefile.ts';
import { folderAt, type Task, type TaskReader, takeFlag, UNDEFINED_TASK } from './task.ts';

/** In the order in which Make looks for them. */
const USUAL_NAMES = ['GNUmakefile', 'makefile', 'Makefile'];

export function targetReader({ trees }: Repository, tree: string): TaskReader {
  const parsed = new Map<string, Makefile>();
  const makefileOf = async (file: string, folder: string): Promise<Makefile> => {
    const seen = new Set([file]);
    const read = async (name: string, soFar: Makefile): Promise<{ file: string; text: string } | undefined> => {
      const path = repoPath(folder + expand(name, soFar));
      // An edit to a file of any other name would not be noticed, so it would be blamed on a later commit.
      const text = seen.has(path) || !isCommandFile(path) ? undefined : await trees.text(tree, path);
      seen.add(path);
      return text === undefined ? undefined : { file: path, text };
    };
    const key = `${folder}\0${file}`;
    const makefile = parsed.get(key) ?? (await parseMakefile(file, (await trees.text(tree, file)) ?? '', read));
    parsed.set(key, makefile);
    return makefile;
  };

  return {
    async tasksOf({ words: [program = '', ...words], folder: from }) {
      if (!program.endsWith('make')) return [];
      const folders = takeFlag(words, ['-C', '--directory']);
      const { values: given, rest } = takeFlag(folders.rest, ['-f', '--file', '--makefile']);
      const folder = folders.values.reduce(folderAt, from);
      const present = await trees.list(tree, folder);
      const name = given[0] ?? USUAL_NAMES.find((usual) => present.has(usual));
      if (name === undefined) return [];
      const file = repoPath(folder + name);
      const goals = rest.filter((word) => !/^-|=|^\d+$/.test(word));
      const names = goals.length > 0 ? goals : defaultGoal(await makefileOf(file, folder));
      return names.map((goal): Task => ({ kind: 'target', file, folder, name: goal, takesArguments: false }));
    },

    async define(task) {
      const { file, folder, name } = task;
      const makefile = await makefileOf(file, folder);
      const rules = makefile.rules.filter(({ targets }) => targets.includes(name));
      if (rules.length === 0) return UNDEFINED_TASK;
      const prerequisites = rules.flatMap((rule) => expand(rule.prerequisites, makefile).split(/[\s|]+/));
      const shellOf = (line: string): string =>
        expand(line, makefile)
          .replace(/^[-@+\s]+/, '')
          .replaceAll('$$', '$');
      return {
        facts: targetFacts(file, makefile, name, rules),
        tasks: prerequisites.filter((other) => /^[^$%]+$/.test(other)).map((other) => ({ ...task, name: other })),
        commands: rules.flatMap(({ recipe }) =>
          recipe.map(({ text }) => ({ text: shellOf(text), folder, takesArguments: false })),
        ),
      };
    },
  };
}

function defaultGoal({ rules, variables }: Makefile): string[] {
  const chosen = variables.findLast(({ name }) => name === '.DEFAULT_GOAL')?.value;
  const goal = chosen || rules.flatMap(({ targets }) => targets).find((target) => !/^\.|%/.test(target));
  return goal ? [goal] : [];
}
