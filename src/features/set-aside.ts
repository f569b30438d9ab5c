// The keys under which a list file keeps things that look like features and are no part of the plan.

const MARK =
  /^(?:templates?|examples?|samples?|schema|removed|deleted|dropped|deprecated|retired|superseded|cancell?ed|old|backup)$/;
const FILLER = /^(?:(?:feature|task|item|test|phase)s?|stor(?:y|ies)|entr(?:y|ies)|user|list|new|v?\d+)$/;

function wordsOf(key: string): string[] {
  return (
    key
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .match(/[^\s_.$@-]+/g) ?? []
  );
}

/** A template or an archive. "feature_template" is one, but "email_templates" is an area of the product. */
export function isSetAside(key: string): boolean {
  const telling = wordsOf(key).filter((word) => !FILLER.test(word));
  if (telling.some((word) => /^archive[ds]?$/.test(word))) return true;
  return telling.length > 0 && telling.every((word) => MARK.test(word));
}

/** A record of past sessions or releases, whose lines often have a title and the status "done". */
export function isLog(key: string): boolean {
  return /^(?:history|logs?|changelog|sessions)$/.test(wordsOf(key).at(-1) ?? '');
}
