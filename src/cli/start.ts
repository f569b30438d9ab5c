#!/usr/bin/env node
// Compiling would take a third of a hook's time, so the build leaves V8's bytecode beside each bundle.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const loaded = new Map<string, { exports: unknown }>();

/** A bundle is one function expression. Under another Node than the one that built it, it is compiled as usual. */
function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  let module = loaded.get(name);
  if (!module) {
    module = { exports: {} };
    loaded.set(name, module);
    const filename = join(__dirname, name);
    const bytecode = `${filename}.${process.version}-${process.platform}-${process.arch}.cache`;
    const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
    const bundle = new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext();
    bundle(module, module.exports, Object.assign(load, { resolve: require.resolve }), filename, __dirname);
  }
  return module.exports;
}

load('./main.js');
