import { handleOf } from '../features/feature.ts';
import { withGate } from '../gate/history/context.ts';
import { featureText, whyNothingIsFree } from '../report/status-next.ts';
import type { Claim } from '../shift/board.ts';
import { claimFeature, releaseClaims } from '../shift/claim.ts';
import { GateError } from '../support/errors.ts';
import { formatJson } from '../support/json.ts';
import { clip, listSome } from '../support/text.ts';
import { print, write } from './output.ts';
import { warn } from './steps.ts';

export function claim(name: string | undefined, options: { format: string; list?: string }): Promise<number> {
  return withGate(options, async (gate) => {
    const { copy, board, feature, obstacle, remoteProblem } = await claimFeature(gate, name);
    if (remoteProblem) warn(`Claims are local to this clone for now, as ${remoteProblem}.`);
    const reason = feature ? undefined : (obstacle ?? whyNothingIsFree(copy.features, board));
    if (options.format === 'json')
      write(formatJson({ version: 1, ok: feature !== undefined, id: feature ? handleOf(feature) : null, reason }));
    else print(feature ? featureText('Claimed', feature) : `Nothing was claimed. ${reason}`);
    return feature ? 0 : 1;
  });
}

export function release(name: string | undefined, options: { force?: boolean; list?: string }): Promise<number> {
  if (options.force && name === undefined) throw new GateError('--force needs a feature.', 'give its ID.');
  return withGate(options, async (gate) => {
    const { released, kept, foreign } = await releaseClaims(gate, name, options.force === true);
    if (foreign) {
      const force = gate.command('release', foreign.id, '--force');
      print(
        `${clip(foreign.id, 80)} is held by ${foreign.owner}.\n  Fix: if nobody works there any more, run: ${force}`,
      );
      return 1;
    }
    const names = (claims: readonly Claim[]): string => listSome(claims.map(({ id }) => clip(id, 80)));
    if (released.length > 0) print(`Released ${names(released)}.`);
    if (kept.length > 0)
      print(
        `Kept ${names(kept)}, as the others cannot see yet what became of it. Commit it, and push it if there is a claims remote.`,
      );
    if (released.length + kept.length === 0) print('There was nothing to release.');
    return 0;
  });
}
