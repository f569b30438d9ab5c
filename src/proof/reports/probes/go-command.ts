// Takes the arguments of `go test` apart.

export interface GoTest {
  /** Up to and including `test`. */
  start: string[];
  /** Each flag with its value, as they were given. */
  flags: string[];
  packages: string[];
  /** What belongs to the test binary. */
  rest: string[];
  /** The value of each flag by its name, with those from GOFLAGS. */
  values: Map<string, string>;
}

/** From `go help build`, `go help test` and `go help testflag`. */
const WITH_VALUE = new Set(
  `C p asmflags buildmode compiler gccgoflags gcflags installsuffix ldflags mod modfile overlay pgo pkgdir tags toolexec
  exec o vet bench benchtime blockprofile blockprofilerate count covermode coverpkg coverprofile cpu cpuprofile fuzz
  fuzzminimizetime fuzztime list memprofile memprofilerate mutexprofile mutexprofilefraction outputdir parallel run
  shuffle skip timeout trace`.split(/\s+/),
);
const WITHOUT_VALUE = new Set(
  `a n race msan asan cover v work x buildvcs json linkshared modcacherw trimpath c artifacts benchmem failfast fullpath
  short h help`.split(/\s+/),
);
const FLAG = /^--?(?:test\.)?([^=]+)(?:=(.*))?$/s;

/** Undefined for any other command of go. */
export function parseGoTest(args: readonly string[], goFlags: string): GoTest | undefined {
  const [, firstName, firstValue] = FLAG.exec(args[0] ?? '') ?? [];
  const at = firstName !== 'C' ? 0 : firstValue === undefined ? 2 : 1;
  if (args[at] !== 'test') return undefined;
  const command: GoTest = {
    start: args.slice(0, at + 1),
    flags: [],
    packages: [],
    rest: args.slice(at + 1),
    values: new Map(),
  };
  for (const word of goFlags.split(/\s+/)) {
    const [, name, value = 'true'] = FLAG.exec(word) ?? [];
    if (name) command.values.set(name, value);
  }
  const { rest } = command;
  let isAfterPackages = false;
  for (let word = rest[0]; word !== undefined; word = rest[0]) {
    const [, name, value] = FLAG.exec(word) ?? [];
    if (name === undefined && isAfterPackages) break;
    if (name === undefined) command.packages.push(...rest.splice(0, 1));
    else if (WITH_VALUE.has(name) || WITHOUT_VALUE.has(name)) {
      const words = rest.splice(0, value === undefined && WITH_VALUE.has(name) ? 2 : 1);
      // go wants -C before any other flag.
      (name === 'C' ? command.start : command.flags).push(...words);
      command.values.set(name, value ?? words[1] ?? 'true');
      isAfterPackages = command.packages.length > 0;
    } else break;
  }
  // A flag of the tests' own ends the packages, but go still takes its own flags from what follows.
  const later =
    rest[0] === undefined || /^--?(?:args)?$/.test(rest[0]) ? undefined : parseGoTest(['test', ...rest.slice(1)], '');
  for (const [name, value] of later?.values ?? []) command.values.set(name, value);
  return command;
}

export function isOn({ values }: GoTest, flag: string): boolean {
  return !/^(?:false|f|0|)$/i.test(values.get(flag) ?? '');
}
