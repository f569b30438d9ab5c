import { type Fact, isKept } from '../../gate/intact/fact.ts';

/** The facts of one file that an edit drops, or changes to something that is not at least as strict. */
export function lostFacts(before: readonly Fact[], after: readonly Fact[]): Fact[] {
  const later = new Map(after.map((fact) => [fact.name, fact]));
  return before.filter((fact) => !isKept(fact, later.get(fact.name)));
}
