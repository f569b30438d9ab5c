// How a test is written in a record: "file > suite > title".
import type { Feature } from '../features/feature.ts';
import { groupBy } from '../support/collections.ts';
import { squeeze, truncate } from '../support/text.ts';
import type { TestResult } from './reports/report.ts';

const SEPARATOR = ' > ';
const LONGEST_TITLE = 400;

export function titleOfTest({ titles }: Pick<TestResult, 'titles'>): string {
  return truncate(squeeze(titles.join(SEPARATOR)), LONGEST_TITLE);
}

export function nameOfTest(test: Pick<TestResult, 'file' | 'titles'>): string {
  return test.file === undefined ? titleOfTest(test) : test.file + SEPARATOR + titleOfTest(test);
}

export interface RecordedTest {
  name: string;
  /** Where it was when the record was written. Undefined if its runner names no files. */
  file: string | undefined;
  title: string;
}

export function recordedTests({ proof }: Feature): RecordedTest[] {
  return (proof?.tests ?? []).map((name) => {
    const [first = '', ...titles] = levelsOf(name);
    const isFile = titles.length > 0 && /\.[a-z]\w{0,6}$/.test(first);
    return isFile ? { name, file: first, title: titles.join(SEPARATOR) } : { name, file: undefined, title: name };
  });
}

/** The square brackets of a pytest case may hold any text. */
export function levelsOf(title: string): string[] {
  return title.split(/ > (?![^[]*\])/);
}

/**
 * Finds the results of a recorded test. It is known by its title, so it may have moved. A namesake in another file
 * does not answer for it while its own file still reports that title.
 */
export function resultFinder(tests: readonly TestResult[]): (recorded: RecordedTest) => TestResult[] {
  const byTitle = groupBy(tests, titleOfTest);
  return ({ name, file, title }) => {
    const namesakes: TestResult[] = byTitle.get(title) ?? byTitle.get(name) ?? [];
    const atHome = namesakes.filter((test) => test.file === file);
    return atHome.length > 0 ? atHome : namesakes;
  };
}

export const hasPassed = (test: TestResult): boolean => test.outcome === 'passed';
export const hasFailed = (test: TestResult): boolean => test.outcome === 'failed';
