import { countedFeatures, isPassing } from '../features/feature.ts';
import { countLevels } from '../features/proof-record.ts';
import type { Finding } from '../gate/judge/verdict.ts';
import { isOk, type Verdict } from '../gate/judge/verdict.ts';
import type { JsonObject } from '../support/json.ts';

/** As schemas/report.schema.json describes it. */
export function jsonReport(verdict: Verdict): JsonObject {
  const { findings, commitsChecked, features, commands, waivers, notes } = verdict;
  return {
    version: 1,
    ok: isOk(verdict),
    commitsChecked,
    total: countedFeatures(features).length,
    passing: features.filter(isPassing).length,
    proof: countLevels(features),
    findings: findings.map(findingJson),
    commands,
    waivers,
    notes,
  };
}

export function findingJson({
  rule,
  level,
  waiver,
  commit,
  feature,
  file,
  line,
  message,
  fix,
  output,
}: Finding): JsonObject {
  return {
    rule,
    level,
    waived: waiver !== undefined,
    commit,
    feature,
    file,
    line,
    message: output ? `${message}\n${output}` : message,
    fix,
  };
}
