// The programs that the guard understands, by what they do.

/** Delete their operands. */
export const REMOVERS = ['rm', 'unlink', 'rimraf', 'trash', 'shred'];
/** Change every operand. */
export const WRITERS = ['tee', 'sponge', 'truncate', 'chmod'];
/** Write to their last operand. */
export const COPIERS = ['cp', 'mv', 'ln', 'install', 'rsync'];
/** Change their operands when given -i. */
export const IN_PLACE_EDITORS = ['sed', 'gsed', 'perl', 'ruby', 'awk', 'gawk', 'yq'];
export const INTERPRETERS = ['node', 'python', 'python3', 'ruby', 'perl', 'bun', 'deno'];
export const SHELLS = ['sh', 'bash', 'zsh', 'dash', 'ksh'];
export const POWERSHELLS = ['pwsh', 'powershell'];
export const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun'];
export const HOOK_MANAGERS = ['lefthook', 'pre-commit', 'husky'];
const OTHERS = ['git', 'touch', 'find', 'dd', 'curl', 'wget', 'patch', 'apply_patch', 'applypatch'];

const NAMES = [
  ...REMOVERS,
  ...WRITERS,
  ...COPIERS,
  ...IN_PLACE_EDITORS,
  ...INTERPRETERS,
  ...HOOK_MANAGERS,
  ...POWERSHELLS,
  ...OTHERS,
];
const SIGNS = new RegExp(`[$\`>=]|harness-gate|cli\\.cjs|\\b(?:${NAMES.join('|')})\\b`, 'i');

/**
 * False only for a script that the guard would allow, so that most never load the shell parser.
 * A denial takes one of the programs, a redirection or a variable, and only an expansion or quoting can hide a name.
 */
export function couldMatter(script: string): boolean {
  return SIGNS.test(script) || SIGNS.test(script.replace(/\\+\n|["'\\]/g, ''));
}
