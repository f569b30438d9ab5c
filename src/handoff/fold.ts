// Moves what a branch's note says into the main handoff.
import { substance } from '../support/placeholders.ts';
import { withBlockAtItsPlace, withPlaceForBlock, writtenPart } from './block.ts';
import { mergeChildren } from './merge.ts';
import { headingTitle, type Item, isHeading, outlineOf, writtenLike } from './outline.ts';

/** The item that holds a document's sections: its title if it has just one, or else its root. */
function bodyOf(root: Item): Item {
  const [title, ...others] = root.children.filter(isHeading);
  return title?.rank === 1 && others.length === 0 ? title : root;
}

function heading(title: string, rank: number, children: Item[]): Item {
  return { gap: [''], text: `${'#'.repeat(rank)} ${title}`, rank, children };
}

/** A section at another depth, with its subsections. */
function atRank(section: Item, rank: number): Item {
  const children = section.children.map((child) => (isHeading(child) ? atRank(child, Math.min(rank + 1, 6)) : child));
  return heading(headingTitle(section), rank, children);
}

/**
 * The handoff with every line of the note in it. A section that both have gains the note's lines, any other section is
 * added, and what stands outside the note's sections gets one that names the branch.
 */
export function withNote(handoff: string, note: string, branch: string): string {
  const { text, block } = withPlaceForBlock(handoff.trim() ? handoff : '# Session Handoff\n');
  const [root, noteRoot] = [outlineOf(text), outlineOf(writtenPart(note))];
  const [body, noteBody] = [bodyOf(root), bodyOf(noteRoot)];
  const rank = body.children.find(isHeading)?.rank ?? 2;
  const title = headingTitle(noteBody);
  const saysMore = ![headingTitle(body), branch, ''].map(substance).includes(substance(title));
  const loose = [...new Set([...noteRoot.children, ...noteBody.children])].filter((item) => !isHeading(item));
  const sections = noteBody.children.filter(isHeading).map((section) => atRank(section, rank));
  if (loose.length > 0 || saysMore)
    sections.push(heading(`From ${branch}${saysMore ? `: ${title}` : ''}`, rank, loose));
  let children = body.children;
  // One at a time, so that the handoff keeps its own order of sections.
  for (const section of sections) children = mergeChildren({ base: [], ours: children, theirs: [section] }, body.rank);
  const items = body === root ? children : root.children.map((item) => (item === body ? { ...body, children } : item));
  return withBlockAtItsPlace(writtenLike(handoff, items), block);
}
