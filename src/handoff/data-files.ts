// Tells a handoff from a data file that only has such a name, as progress-bar.json has.

/** The last word of a name says what a file is: "claude-progress-log" is a log of progress, "progress-bar" a bar. */
const SAYS_NOTES =
  /(?:hand-?off|progress|progress\/(?:current|session))(?:[\d._ -]|logs?|notes?|summary|report|session|state|status)*\.[a-z]+$/i;
/** Four words in a row, or eight characters of a script that has no spaces. */
const PROSE = /[^\s"{}[\]:,] (?:[^\s"{}[\]]{1,40} ){2}[^\s"{}[\]]|[\u3040-\u9fff]{8}/;

const isJson = (path: string): boolean => /\.json$/i.test(path);

/** What its name alone says of a file that was found as a handoff. If it is 'unsure', `readsAsNotes` decides. */
export function kindByName(path: string): 'notes' | 'unsure' | 'data' {
  if (/\.md$/i.test(path)) return 'notes';
  if (isJson(path)) return SAYS_NOTES.test(path) ? 'unsure' : 'data';
  return SAYS_NOTES.test(path) ? 'notes' : 'unsure';
}

export function readsAsNotes(text: string): boolean {
  return PROSE.test(text);
}
