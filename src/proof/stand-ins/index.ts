import { isJavaScript } from '../syntax/javascript.ts';
import { isPython } from '../syntax/python.ts';
import { emptyAsset, isAsset } from './assets.ts';
import { javaScriptStandIns } from './javascript.ts';
import { pythonStandIns } from './python.ts';
import type { SourceChange } from './source-change.ts';
import { isDeclarationFile } from './type-checks.ts';

export type { SourceChange } from './source-change.ts';
export { withoutTypeChecks } from './type-checks.ts';

/** True for the paths whose text `withStandIns` wants to see. */
export function takesStandIns(path: string): boolean {
  return (isJavaScript(path) && !isDeclarationFile(path)) || isPython(path) || isAsset(path);
}

/**
 * The text that each file gets in the before-run: its old code, and an inert stand-in for each name that the work
 * added. Without them a test of new code could not even load, so an empty test would look as red as a real one.
 * A path that is absent from the result is simply put back, or removed if it is new.
 */
export async function withStandIns(changes: readonly SourceChange[]): Promise<Map<string, string>> {
  const wanted = changes.filter(({ path }) => takesStandIns(path));
  const texts = await javaScriptStandIns(wanted.filter(({ path }) => isJavaScript(path)));
  for (const { path, before, after } of wanted) {
    if (after === undefined || isJavaScript(path)) continue;
    if (isPython(path)) {
      const text = pythonStandIns(path, before, after);
      if (text !== undefined) texts.set(path, text);
    } else if (before === undefined) texts.set(path, emptyAsset(path, after));
  }
  return texts;
}
