// npm runs this on install in a checkout, before it packs, and when the package comes from a git URL.
import { ensureBuild } from './ensure-build.mjs';

ensureBuild();
