// An audit as one page, with no script and nothing to fetch.
import { realEvidence } from '../features/evidence.ts';
import { countedFeatures, type Feature, isPassing, titleOf } from '../features/feature.ts';
import { countLevels, type ProofLevel, proofLevel } from '../features/proof-record.ts';
import type { Audit } from '../gate/checks/audit.ts';
import type { Finding } from '../gate/judge/verdict.ts';
import { clip, listSome, plural } from '../support/text.ts';
import {
  commitsByHarm,
  commitsOf,
  concernsOf,
  dateOf,
  harmOf,
  milestoneShare,
  outlineOf,
  progressNotes,
  runsByHarm,
  scopeOf,
  someConcerns,
  uncitedLine,
} from './audit-outline.ts';
import { burnUpChart, severityOf } from './html-chart.ts';
import { html, Markup } from './html-escape.ts';
import { tally } from './text.ts';

const OPEN_COMMITS = 5;
const CONCERNS_OF_A_KIND = 5;
/** A longer table starts folded. */
const OPEN_ROWS = 50;

const MEANINGS: Record<ProofLevel, string> = {
  proven: 'fails without the work',
  tested: 'green, but not seen to fail',
  claimed: 'words only',
};

const STYLE = new Markup(`
:root{color-scheme:light dark;--ink:#1f2328;--soft:#59636e;--rule:#d8dee4;--page:#fff;--total:#6e7f99;--proven:#1a7f37;--tested:#7fc8a0;--claimed:#ecd08a;--error:#cf222e;--warning:#b07d00;--waived:#8c959f}
@media(prefers-color-scheme:dark){:root{--ink:#e6edf3;--soft:#9198a1;--rule:#30363d;--page:#0d1117;--total:#8b9bb4;--proven:#3fb950;--tested:#2b6e4f;--claimed:#7a6630;--error:#f85149;--warning:#d29922}}
body{max-width:960px;margin:2rem auto;padding:0 1rem;font:15px/1.45 system-ui,sans-serif;color:var(--ink);background:var(--page)}
h1{margin:0;font-size:1.5rem}h2{margin:1.6rem 0 .4rem;font-size:1.1rem}p{margin:.3rem 0;color:var(--soft)}
svg{width:100%;margin-top:.8rem}svg text{font-size:12px;fill:var(--soft)}.grid{stroke:var(--rule)}
.total{color:var(--total)}.proven{--level:var(--proven)}.tested{--level:var(--tested)}.claimed{--level:var(--claimed)}.error{color:var(--error)}.warning{color:var(--warning)}.waived{color:var(--waived)}
.area{fill:currentColor;opacity:.1}.layer{fill:var(--level)}.flag{fill:var(--ink);stroke:var(--ink);opacity:.55}.line{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}rect{fill:currentColor}
.legend span{display:inline-block;margin-right:1.2rem}.key:before{content:"■ ";color:var(--level,currentColor)}
.levels{display:flex;flex-wrap:wrap;gap:.3rem 1.5rem;font-size:14px;margin:.6rem 0}.levels b{color:var(--ink)}a{color:inherit}.soft{color:var(--soft)}
table{width:100%;border-collapse:collapse}th{color:var(--soft);font-weight:500}
td,th{padding:.3rem .8rem .3rem 0;border-bottom:1px solid var(--rule);text-align:left;vertical-align:top;overflow-wrap:anywhere}
.half{width:48%}.name{width:1%;white-space:nowrap}.count{width:1%;white-space:nowrap;text-align:right;padding-right:2rem}
details{content-visibility:auto;contain-intrinsic-size:auto 2rem}summary{padding:.3rem 0;cursor:pointer}details table{margin-bottom:.6rem}
`);

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** What the list leaves open, then the harm that nobody has waived, each with a link to its worst commit. */
function needsAPerson(audit: Audit, harm: readonly Finding[]): Markup {
  const concerns = someConcerns(concernsOf(audit), CONCERNS_OF_A_KIND).map(
    ({ kind, text }) => html`<tr><th class="name">${kind}</th><td dir="auto">${text}</td></tr>`,
  );
  const damage = runsByHarm(harm.filter(({ waiver }) => !waiver)).map((run) => {
    const commits = commitsByHarm(run).map(({ commit }) => commit);
    const [worst = ''] = commits;
    const more = commits.length > 1 ? ` and ${plural(commits.length - 1, 'other commit')}` : '';
    return html`<tr><th class="name ${severityOf(run)}">Harm</th><td>${capitalized(harmOf(run[0]))}: ${run.length}, in <a href="#c${worst}"><code>${worst.slice(0, 7)}</code></a> <bdi class="soft">${clip(audit.subjects.get(worst) ?? '', 60)}</bdi>${more}</td></tr>`;
  });
  const rows = [...concerns, ...damage];
  return html`<h2>Needs a person</h2>${rows.length > 0 ? html`<table>${rows}</table>` : html`<p>Nothing.</p>`}`;
}

function progress(audit: Audit, features: readonly Feature[], findings: readonly Finding[]): Markup {
  const levels = Object.entries(countLevels(features)).map(
    ([level, count]) =>
      html`<span class="key ${level}"><b>${count} ${level}</b>: ${MEANINGS[level as ProofLevel]}</span>`,
  );
  const keys = ['error', 'warning', 'waived'].map((severity) => html`<span class="key ${severity}">${severity}</span>`);
  return html`<h2>Progress</h2><p class="levels">${levels}</p>
${audit.points.length > 0 ? burnUpChart(audit, findings) : ''}
<p class="legend"><span class="key total">all features</span>${keys}${audit.milestones.length > 0 ? html`<span>▼ milestone</span>` : ''}<span>Levels are as recorded in the list. An audit runs no test.</span></p>`;
}

