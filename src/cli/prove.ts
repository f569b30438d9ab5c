import { citationOf, describeFeature, handleOf } from '../features/feature.ts';
import { proofLevel } from '../features/proof-record.ts';
import type { Gate } from '../gate/history/context.ts';
import { withGate } from '../gate/history/context.ts';
import { findingJson } from '../report/json.ts';
import { sightingText } from '../report/proof-text.ts';
import { findingsText } from '../report/text.ts';
import type { Proved } from '../shift/prove.ts';
import { proveFeatures } from '../shift/prove.ts';
import { unique } from '../support/collections.ts';
import { formatJson } from '../support/json.ts';
import { indent, listSome, plural } from '../support/text.ts';
import { paint, print, write } from './output.ts';
import { gitAdd, gitCommit, printSteps } from './steps.ts';

export function prove(
  names: string[],
  options: { alreadyBuilt?: boolean; format: string; list?: string },
): Promise<number> {
  return withGate({ ...options, writesTrees: true }, async (gate) => {
    const proved = await proveFeatures(gate, names, options.alreadyBuilt === true);
    // Asked for everything, a feature with no test is only news. One that lost its proof or fails is still an error.
    const isFault = ({ outcome, sighting: { gap } }: Proved): boolean =>
      outcome === 'weaker' ||
      (outcome === 'unproven' && (names.length > 0 || gap?.kind === 'tests-fail' || gap?.kind === 'verify-fails'));
    const findings = proved.filter(isFault).flatMap((one) => one.findings);
    const ok = findings.length === 0;
    if (options.format === 'json') {
      const features = proved.map(({ sighting, record }) => ({
        id: handleOf(sighting.feature),
        level: proofLevel({ proof: record }),
        tests: record?.tests ?? [],
      }));
      write(formatJson({ version: 1, ok, features, findings: findings.map(findingJson) }));
    } else {
      if (!ok) write(`${findingsText({ findings, subjects: new Map() }, paint)}\n\n`);
      await printProved(
        gate,
        proved.filter((one) => !isFault(one)),
      );
    }
    return ok ? 0 : 1;
  });
}

async function printProved(gate: Gate, proved: readonly Proved[]): Promise<void> {
  const seen = proved.map(
    ({ sighting }) => `${describeFeature(sighting.feature)}\n${indent(sightingText(sighting), 2)}`,
  );
  const written = proved.filter(({ outcome }) => outcome === 'written').map(({ sighting }) => sighting.feature);
  if (written.length === 0) {
    print([...seen, 'No record was changed.'].join('\n'));
    return;
  }
  printSteps([...seen, `Wrote ${plural(written.length, 'record')}.`].join('\n'), [
    `Stage the list, and any test that you changed:\n${await gitAdd(gate.repo, unique(written.map(({ list }) => list)))}`,
    `Commit:\n${gitCommit(`Prove ${listSome(written.map(citationOf))}`)}`,
  ]);
}
