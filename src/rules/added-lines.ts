import { surplus } from '../support/collections.ts';
import { lines } from '../support/text.ts';
import type { Change } from './rule.ts';

interface AddedLine {
  file: string;
  line: number;
  text: string;
}

/** For each file, the first line with a marker beyond those it had. Moving or rewording such a line adds none. */
export function addedMarkers({ markedFiles }: Change, marker: (path: string) => RegExp | undefined): AddedLine[] {
  return markedFiles.flatMap(({ path, before, after }) => {
    const pattern = marker(path);
    const matching = (text: string): AddedLine[] =>
      lines(text).flatMap((line, index) =>
        pattern?.test(line) ? { file: path, line: index + 1, text: line.trim() } : [],
      );
    const [earlier, later] = [matching(before), matching(after)];
    return later.length > earlier.length ? surplus(later, earlier, (found) => found.text).slice(0, 1) : [];
  });
}
