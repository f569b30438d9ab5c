import { GateError } from '../support/errors.ts';
import { TIMEOUT_SECONDS } from './protocols.ts';

/** Leaves time to answer. */
const LIMIT_SECONDS = TIMEOUT_SECONDS - 8;

/** An agent takes a hook that it had to end for one that agreed, so a hook that is running late gives up and says so. */
export function inTime<Result>(work: Promise<Result>): Promise<Result> {
  const late = new Promise<never>((_resolve, reject) => {
    const error = new GateError(`Judging took more than the ${LIMIT_SECONDS} seconds that a hook has.`);
    setTimeout(() => reject(error), Math.max(0, LIMIT_SECONDS - process.uptime()) * 1000).unref();
  });
  return Promise.race([work, late]);
}
