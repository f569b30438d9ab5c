// The tutorial's own shell blocks, run from the packed tarball as its reader would run them.
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packedTarball, ROOT, repoAt, tempFolder } from '../support/repo.ts';

const SLOW = 300_000;
const QUIET_NPM = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };

/** The contents of a page's fenced blocks in one language. */
function blocks(page, language) {
  const fenced = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'gms');
  return [...repoAt(ROOT).read(page).matchAll(fenced)].map((match) => match[1]);
}

/** Each piece of the quotation is in the output, in order. A piece ends at a line's end, or at a cut marked with "…". */
function expectQuoted(output, quotation) {
  let rest = output;
  for (const piece of quotation.split(/[…\n]/).map((text) => text.trim())) {
    expect(rest).toContain(piece);
    rest = rest.slice(rest.indexOf(piece) + piece.length);
  }
}

test(
  'the tutorial ends in a proven feature, and prints what it and the README quote',
  () => {
    const folder = tempFolder();
    copyFileSync(packedTarball(), join(folder, 'harness-gate-packed.tgz'));
    const repo = repoAt(join(folder, 'slugs'));
    mkdirSync(repo.root);
    const scripts = blocks('docs/tutorial.md', 'sh');
    const quotations = blocks('docs/tutorial.md', 'text');
    expect(quotations).toHaveLength(scripts.length);

    const outputs = scripts.map((script, step) => {
      const { code, out } = repo.run('sh', ['-e', '-c', `exec 2>&1\n${script}`], { env: QUIET_NPM });
      expect(code, `${script}\n${out}`).toBe(quotations[step].includes('✖') ? 1 : 0);
      expectQuoted(out, quotations[step]);
      return out;
    });

    const [first, second] = JSON.parse(repo.git('show', 'HEAD:feature_list.json')).features;
    expect(first).toMatchObject({ passes: true, proof: { level: 'proven' } });
    expect(second.passes).toBe(false);
    expect(repo.git('status', '--porcelain')).toBe('');

    const [refusal] = blocks('README.md', 'console');
    expectQuoted(outputs.join(''), refusal.replace(/^\$ .*\n/gm, ''));
  },
  SLOW,
);
