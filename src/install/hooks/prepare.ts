// git copies no hook to a clone, so the package's own install turns them on.
import { isObject } from '../../support/json.ts';
import { editJson } from '../../support/json-edit.ts';
import { type NpmPackage, scriptsOf } from '../package.ts';
import type { Plan } from '../plan.ts';

const OURS = 'harness-gate husky';
/** A production install has no gate, and `true` is no command on Windows. */
const PREPARE = `${OURS} || exit 0`;

const mentionsOwnHusky = (script = ''): boolean => /\bhusky\b/.test(script.replaceAll(OURS, ''));

export function runsHuskyItself(npmPackage: NpmPackage): boolean {
  return ['prepare', 'postinstall'].some((name) => mentionsOwnHusky(scriptsOf(npmPackage).get(name)));
}

/**
 * Yarn 2 and later run no "prepare" on install. They do run "postinstall", but so does everyone who installs a
 * published package, so that is used only where the package is private or already sets up husky there.
 */
function installScript(plan: Plan, npmPackage: NpmPackage): string | undefined {
  const { folder, manifest } = npmPackage;
  const isModernYarn =
    /^yarn@(?!1\.)/.test(String(manifest.packageManager)) ||
    [folder, ''].some((place) => /^__metadata:/m.test(plan.read(`${place}yarn.lock`) ?? ''));
  if (!isModernYarn) return 'prepare';
  return manifest.private === true || mentionsOwnHusky(scriptsOf(npmPackage).get('postinstall'))
    ? 'postinstall'
    : undefined;
}

/** Returns true if a fresh clone gets its hooks by installing its dependencies. */
export function planPrepare(plan: Plan, npmPackage: NpmPackage): boolean {
  const name = installScript(plan, npmPackage);
  if (!name) {
    plan.notes.push('Yarn runs no "prepare" script, so run init once in each clone to turn its hooks on.');
    return false;
  }
  const existing = scriptsOf(npmPackage).get(name)?.trim().replace(/;$/, '') ?? '';
  if (existing.includes(OURS) && !mentionsOwnHusky(existing.slice(existing.lastIndexOf(OURS)))) return true;
  // Ours goes last, because husky and other hook managers point git at their own hooks each time that they run.
  const script = existing ? `${existing} && (${PREPARE})` : PREPARE;
  const edit = isObject(npmPackage.manifest.scripts)
    ? { at: ['scripts', name], value: script }
    : { at: ['scripts'], value: { [name]: script } };
  plan.write(npmPackage.path, editJson(npmPackage.text, [edit]), `"${name}" turns the hooks on in every clone`);
  return true;
}
