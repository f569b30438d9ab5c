import { isPassing } from '../features/feature.ts';
import { isOk, type Verdict } from '../gate/judge/verdict.ts';
import type { JsonObject } from '../support/json.ts';

/** As schemas/report.schema.json describes it. */
export function jsonReport(verdict: Verdict): JsonObject {
  const { findings, commitsChecked, features, commands, waivers, notes } = verdict;
  return {
    version: 1,
    ok: isOk(verdict),
    commitsChecked,
    total: features.length,
    passing: features.filter(isPassing).length,
    findings: findings.map(({ rule, level, waiver, commit, feature, file, line, message, fix, output }) => ({
      rule,
      level,
      waived: waiver !== undefined,
      commit,
      feature,
      file,
      line,
      message: output ? `${message}\n${output}` : message,
      fix,
    })),
    commands,
    waivers,
    notes,
  };
}
