import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { withGate } from '../gate/history/context.ts';
import { CONFIG_FILE } from '../gate/policy/manifest.ts';
import type { Repository } from '../git/repository.ts';
import { withGeneratedBlock } from '../handoff/block.ts';
import { contentOnDisk } from '../shift/disk.ts';
import { handoffFacts, handoffsOnDisk } from '../shift/handoff.ts';
import { writeRecord } from '../shift/records.ts';
import { readWorkingCopy } from '../shift/working-copy.ts';
import { GateError } from '../support/errors.ts';
import { LIMITS, megabytes } from '../support/limits.ts';
import { print } from './output.ts';

export function handoff(options: { list?: string }): Promise<number> {
  return withGate(options, async (gate) => {
    const copy = await readWorkingCopy(gate);
    const handoffs = await handoffsOnDisk(gate.repo, copy);
    const before = editableText(gate.repo, handoffs.main);
    const after = withGeneratedBlock(before, await handoffFacts(gate, copy, handoffs));
    if (after !== before) writeRecord(gate.repo, handoffs.main, after);
    print(`The generated block of ${handoffs.main} ${after === before ? 'was up to date' : 'is refreshed'}.`);
    print('It does not count as an update: write outside it what you did, what is unverified and what comes next.');
    return 0;
  });
}

/** With its BOM, so that every byte outside the block is written back as it was. */
function editableText(repo: Repository, path: string): string {
  if (/\.json$/i.test(path)) {
    throw new GateError(
      `${path} is JSON, which cannot hold the generated block.`,
      `edit it directly, or add a Markdown handoff (under "handoff.files" in ${CONFIG_FILE}, if that is set).`,
    );
  }
  if (!existsSync(join(repo.root, path))) return '';
  const bytes = contentOnDisk(repo, path)?.bytes;
  if (bytes && isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw new GateError(
    `${path} is not a plain UTF-8 file of at most ${megabytes(LIMITS.fileBytes)}.`,
    'save it as UTF-8, and move old entries to an archive file.',
  );
}
