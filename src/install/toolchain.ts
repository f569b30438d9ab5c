import type { JsonObject } from '../support/json.ts';

/** What a project is built with. */
export interface Toolchain {
  name: string;
  commands: Record<string, string>;
  /** Workflow steps that put its tools on the runner. */
  setUp: JsonObject[];
  /** Installs the project's dependencies. */
  install?: string;
}
