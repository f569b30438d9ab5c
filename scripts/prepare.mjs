// npm runs this on install in a checkout, before it packs, and when the package comes from a git URL.
import { cpSync, existsSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ensureBuild } from './ensure-build.mjs';

const root = realpathSync(join(import.meta.dirname, '..'));

/**
 * For `npm install -g <git URL>`, npm first runs an install in its temporary clone. That one inherits -g, and leaves
 * a link to the clone where the package belongs. npm then runs this script again, unpacks through the link and deletes
 * the clone. With a folder in place of the link, the package stays.
 */
function undoLinkToTemporaryClone({ npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isFirstRun }) {
  if (!prefix || isFirstRun || !basename(root).startsWith('git-clone')) return;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'harness-gate');
  if (!existsSync(installed) || realpathSync(installed) !== root) return;
  unlinkSync(installed);
  // The link replaced the folder in which npm had already put the one dependency.
  cpSync(join(root, 'node_modules', 'husky'), join(installed, 'node_modules', 'husky'), { recursive: true });
}

ensureBuild();
undoLinkToTemporaryClone(process.env);
