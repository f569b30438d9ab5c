import { digest } from '../../support/digest.ts';
import { isJavaScript } from '../syntax/javascript.ts';
import { isPython } from '../syntax/python.ts';
import { goTests } from './go.ts';
import { javaScriptTests } from './javascript.ts';
import { pythonTests } from './python.ts';
import { rustTests } from './rust.ts';
import type { TestCode, WrittenTest } from './written-test.ts';

export { finderIn } from './finder.ts';
export { ANY_TEXT, type WrittenTest } from './written-test.ts';

/** Assertions, constants and numbers, in the four languages. */
const SAYS_NOTHING =
  /^(?:\d.*|t|self|pass|return|await|not|is|true|false|none|nil|undefined|ok|expect|assert\w*|toBe\w*|\w*equal|log|logf|print|println|console)$/i;

async function testCodeIn(path: string, text: string): Promise<TestCode[] | undefined> {
  if (isJavaScript(path)) return javaScriptTests(path, text);
  if (isPython(path)) return pythonTests(text);
  if (path.endsWith('.go')) return goTests(text);
  return path.endsWith('.rs') ? rustTests(text) : undefined;
}

/**
 * The tests in a file, or undefined if its language is not known or it cannot be parsed. A report cannot tell apart
 * tests with the same titles, so they count as one, whose fingerprint changes when any of them does.
 */
export async function testsWrittenIn(path: string, text: string): Promise<WrittenTest[] | undefined> {
  const tests = await testCodeIn(path, text).catch((error: unknown) => {
    // Generated code can nest deeply enough to overflow the stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  });
  if (!tests) return undefined;
  const byTitles = new Map<string, { titles: string[]; codes: string[]; isEmpty: boolean }>();
  for (const { titles, code, names } of tests) {
    const key = JSON.stringify(titles);
    const same = byTitles.get(key) ?? { titles, codes: [], isEmpty: true };
    same.isEmpty &&= names.every((name) => SAYS_NOTHING.test(name));
    same.codes.push(code);
    byTitles.set(key, same);
  }
  return [...byTitles.values()].map(({ titles, codes, isEmpty }) => ({
    titles,
    isEmpty,
    fingerprint: digest(JSON.stringify(codes.sort())),
  }));
}
