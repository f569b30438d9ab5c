import type { JsonObject } from '../support/json.ts';
import type { Protocol } from './protocols.ts';

/** One event, as an agent sent it to the gate. */
export interface HookCall {
  event: JsonObject;
  protocol: Protocol;
  /** Where the agent is. It follows the agent into a linked work tree, which the hook's own folder may not. */
  cwd: string;
  session: string;
}
