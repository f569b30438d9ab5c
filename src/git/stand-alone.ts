// Gives a checked-out folder a git repository of its own, for commands that ask git about versions or files.
// It reads the real objects, has no remotes, and can change nothing in the real repository.

import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { refTarget } from './branches.ts';
import type { CheckOut } from './check-out.ts';
import { records } from './process.ts';
import { type Repository, readSettings } from './repository.ts';
import { copyIndex } from './work-tree.ts';
import { objectFolder } from './writable.ts';

const CARRIED_SETTINGS = '^(filter\\..*|user\\.(name|email)|core\\.(autocrlf|eol|symlinks|filemode|ignorecase))$';

export interface Heritage {
  /** The lines of `git show-ref --head`. */
  refs: string[];
  branch: string;
  settings: Map<string, string>;
}

export async function readHeritage(repo: Repository): Promise<Heritage> {
  const [refs, branch, settings] = await Promise.all([
    repo.query(['show-ref', '--head'], { mayBeEmpty: true }),
    refTarget(repo, 'HEAD'),
    readSettings(repo, CARRIED_SETTINGS),
  ]);
  return { refs: records(refs, '\n'), branch, settings };
}

/** The folder must have no `.git` yet. `head` is the commit for HEAD; without one, HEAD is as in the real repository. */
export function makeStandAlone({ repo, folder, indexFile }: CheckOut, heritage: Heritage, head?: string): void {
  const { refs, branch } = heritage;
  const gitDir = join(folder, '.git');
  for (const path of ['objects/info', 'refs', 'info']) mkdirSync(join(gitDir, path), { recursive: true });

  const settings = new Map(heritage.settings);
  if (repo.objectFormat !== 'sha1')
    settings.set('core.repositoryformatversion', '1').set('extensions.objectformat', repo.objectFormat);
  const files = {
    config: [...settings].map(([name, value]) => configEntry(name, value)),
    'objects/info/alternates': [objectFolder(repo)],
    'packed-refs': refs.filter((line) => !line.endsWith(' HEAD')),
    HEAD: [head ?? (branch ? `ref: ${branch}` : refs[0]?.split(' ')[0])],
  };
  for (const [path, lines] of Object.entries(files))
    writeFileSync(join(gitDir, path), lines.map((line) => `${line}\n`).join(''));

  for (const path of ['shallow', 'info/exclude', 'info/attributes'])
    if (existsSync(join(repo.commonDir, path))) copyFileSync(join(repo.commonDir, path), join(gitDir, path));
  copyIndex(indexFile, join(gitDir, 'index'));
}

function configEntry(name: string, value: string): string {
  const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  const [section, ...rest] = name.split('.');
  const key = rest.pop();
  return `[${section}${rest.length > 0 ? ` ${quoted(rest.join('.'))}` : ''}]\n\t${key} = ${quoted(value)}`;
}
