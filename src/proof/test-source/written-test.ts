import { digest } from '../../support/digest.ts';

/** A test as its file spells it. */
export interface WrittenTest {
  /** Its suites and then its own title. `ANY_TEXT` stands for each part that is only known when the test runs. */
  titles: string[];
  /**
   * Equal for two tests whose own code is the same, apart from formatting, comments and position. It covers the
   * test's modifiers and table of cases, and whatever can skip or repeat the suites around it.
   */
  fingerprint: string;
  /** Its own code names nothing but assertions and constants, so no source can make it fail. */
  isEmpty: boolean;
}

/** A test with its code in a form that formatters do not change. */
export interface TestCode {
  titles: string[];
  code: string;
  /** Every name that its body uses. */
  names: string[];
}

/** The wildcard in a title. It is Unicode's placeholder for an embedded object, which no real title holds. */
export const ANY_TEXT = '\uFFFC';

/** Makes a function that gives a short digest of some code, working it out once however many tests share that code. */
export function sharedCode<Syntax extends object>(codeOf: (syntax: Syntax) => string): (syntax: Syntax) => string {
  const digests = new WeakMap<Syntax, string>();
  return (syntax) => {
    const known = digests.get(syntax) ?? digest(codeOf(syntax));
    digests.set(syntax, known);
    return known;
  };
}
