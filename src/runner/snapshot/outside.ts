// What a project uses from outside its work tree: a linked package, a path dependency, Yarn's shared cache.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { unique } from '../../support/collections.ts';
import { entriesOf } from '../files.ts';
import { isWithin } from './layout.ts';

const MANIFEST =
  /^(?:package\.json|pnpm-workspace\.yaml|[jt]sconfig.*\.json|\.pnp\.(?:cjs|data\.json)|Cargo\.toml|go\.(?:mod|work)|pyproject\.toml|setup\.py|requirements.*\.txt|composer\.json|Gemfile|mix\.exs|pubspec\.yaml|pom\.xml|settings\.gradle(?:\.kts)?|Package\.swift)$/;
/** A relative path that starts by going up. One in quotes may hold spaces. */
const UPWARD = /(?<=["'](?:\w+:)?)(?:\.\/)?\.\.\/[^"'\n*]+|(?<=[\s=>])\.\.\/[^\s"'<*]+/g;

export function isManifest(name: string): boolean {
  return MANIFEST.test(name);
}

/** The real paths that a manifest names by going up from `folder`, where it really lies. `file` is what to read. */
export function pathsNamedBy(file: string, folder: string): string[] {
  if (!existsSync(file) || !statSync(file).isFile()) return [];
  const ways = readFileSync(file, 'utf8').match(UPWARD) ?? [];
  // Yarn names a folder inside an archive.
  return unique(ways.map((way) => resolve(folder, way.replace(/(?<=\.zip)\/.*/, ''))));
}

/**
 * What to copy so that `path` works in a snapshot of `root`. A package needs its own dependencies, and so the whole
 * node_modules or repository that it is in. Undefined for anything that is no package, such as a home folder.
 */
export function packageAround(path: string, root: string): string | undefined {
  if (!existsSync(path) || isWithin(path, root)) return undefined;
  const modules = `${path}${sep}`.indexOf(`${sep}node_modules${sep}`);
  const outermost = path.slice(0, modules + `${sep}node_modules`.length);
  if (modules >= 0 && !isWithin(outermost, root)) return outermost;
  if (!statSync(path).isDirectory())
    return /\.(?:zip|tgz|whl|gz)$/.test(path) || isManifest(basename(path)) ? path : undefined;

  const isPackage = (folder: string): boolean => entriesOf(folder).some(({ name }) => isManifest(name));
  let nearest: string | undefined;
  for (let folder = path; !isWithin(folder, root) && folder !== dirname(folder); folder = dirname(folder)) {
    nearest ??= isPackage(folder) ? folder : undefined;
    if (nearest && existsSync(join(folder, '.git'))) return folder;
  }
  return nearest;
}
