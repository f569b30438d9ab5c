// Rewrites a PowerShell command as the POSIX script that does the same to files, variables and git, so that one guard
// reads both. The script is never run.

interface Word {
  text: string;
  /** In POSIX syntax, where the word is more than its text. */
  expansion?: string;
  quoted?: boolean;
}

const TOKEN = new RegExp(
  [
    /(?<blank>(?:[ \t]|`\r?\n)+|<#[\s\S]*?#>|#.*|[\d*]>&\d)/,
    /(?<separator>[;{}\r\n]|&&?|\|\|?)/,
    /(?<open>[$@]?\()/,
    /(?<close>\))/,
    /(?<redirection>[\d*]?>>?)/,
    /@(?<quote>['"])\r?\n(?<block>[\s\S]*?)\r?\n\k<quote>@/,
    /(?<word>(?:'(?:[^']|'')*'|"(?:[^"`]|`[\s\S]|"")*"|`[\s\S]|[^\s;{}&|()>,'"`])+)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** Cmdlets and their aliases, by the POSIX program that stands for them. */
const PROGRAMS = new Map(
  Object.entries({
    tee: 'set-content sc add-content ac clear-content clc out-file tee-object tee new-item ni',
    rm: 'remove-item ri rm del erase rd rmdir',
    cp: 'copy-item cpi copy cp',
    mv: 'move-item mi move mv rename-item rni ren',
    cd: 'set-location sl cd chdir push-location pushd',
    popd: 'pop-location popd',
  }).flatMap(([program, names]) => names.split(' ').map((name) => [name, program] as const)),
);

const SOURCE = /^-(?:path|literalpath|filepath|name)$/i;
const TARGET = /^-(?:destination|newname)$/i;
const OTHER_VALUE = /^-(?:value|inputobject|encoding|(?:item)?type|filter|include|exclude|erroraction|ea|width)$/i;
const WRITING_METHOD = /^\[(?:system\.)?io\.file\]::(?:write|append|delete)\w*$/i;

export function asPosixScript(command: string): string {
  // A parenthesis starts a script of its own, which becomes one word of the statement around it.
  const outer: [statements: string[], words: Word[]][] = [];
  let statements: string[] = [];
  let words: Word[] = [];
  const endStatement = (): void => {
    if (words.length > 0) statements.push(posixStatement(words));
    words = [];
  };
  for (const { groups = {} } of command.matchAll(TOKEN)) {
    const { separator, open, close, redirection, block, word } = groups;
    if (separator) endStatement();
    else if (redirection) words.push({ text: '>', expansion: '>' });
    else if (block !== undefined) words.push({ text: block, quoted: true });
    else if (word) words.push(...wordsOf(word));
    // The arguments of a method that writes a file are read like those of a cmdlet.
    else if (open && !WRITING_METHOD.test(words.at(-1)?.text ?? '')) {
      outer.push([statements, words]);
      [statements, words] = [[], []];
    } else if (close) {
      endStatement();
      const script = statements.join('\n');
      const around = outer.pop();
      if (around) [statements, words] = [around[0], [...around[1], { text: '', expansion: `"$( ${script} )"` }]];
    }
  }
  endStatement();
  return [...outer.flatMap(([earlier]) => earlier), ...statements].join('\n');
}

function wordsOf(typed: string): Word[] {
  const [, variable, value] = /^(\$[\w:]+)=(.*)$/s.exec(typed) ?? [];
  if (variable) return [{ text: variable }, { text: '=' }, ...(value ? wordsOf(value) : [])];
  const text = typed.replace(
    /'((?:[^']|'')*)'|"((?:[^"`]|`[\s\S]|"")*)"|`([\s\S])/g,
    (_all, single?: string, double?: string, escaped?: string) =>
      single?.replaceAll("''", "'") ?? double?.replace(/`([\s\S])|"(")/g, '$1$2') ?? escaped ?? '',
  );
  return [{ text, quoted: typed.startsWith("'") }];
}

/** A variable at the start of a word stays one, so that the guard can follow it. */
function posixWord({ text, expansion, quoted }: Word): string {
  const [, variable, rest = text] = (!quoted && /^\$(?:env:)?(\w+)(.*)$/is.exec(text)) || [];
  const literal = rest === '' && variable ? '' : `'${rest.replaceAll("'", "'\\''")}'`;
  return expansion ?? (variable ? `"$${variable}"` : '') + literal;
}

function posixPath(word: Word): string {
  return posixWord({ ...word, text: word.text.replaceAll('\\', '/') });
}

function posixStatement(all: readonly Word[]): string {
  const isRedirection = (word: Word | undefined): boolean => word?.expansion === '>';
  const files = all.filter((_word, at) => isRedirection(all[at - 1]));
  const words = all.filter((word) => !isRedirection(word) && !files.includes(word));
  return [posixCommand(words), ...files.map((file) => `tee ${posixPath(file)}`)].filter(Boolean).join('\n');
}

function posixCommand(words: readonly Word[]): string {
  const [first, ...args] = words;
  const name = first?.text.toLowerCase() ?? '';
  const [, inEnvironment, variable] = /^\$(env:)?(\w+)$/i.exec(first?.text ?? '') ?? [];
  if (variable && args[0]?.text === '=') {
    const [value = { text: '' }, ...more] = args.slice(1);
    // The names of environment variables ignore case on Windows.
    const assignment = `${inEnvironment ? variable.toUpperCase() : variable}=${posixWord(value)}`;
    return more.length > 0 ? posixCommand(args.slice(1)) : assignment;
  }
  if (name === 'invoke-expression' || name === 'iex') return asPosixScript(args.at(-1)?.text ?? '');
  const program = WRITING_METHOD.test(name) ? 'tee' : PROGRAMS.get(name);
  return (program ? [program, ...pathsGivenTo(program, args).map(posixPath)] : words.map(posixWord)).join(' ');
}

/** Sources first, and then the destination. */
function pathsGivenTo(program: string, args: readonly Word[]): Word[] {
  const after = (flag: RegExp): Word[] => args.filter((_word, at) => flag.test(args[at - 1]?.text ?? ''));
  const [sources, targets] = [after(SOURCE), after(TARGET)];
  const named = [...sources, ...targets, ...after(OTHER_VALUE)];
  const paths = [...sources, ...args.filter((word) => !named.includes(word) && !word.text.startsWith('-')), ...targets];
  // What follows the path of Set-Content and its like is the content.
  return program === 'tee' ? paths.slice(0, 1) : paths;
}
