// What a makefile says about one target: its recipe, the programs that it names through variables, and Make's switches.
import { surplus } from '../../../support/collections.ts';
import { onlyAppendsSteps } from '../../../support/shell-steps.ts';
import { canonical, type Fact, harmfulValues } from '../fact.ts';
import { expand, type Makefile, type MakeRule, referencesIn, valuesOf } from './makefile.ts';
import { checksNothing, isRealShell, ONLY_AT_THE_END, withoutVersions } from './task.ts';

/** `file` is the makefile that Make starts from. The facts are filed there, so a rule may move to an included file. */
export function targetFacts(file: string, makefile: Makefile): (target: string) => Fact[] {
  const isPhony = marksOf(makefile, '.PHONY');
  const ignoresErrors = marksOf(makefile, '.IGNORE');
  // All the lines of a recipe then run in one shell, and only the last one can fail.
  const onlyLastFails = makefile.rules.has('.ONESHELL') && !stopsAtErrors(makefile);
  const switches = [
    harmfulValues(file, '.ONESHELL', onlyLastFails ? ['on'] : []),
    ...Object.entries(SWITCHES).map(([name, isHarmless]) =>
      harmfulValues(
        file,
        `the Make variable ${name}`,
        valuesOf(makefile, name).filter((value) => !isHarmless(value)),
      ),
    ),
  ];
  return (target) => {
    const rules = makefile.rules.get(target) ?? [];
    const steps = rules.flatMap(({ recipe }) => recipe.map(({ text }) => text.replace(/^[@+\s]+/, '')));
    return [
      recipeFact(file, target, rules, onlyLastFails),
      // Without the mark, a file of that name makes the target up to date, and nothing runs.
      ...(isPhony(target) ? [{ file, name: `.PHONY for "${target}"`, value: '' }] : []),
      harmfulValues(file, `.IGNORE for "${target}"`, ignoresErrors(target) ? ['on'] : []),
      ...switches,
      ...variableFacts(
        file,
        makefile,
        steps.filter((step) => !checksNothing(step)),
      ),
    ];
  };
}

/** Make's own variables, each with a test for the values that do no harm. */
const SWITCHES: Record<string, (value: string) => boolean> = {
  SHELL: (value) => isRealShell(value.replace(/^\$\(shell (?:which|command -v) (\w+)\)/, '$1')),
  '.SHELLFLAGS': (value) => /^(?:(?:-[ceuxo]+|pipefail|errexit|nounset)(?: |$))+$/.test(value),
  MAKEFLAGS: onlyRunsRecipes,
  GNUMAKEFLAGS: onlyRunsRecipes,
  '.RECIPEPREFIX': () => false,
};

/** False for the flags that ignore errors, or that only pretend to run a recipe. */
function onlyRunsRecipes(flags: string): boolean {
  return !/(?:^| )(?:-?[a-zA-Z]*[intq][a-zA-Z]*(?: |$)|--(?:ign|just|dry|recon|touch|question))/.test(
    flags.replace(/-[OjlC]\S*/g, ''),
  );
}

function stopsAtErrors(makefile: Makefile): boolean {
  return [...valuesOf(makefile, '.SHELLFLAGS'), ...valuesOf(makefile, 'SHELL')].some((flags) =>
    /(?:^| )-[a-z]*e/.test(flags),
  );
}

/** Tells which targets a special target applies to. With no prerequisites that is all of them, except for .PHONY. */
function marksOf(makefile: Makefile, special: string): (target: string) => boolean {
  const lists = makefile.rules.get(special)?.map(({ prerequisites }) => prerequisites) ?? [];
  const named = new Set(lists.flatMap((list) => expand(list, makefile).split(' ')));
  return (target) => named.has(target) || (special !== '.PHONY' && lists.includes(''));
}

/**
 * Each line has a shell of its own and stops Make if it fails, so more lines may follow. A second recipe for the same
 * target may not, as it replaces the first.
 */
function recipeFact(file: string, target: string, rules: readonly MakeRule[], onlyLastFails: boolean): Fact {
  const recipes = rules
    .map(({ recipe }) => recipe.filter(({ text }) => !text.startsWith('#')))
    .filter((recipe) => recipe.length > 0)
    .map((recipe) =>
      recipe
        .map(({ text, condition }) => ({ condition, step: withoutVersions(text.replace(/^[@+\s]+/, '')) }))
        .filter(({ step }) => !checksNothing(step)),
    );
  const conditional = rules.filter(({ condition, prerequisites }) => condition && prerequisites);
  const outline = { recipes, conditions: conditional.map(({ condition }) => condition) };
  const allows = (other: string): boolean => {
    const later = JSON.parse(other) as typeof outline;
    if (canonical(later.conditions) !== canonical(outline.conditions)) return false;
    if (recipes.flat().length === 0) return true;
    const keeps = (recipe: (typeof recipes)[number], index: number): boolean =>
      (!onlyLastFails || later.recipes[index]?.length === recipe.length) &&
      recipe.every(({ step, condition }, line) => {
        const now = later.recipes[index]?.[line];
        return now?.condition === condition && (now.step === step || onlyAppendsSteps(step, now.step));
      });
    return later.recipes.length === recipes.length && recipes.every(keeps);
  };
  const explain = (other: string): string | undefined => {
    const later = (JSON.parse(other) as typeof outline).recipes;
    const isInsertion = later.length === 1 && surplus(recipes.flat(), later.flat(), canonical).length === 0;
    return isInsertion && later.flat().length > recipes.flat().length ? ONLY_AT_THE_END : undefined;
  };
  return { file, name: `the Make target "${target}"`, value: canonical(outline), allows, explain };
}

/** The first word of each command in a line, after any `NAME=value`. */
const PROGRAM = /(?:^|[;&|\n])[-@+\s(]*(?:\w+=\S* )*(\$\(call [^,)]+[,)]|\S+)/g;

/**
 * A variable that stands for a program is part of the recipe. One that holds arguments, such as a list of files or a
 * version, is free unless it brings shell syntax with it.
 */
function variableFacts(file: string, makefile: Makefile, steps: readonly string[]): Fact[] {
  const programsIn = (text: string): string[] =>
    [...text.matchAll(PROGRAM)].flatMap(([, word = '']) => referencesIn(word));
  const closure = (find: (text: string) => string[]): Set<string> => {
    const names = new Set(steps.flatMap(find));
    for (const name of names) for (const inner of valuesOf(makefile, name).flatMap(find)) names.add(inner);
    return names;
  };
  const programs = closure(programsIn);
  return [...closure(referencesIn)].map((name) => {
    const guarded = (makefile.variables.get(name) ?? []).filter((variable) =>
      programs.has(name) ? !/^v?\d[\d.]*$/.test(variable.value) : hasShellSyntax(variable.value),
    );
    const value = guarded.map((variable) => `${variable.condition} ${withoutVersions(variable.value)}`).join('\n');
    // One that the recipe no longer uses shows as a change to the recipe.
    return { file, name: `the Make variable ${name}`, value, mayGo: true };
  });
}

/** What a function such as `$(shell …)` holds is Make's to run, and never reaches the recipe's shell. */
function hasShellSyntax(value: string): boolean {
  return /[;&|]/.test(value.replace(/\$\(\w+ .*\)/s, ''));
}
