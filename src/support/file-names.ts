/** Here and not with the gate's other files, because the rules name it in their fixes. */
export const CONFIG_FILE = 'harness-gate.json';

/** In the git folder: where init found the gate and Node. */
export const RECORDED_PATHS_FILE = 'harness-gate-paths';
