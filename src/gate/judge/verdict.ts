import type { Feature } from '../../features/feature.ts';
import type { RuleName } from '../../rules/index.ts';
import { unique } from '../../support/collections.ts';
import type { Waiver } from '../policy/waivers.ts';

export interface Finding {
  rule: RuleName;
  level: 'error' | 'warning';
  /** The waiver that lifts it. */
  waiver: Waiver | undefined;
  /** Null for a staged change or a whole range. */
  commit: string | null;
  feature: string | null;
  /** The feature's text, which tells it apart where it has no ID and positions shift. */
  featureText: string | undefined;
  file: string | null;
  line: number | null;
  message: string;
  fix: string;
  /** The end of a failed command's output. */
  output?: string;
  /** Findings that share this sentence have one cause and one fix. The text report shows it once in their place. */
  summary?: string;
}

export interface CommandResult {
  name: string;
  run: string;
  status: 'green' | 'remembered' | 'failed' | 'not-run';
}

export interface Verdict {
  findings: Finding[];
  commitsChecked: number;
  /** The subject of each commit that was judged. */
  subjects: Map<string, string>;
  /** The rules that were applied. Only these may be shown as passed. */
  judged: Set<RuleName>;
  /** At the tip. */
  features: readonly Feature[];
  newlyPassing: Feature[];
  /** The passing features whose recorded tests were edited. Known only once commands have run. */
  editedProofs?: Feature[];
  waivers: Waiver[];
  commands: CommandResult[];
  notes: string[];
}

export function emptyVerdict(): Verdict {
  return {
    findings: [],
    commitsChecked: 0,
    subjects: new Map(),
    judged: new Set(),
    features: [],
    newlyPassing: [],
    waivers: [],
    commands: [],
    notes: [],
  };
}

export function isBlocking(finding: Finding): boolean {
  return finding.level === 'error' && !finding.waiver;
}

export function isOk({ findings }: Pick<Verdict, 'findings'>): boolean {
  return !findings.some(isBlocking);
}

export function withNotes(verdict: Verdict, ...notes: string[]): Verdict {
  return { ...verdict, notes: unique([...verdict.notes, ...notes]) };
}
