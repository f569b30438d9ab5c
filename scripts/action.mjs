// What the runner starts. A release tag holds the bundle; any other ref builds it first.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const bundle = join(import.meta.dirname, '..', 'dist', 'action', 'main.cjs');

/** Credentials, and the files through which a step speaks for the job. */
const NOT_FOR_THE_BUILD = /^(?:INPUT_|ACTIONS_|GITHUB_)|TOKEN|SECRET|PASSWORD|_AUTH/i;

if (!existsSync(bundle)) {
  console.log(
    'This ref of harness-gate has no bundle, so it is built from the lockfile. A release tag starts at once.',
  );
  const token = process.env.INPUT_TOKEN;
  const harmless = ([name, value]) => !NOT_FOR_THE_BUILD.test(name) && !(token && value.includes(token));
  try {
    const { ensureBuild } = await import('./ensure-build.mjs');
    ensureBuild(Object.fromEntries(Object.entries(process.env).filter(harmless)));
  } catch {
    console.log(
      '::error title=harness-gate could not run::The build failed, as the log above shows.%0A' +
        'Fix: use a release tag such as @v1, or give the job npm and access to a package registry.',
    );
    process.exit(2);
  }
}
createRequire(import.meta.url)(bundle);
