// Built from probes/ by scripts/build.mjs, so that the CLI and the Action each carry them in their bundle.
declare module '*/build/probes.js' {
  /** The text of each probe, by its file name. */
  export const probes: Record<string, string>;
}
