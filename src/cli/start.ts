#!/usr/bin/env node
// Turns on what must be on before the bundles load: the cache of compiled code that newer Nodes have, and source maps.
const modules: { enableCompileCache?(): void } = require('node:module');

modules.enableCompileCache?.();
if (process.env.HARNESS_GATE_DEBUG === '1') process.setSourceMapsEnabled(true);
require('./main.cjs');
