// Reads a JUnit file. The format has no specification, so this follows what runners really write.
import { isAbsolute } from 'node:path';
import type { XmlElement } from '@rgrove/parse-xml';
import { unique } from '../../support/collections.ts';
import { Sources } from './junit-sources.ts';
import { onceEach, type TestOutcome, type TestReport, type TestResult } from './report.ts';

interface Case {
  element: XmlElement;
  /** The suites around it, from the outside in. */
  suites: XmlElement[];
}

const runner = 'junit';
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML forbids these, but runners copy them from a test's output.
const CONTROL_CHARACTERS = /[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*1[bB]|0*27);/g;
const SOURCE_FILE = /^\S+\.(?:[cm]?[jt]sx?|py|rb|php|go|rs|exs|java|kt|cs|dart|swift|feature|bats)$/;
/** What runners call the case that stands for a file or class which they could not load or set up. */
const NOT_A_TEST =
  /^(?:|initializationError|classMethod|TestMain|\(unhandled error\)|"(?:before|after) all" hook.*|\[(?:build|setup) failed\])$|Test suite failed to run/;
const QUALIFIED_CLASS = /^[\w$]+(?:\.[\w$]+)+$/;
const NOT_RUN = /^(?:notrun|disabled|skipped|ignored|pending)$/i;

/** `path` is where the report lies, from the root of the tree. */
export async function readJunit(text: string, root: string, path = ''): Promise<TestReport> {
  const top = await parse(text);
  if (top?.name !== 'testsuites' && top?.name !== 'testsuite')
    return { runner, complete: false, tests: [], unloaded: [] };
  const sources = new Sources(root, path);
  const tests: TestResult[] = [];
  const unloaded: (string | undefined)[] = [];
  // The totals in a header can be wrong, so only the cases are counted.
  for (const found of casesIn(top, [])) {
    const [file, outcome] = [fileOf(found, sources), outcomeOf(found.element)];
    if (isTest(found.element)) tests.push({ file, titles: titlesOf(found), outcome, runner });
    else if (outcome === 'failed') unloaded.push(file);
  }
  return { runner, complete: true, tests: onceEach(tests), unloaded: unique(unloaded) };
}

async function parse(text: string): Promise<XmlElement | undefined> {
  const { parseXml } = await import('@rgrove/parse-xml');
  try {
    return parseXml(text.replace(CONTROL_CHARACTERS, '')).root ?? undefined;
  } catch {
    return undefined;
  }
}

function childrenOf(element: XmlElement, ...names: string[]): XmlElement[] {
  return element.children.filter((child): child is XmlElement => 'attributes' in child && names.includes(child.name));
}

function casesIn(element: XmlElement, suites: XmlElement[]): Case[] {
  if (element.name === 'testcase') return [{ element, suites }];
  const around = element.name === 'testsuite' ? [...suites, element] : suites;
  return childrenOf(element, 'testsuite', 'testcase').flatMap((child) => casesIn(child, around));
}

function isTest(element: XmlElement): boolean {
  const { name = '' } = element.attributes;
  const isCollection = childrenOf(element, 'error').some(
    ({ attributes }) => attributes.message === 'collection failure',
  );
  return !isCollection && !NOT_A_TEST.test(name) && !SOURCE_FILE.test(name);
}

function outcomeOf(element: XmlElement): TestOutcome {
  const isExpectedToFail = childrenOf(element, 'properties')
    .flatMap((properties) => childrenOf(properties, 'property'))
    .some(({ attributes }) => attributes.name === 'fail');
  // A todo test can hold a failure as well.
  if (childrenOf(element, 'skipped').length > 0 || isExpectedToFail) return 'skipped';
  if (childrenOf(element, 'failure', 'error').length > 0) return 'failed';
  return NOT_RUN.test(element.attributes.status ?? '') ? 'skipped' : 'passed';
}

/** Many runners repeat a suite as the class, or name a suite after its file, whose path can differ between machines. */
function titlesOf({ element, suites }: Case): string[] {
  const { classname = '', name = '' } = element.attributes;
  // Surefire can put a class's tests in the suite of a class nested in it, so a full class name stands alone.
  const isFullName = QUALIFIED_CLASS.test(classname) && !SOURCE_FILE.test(classname);
  const around = unique([...(isFullName ? [] : suites).map((suite) => suite.attributes.name ?? ''), classname]);
  return [
    ...around.filter((title) => title !== '' && title !== name && !isAbsolute(title) && !SOURCE_FILE.test(title)),
    name,
  ];
}

function fileOf({ element, suites }: Case, sources: Sources): string | undefined {
  const { classname = '', name = '' } = element.attributes;
  const stated = [element, ...suites.toReversed()].flatMap(
    ({ attributes }) => attributes.file ?? attributes.filepath ?? [],
  );
  const named = [classname, name, suites[0]?.attributes.name ?? ''].filter((text) => SOURCE_FILE.test(text));
  return [...stated, ...named].map((path) => sources.file(path)).find(Boolean) ?? sources.ofClass(classname || name);
}
