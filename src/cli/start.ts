#!/usr/bin/env node
// Turns on Node's cache of compiled code, which newer versions have, before the bundles load.
const modules: { enableCompileCache?(): void } = require('node:module');

modules.enableCompileCache?.();
require('./main.cjs');
