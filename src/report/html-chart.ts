// The burn-up chart: features, and passes stacked by level, along the main line, with the findings beneath.
import { PROOF_LEVELS } from '../features/proof-record.ts';
import type { Audit, Point } from '../gate/checks/audit.ts';
import { type Finding, isBlocking } from '../gate/judge/verdict.ts';
import { groupBy, unique } from '../support/collections.ts';
import { clip, listSome } from '../support/text.ts';
import { dateOf } from './audit-outline.ts';
import { html, type Markup } from './html-escape.ts';
import { tally } from './text.ts';

const [WIDTH, HEIGHT] = [960, 330];
const PLOT = { left: 64, right: 944, top: 16, bottom: 250 };
const MARKS_TOP = 262;
const MARK_HEIGHT = 36;
/** Findings closer than this share a mark. */
const MARK_WIDTH = 5;

const round = (value: number): number => Math.round(value * 10) / 10;

/** 1, 2 or 5 times a power of ten, for about four grid lines. */
function gridStep(highest: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, highest / 4)));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => highest / step <= 5) ?? power;
}

export function burnUpChart({ points, subjects, milestones }: Audit, findings: readonly Finding[]): Markup {
  const step = gridStep(points.reduce((most, point) => Math.max(most, point.mainline ? point.total : 0), 1));
  const top = points.reduce(
    (most, point) => Math.max(most, point.mainline ? Math.ceil(point.total / step) * step : 0),
    step,
  );
  const span = (PLOT.right - PLOT.left) / Math.max(1, points.length);
  const x = (index: number): number => round(PLOT.left + index * span);
  const y = (count: number): number => round(PLOT.bottom - (count / top) * (PLOT.bottom - PLOT.top));

  const stairs = (countOf: (point: Point) => number): string => {
    let height = 0;
    const steps = points.map((point, index) => {
      if (!point.mainline || countOf(point) === height) return '';
      height = countOf(point);
      return `H${x(index)}V${y(height)}`;
    });
    return `M${PLOT.left} ${PLOT.bottom}${steps.join('')}H${PLOT.right}`;
  };
  const total = stairs((point) => point.total);
  // Each area reaches down to the axis and covers the one before it, so the strongest level ends up at the bottom.
  const layers = PROOF_LEVELS.map((level, index) => {
    const atLeast = ({ levels }: Point): number => PROOF_LEVELS.slice(index).reduce((sum, one) => sum + levels[one], 0);
    return html`<path class="layer ${level}" d="${stairs(atLeast)}V${PLOT.bottom}Z"/>`;
  });

  const grid = Array.from({ length: top / step + 1 }, (_, index) => index * step).map(
    (count) =>
      html`<path class="grid" d="M${PLOT.left} ${y(count)}H${PLOT.right}"/><text x="${PLOT.left - 8}" y="${y(count) + 4}" text-anchor="end">${count}</text>`,
  );
  const dates = unique([0, 0.25, 0.5, 0.75, 1].map((share) => Math.round(share * (points.length - 1)))).flatMap(
    (index) => {
      const point = points[index];
      const [anchor, at] =
        index === 0 ? ['start', 0] : index === points.length - 1 ? ['end', points.length] : ['middle', index + 0.5];
      return point
        ? html`<text x="${x(at)}" y="${HEIGHT - 10}" text-anchor="${anchor}">${dateOf(point.time)}</text>`
        : [];
    },
  );

  const positions = new Map<string | null, number>(points.map((point, index) => [point.commit, x(index + 0.5)]));
  const slots = groupBy(
    findings,
    (finding) => Math.round((positions.get(finding.commit) ?? 0) / MARK_WIDTH) * MARK_WIDTH,
  );
  const busiest = Math.max(2, ...[...slots.values()].map((slot) => slot.length));
  const marks = [...slots].map(([position, slot]) => {
    const commits = unique(slot.map(({ commit }) => commit ?? ''));
    const titles = commits.map((commit) => `${commit.slice(0, 7)} ${clip(subjects.get(commit) ?? '', 50)}`);
    const height = round(MARK_HEIGHT * (0.3 + (0.7 * Math.log(slot.length)) / Math.log(busiest)));
    const label = `${listSome(titles, 3)}\n${tally(slot)}: ${unique(slot.map(({ rule }) => rule)).join(', ')}`;
    return html`<a href="#c${commits[0] ?? ''}"><rect class="${severityOf(slot)}" x="${position - 2}" y="${MARKS_TOP}" width="4" height="${height}" rx="1"><title>${label}</title></rect></a>`;
  });

  const starts = new Map(points.map(({ commit }, index) => [commit, x(index)]));
  const flags = milestones.map(({ commit, finished }) => {
    const label = `${commit.slice(0, 7)}: a finished list of ${finished} was put aside`;
    return html`<path class="flag" d="M${starts.get(commit) ?? 0} ${PLOT.bottom}V${PLOT.top - 4}l-4 -8h8l-4 8"><title>${label}</title></path>`;
  });

  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="The features after each commit, and the passing ones by level">
<path class="area total" d="${total}V${PLOT.bottom}Z"/>${grid}${layers}<path class="line total" d="${total}"/>${flags}${marks}${dates}
<text x="${PLOT.left - 8}" y="${MARKS_TOP + 11}" text-anchor="end">findings</text></svg>`;
}

export function severityOf(findings: readonly Finding[]): 'error' | 'warning' | 'waived' {
  if (findings.some(isBlocking)) return 'error';
  return findings.some((finding) => !finding.waiver) ? 'warning' : 'waived';
}
