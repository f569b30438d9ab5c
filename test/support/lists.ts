import { readList } from '../../src/features/read.ts';
import { statusesWith } from '../../src/features/states.ts';
import { contentOf } from '../../src/support/content.ts';
import { bytesOf, LIST } from './tables.ts';

const BUILT_IN = statusesWith();

/** A list as the real reader gives it, from a JSON value, a text or bytes. */
export const listOf = (content, statuses = BUILT_IN, previous = undefined) =>
  readList(LIST, contentOf(bytesOf(content)), statuses, previous);

export const featuresIn = async (content) => (await listOf(content)).features;
