// Tells whether an edit to a shell command can only make it harder to pass.

/** An escaped character, or quoted text in which the shell starts no command and reads no further quotes. */
const LITERAL = /\\.|(?<!\$)'[^']*'|"(?:\\.|\$\{\w+\}|\$(?![({])|[^"\\$`])*"/g;
/** `&&`, and a redirection such as `2>&1`. Any other `&` starts a background job, which always succeeds. */
const HARMLESS_AMPERSAND = /&&|[<>]&/g;
/** What lets a later command decide the exit code, and quoting that is too involved to see through. */
const TAKES_OVER = /\|\||[;&#'"`\\]/;

/**
 * Whether `after` is `before` followed by `&& <step>`, once or more. Such steps run only when `before` has succeeded,
 * so they cannot hide its failure. A caller that appends arguments to the command must check where those would go.
 */
export function onlyAppendsSteps(before: string, after: string): boolean {
  const kept = before.trim();
  const whole = after.trim();
  // After a backslash or a here-document, the appended text would become part of the old command.
  if (!kept || !whole.startsWith(kept) || kept.endsWith('\\') || kept.includes('<<')) return false;
  const appended = whole.slice(kept.length);
  if (!/^[ \t]*&&[ \t]*\S[^\r\n]*$/.test(appended)) return false;
  return !TAKES_OVER.test(appended.replace(LITERAL, 'x').replace(HARMLESS_AMPERSAND, ' '));
}