function milestoneTable({ milestones, subjects }: Audit): Markup {
  const rows = milestones.map(
    ({ commit, time, finished }) =>
      html`<tr><td class="name">${dateOf(time)}</td><td><code>${commit.slice(0, 7)}</code> <bdi>${clip(subjects.get(commit) ?? '', 90)}</bdi></td><td class="count">${finished}</td></tr>`,
  );
  return html`<table><tr><th>Date</th><th>The commit that put a finished list aside</th><th class="count">Features</th></tr>${rows}</table>`;
}

function ruleTable(findings: readonly Finding[], uncited: readonly Finding[]): Markup {
  const rows = [...runsByHarm(findings), ...runsByHarm(uncited)].map(
    (run) =>
      html`<tr><td class="name ${severityOf(run)}">${run[0].rule}</td><td>${harmOf(run[0])}</td><td class="count">${run.length}</td><td class="count">${commitsOf(run).length}</td></tr>`,
  );
  return html`<table><tr><th>Rule</th><th>What happened</th><th class="count">Findings</th><th class="count">Commits</th></tr>${rows}</table>`;
}

/** Why a feature is in its state, as far as the list says. */
function groundsOf(feature: Feature): Markup {
  const { proof, untestable, blockedReason } = feature;
  const evidence = realEvidence(feature.evidence).join('; ');
  if (!isPassing(feature)) return html`${clip(blockedReason ?? evidence, 300)}`;
  const lines = [
    proof?.builtEarlier && 'Built earlier',
    untestable && `Untestable: ${untestable}`,
    proof && proof.tests.length > 0 && `Tests: ${listSome(proof.tests, 3)}`,
    evidence,
  ].flatMap((line) => (line ? html`<div>${clip(line, 300)}</div>` : []));
  return lines.length > 0 ? html`${lines}` : html`<span class="error">none</span>`;
}

function featureTable(features: readonly Feature[]): Markup {
  const rows = features.map((feature) => {
    const state = isPassing(feature)
      ? html`<span class="key ${proofLevel(feature)}">${proofLevel(feature)}</span>`
      : feature.state;
    return html`<tr><td class="name">${clip(feature.label, 40)}</td><td dir="auto">${clip(titleOf(feature), 300)}</td><td class="name">${state}</td><td dir="auto">${groundsOf(feature)}</td></tr>\n`;
  });
  return html`<table><tr><th class="name">ID</th><th>Feature</th><th class="name">State</th><th class="half">Tests and evidence</th></tr>${rows}</table>`;
}

function commitTables(findings: readonly Finding[], { subjects }: Audit): Markup[] {
  return commitsByHarm(findings).map(({ commit, runs }, index) => {
    const all = runs.flat();
    const rows = all.map(
      (finding) =>
        html`<tr><td class="name ${severityOf([finding])}">${finding.rule}</td><td>${finding.message}${finding.waiver ? ` Waived: ${clip(finding.waiver.reason, 300)}` : ''}</td></tr>`,
    );
    return html`<details${index < OPEN_COMMITS && all.length <= OPEN_ROWS ? html` open` : ''}><summary><code>${commit.slice(0, 7)}</code> <bdi>${clip(subjects.get(commit) ?? '', 90)}</bdi> · <span class="${severityOf(all)}">${tally(all)}</span></summary><table id="c${commit}">${rows}</table></details>\n`;
  });
}

function uncitedList(uncited: readonly Finding[], { subjects }: Audit): Markup {
  const items = commitsOf(uncited)
    .toReversed()
    .map(
      (commit) =>
        html`<div><code>${commit.slice(0, 7)}</code> <bdi>${clip(subjects.get(commit) ?? '', 90)}</bdi></div>`,
    );
  return html`<details><summary>${uncitedLine(uncited)}</summary>${items}</details>`;
}

export function auditHtml(audit: Audit, project: string): string {
  const outline = outlineOf(audit);
  const { harm, others, uncited } = outline;
  const findings = [...harm, ...others];
  const features = audit.gone?.features ?? audit.features;
  const passing = features.filter(isPassing).length;
  const hasFindings = findings.length + uncited.length > 0;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${project}: harness-gate audit</title><style>${STYLE}</style></head><body>
<h1>${project}: ${passing} of ${plural(countedFeatures(features).length, 'feature')} ${audit.gone ? 'passed' : 'passing'}</h1>
<p>${audit.lists.join(', ')} · ${scopeOf(audit)} · ${tally(audit.findings) || 'no findings'}${milestoneShare(outline)}</p>
${[...progressNotes(audit), ...audit.notes].map((note) => html`<p>${note}</p>`)}
${needsAPerson(audit, harm)}
${progress(audit, features, findings)}
${audit.milestones.length > 0 ? html`<h2>Milestones</h2>${milestoneTable(audit)}` : ''}
${hasFindings ? html`<h2>Findings by rule</h2>${ruleTable(findings, uncited)}` : ''}
<h2>Features</h2><details${features.length <= OPEN_ROWS ? html` open` : ''}><summary>${plural(features.length, 'feature')} ${audit.gone ? 'in the last list' : 'at the tip'}</summary>${featureTable(features)}</details>
${hasFindings ? html`<h2>Findings by commit, worst first</h2>${commitTables(findings, audit)}` : ''}
${uncited.length > 0 ? uncitedList(uncited, audit) : ''}
</body></html>
`.source;
}
