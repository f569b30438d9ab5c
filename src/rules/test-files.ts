// What a file's path says of it: whether it is a test, and what it tests.
import { fold } from '../support/text.ts';

const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|dart|exs?|c|cc|cpp|sh|bats|feature|vue|svelte)$/;
const TEST_NAME = /[._-](?:test|spec|cy)\.\w+$|(?:^|\/)test_[^/]+$|[a-z0-9]Tests?\.\w+$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|specs?|e2e)\//;
const SUPPORT = /(?:^|\/)(?:fixtures?|helpers?|utils?|mocks?|__mocks__|support|setup|conftest|__init__)[/.]/;

export function isTest(path: string): boolean {
  return CODE.test(path) && (TEST_NAME.test(path) || (TEST_FOLDER.test(path) && !SUPPORT.test(path)));
}

/** Code that is neither a test nor a test's fixture, mock or helper. */
export function isSource(path: string): boolean {
  return CODE.test(path) && !TEST_NAME.test(path) && !TEST_FOLDER.test(path) && !/__mocks__\//.test(path);
}

/** Many folders have a file of this name, so the folder tells what it is. */
const NAMED_BY_FOLDER = /^(?:index|main|mod|lib|init|route|page)$/;

/** The name that a source file shares with its tests: "send" for send.ts, test_send.py and send/index.test.ts. */
export function testedName(path: string): string {
  const [name = '', ...folders] = path.replace(new RegExp(TEST_FOLDER, 'g'), '/').split('/').reverse();
  const stem = fold(
    name
      .replace(/\.\w+$/, '')
      .replace(/(?:\.(?:unit|integration|e2e))?[._-](?:test|spec|cy)$|^test_|(?<=[a-z0-9])Tests?$/, ''),
  );
  return NAMED_BY_FOLDER.test(stem) ? fold(folders[0] ?? '') || stem : stem;
}
