/** Here and not with the gate's other files, because the rules name it in their fixes. */
export const CONFIG_FILE = 'harness-gate.json';
