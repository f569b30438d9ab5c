import { isUnfilled } from '../support/placeholders.ts';

const REVERT_OR_FIXUP = /^(?:(?:Revert|Reapply) "|revert(?:\([^)\n]*\))?!?: |(?:fixup|squash|amend)! )/;
const REVERT_BODY = /^This reverts commit [0-9a-f]{7}/m;

export function hasNoFeatureTrailer(message: string): boolean {
  return [...message.matchAll(/^No-Feature:(.*)$/gim)].some(([, reason = '']) => !isUnfilled(reason));
}

/** Only ever excuses a commit in which nothing newly passes, and only from citing. */
export function excusesCitation(message: string): boolean {
  return REVERT_OR_FIXUP.test(message.trimStart()) || REVERT_BODY.test(message) || hasNoFeatureTrailer(message);
}
