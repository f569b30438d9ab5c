// Ignored files that a tool generates and the project's source imports. A snapshot has them only if the config names them.
import { groupBy } from '../support/collections.ts';
import { nameOf } from '../support/paths.ts';

const FOLDERS =
  /^(?:_{0,2}generated_{0,2}|\.generated|gen|\.nuxt|\.svelte-kit|\.astro|\.react-router|\.contentlayer|\.velite|\.source|styled-system|paraglide)$/;
const FILES =
  /^(?:[\w-]*env\.d\.ts|(?:auto-imports|components|typed-router|worker-configuration)\.d\.ts|_version\.py|local\.properties)$/;
/** Such files may lie all over a project. */
const ENDINGS =
  /(?:\.(?:gen|generated)\.[\w.]+|\.pb\.go|_gen\.go|_templ\.go|_pb2(?:_grpc)?\.pyi?|\.(?:g|freezed)\.dart)$/;
const MOST_NAMED = 5;

/** `ignored` is git's list, in which a folder ends in a slash. Many files with one ending become one glob. */
export function generatedFiles(ignored: readonly string[]): string[] {
  const named = ignored.flatMap((path) => {
    const bare = path.replace(/\/$/, '');
    return (bare === path ? FILES : FOLDERS).test(nameOf(bare)) ? bare : [];
  });
  const endingOf = (path: string): string | undefined => ENDINGS.exec(nameOf(path))?.[0];
  const byEnding = [...groupBy(ignored.filter(endingOf), endingOf)].flatMap(([ending, paths]) =>
    paths.length > MOST_NAMED ? `**/*${ending}` : paths,
  );
  return [...named, ...byEnding];
}
