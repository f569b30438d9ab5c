// The runner obeys commands that it finds in the log, so all that is printed goes through here.
import { randomUUID } from 'node:crypto';
import { type AnnotationProperties, error, info, notice, warning } from '@actions/core';
import { printable, truncate } from '../support/text.ts';

export type Severity = keyof typeof ANNOTATORS;

const ANNOTATORS = { error, warning, notice };
const LONGEST_ANNOTATION = 4000;

export function logText(text: string): void {
  const token = randomUUID();
  info(`::stop-commands::${token}\n${printable(text)}\n::${token}::`);
}

export function annotate(severity: Severity, text: string, properties: AnnotationProperties): void {
  // The toolkit escapes line breaks, but not the older form of command, which counts anywhere in a line.
  const inert = printable(text).replaceAll('##[', '## [');
  ANNOTATORS[severity](truncate(inert, LONGEST_ANNOTATION), properties);
}
