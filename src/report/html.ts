// An audit as one page, with no script and nothing to fetch.
import { realEvidence } from '../features/evidence.ts';
import { isPassing, titleOf } from '../features/feature.ts';
import type { Audit } from '../gate/checks/audit.ts';
import type { Finding } from '../gate/judge/verdict.ts';
import { clip, plural } from '../support/text.ts';
import { commitsByHarm, harmOf, runsByHarm } from './audit-text.ts';
import { burnUpChart, severityOf } from './html-chart.ts';
import { html, Markup } from './html-escape.ts';
import { tally } from './text.ts';

const OPEN_COMMITS = 5;

const STYLE = new Markup(`
:root{color-scheme:light dark;--ink:#1f2328;--soft:#59636e;--rule:#d8dee4;--page:#fff;--total:#5470c6;--passing:#1a7f37;--error:#cf222e;--warning:#b07d00;--waived:#8c959f}
@media(prefers-color-scheme:dark){:root{--ink:#e6edf3;--soft:#9198a1;--rule:#30363d;--page:#0d1117;--total:#7d9bf0;--passing:#3fb950;--error:#f85149;--warning:#d29922}}
body{max-width:960px;margin:2rem auto;padding:0 1rem;font:15px/1.45 system-ui,sans-serif;color:var(--ink);background:var(--page)}
h1{margin:0;font-size:1.5rem}h2{margin:2rem 0 .4rem;font-size:1.1rem}p{margin:.3rem 0;color:var(--soft)}
svg{width:100%;margin-top:.8rem}svg text{font-size:12px;fill:var(--soft)}.grid{stroke:var(--rule)}
.total{color:var(--total)}.passing{color:var(--passing)}.error{color:var(--error)}.warning{color:var(--warning)}.waived{color:var(--waived)}
.area{fill:currentColor;opacity:.13}.line{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}rect{fill:currentColor}
.legend span{margin-right:1.2rem}.legend span:before{content:"■ "}
table{width:100%;border-collapse:collapse}th{color:var(--soft);font-weight:500}
td,th{padding:.3rem .8rem .3rem 0;border-bottom:1px solid var(--rule);text-align:left;vertical-align:top;overflow-wrap:anywhere}
.name{width:1%;white-space:nowrap}.count{width:1%;white-space:nowrap;text-align:right;padding-right:2rem}
details{content-visibility:auto;contain-intrinsic-size:auto 2rem}summary{padding:.3rem 0;cursor:pointer}details table{margin-bottom:.6rem}
`);

function ruleTable(findings: readonly Finding[]): Markup {
  const rows = runsByHarm(findings).map((run) => {
    const [{ rule, waiver }] = run;
    const commits = new Set(run.map((finding) => finding.commit)).size;
    return html`<tr><td class="name ${severityOf(run)}">${rule}</td><td>${harmOf(rule)}${waiver ? ', waived' : ''}</td><td class="count">${run.length}</td><td class="count">${commits}</td></tr>`;
  });
  return html`<table><tr><th>Rule</th><th>What happened</th><th class="count">Findings</th><th class="count">Commits</th></tr>${rows}</table>`;
}

function featureTable({ features }: Audit): Markup {
  const rows = features.map((feature) => {
    const evidence = realEvidence(feature.evidence).join('; ');
    const proof = evidence || !isPassing(feature) ? clip(evidence, 300) : html`<span class="error">none</span>`;
    return html`<tr><td class="name">${clip(feature.label, 40)}</td><td dir="auto">${clip(titleOf(feature), 300)}</td><td class="name ${feature.state}">${feature.state}</td><td dir="auto">${proof}</td></tr>\n`;
  });
  return html`<table><tr><th class="name">ID</th><th>Feature</th><th class="name">State</th><th class="name">Evidence</th></tr>${rows}</table>`;
}

function commitTables({ findings, subjects }: Audit): Markup[] {
  return commitsByHarm(findings).map(({ commit, runs }, index) => {
    const all = runs.flat();
    const rows = all.map(
      (finding) =>
        html`<tr><td class="name ${severityOf([finding])}">${finding.rule}</td><td>${finding.message}${finding.waiver ? ` Waived: ${clip(finding.waiver.reason, 300)}` : ''}</td></tr>`,
    );
    return html`<details${index < OPEN_COMMITS ? html` open` : ''}><summary><code>${commit.slice(0, 7)}</code> <bdi>${clip(subjects.get(commit) ?? '', 90)}</bdi> · <span class="${severityOf(all)}">${tally(all)}</span></summary><table id="c${commit}">${rows}</table></details>\n`;
  });
}

export function auditHtml(audit: Audit, project: string): string {
  const { features, findings, commitsChecked, lists, notes } = audit;
  const passing = features.filter(isPassing).length;
  const hasFindings = findings.length > 0;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${project}: harness-gate audit</title><style>${STYLE}</style></head><body>
<h1>${project}: ${passing} of ${plural(features.length, 'feature')} passing</h1>
<p>${lists.join(', ')} · ${plural(commitsChecked, 'commit')} · ${tally(findings) || 'no findings'}</p>
${notes.map((note) => html`<p>${note}</p>`)}
${burnUpChart(audit)}
<p class="legend"><span class="total">features</span><span class="passing">passing</span><span class="error">error</span><span class="warning">warning</span><span class="waived">waived</span></p>
${hasFindings ? html`<h2>Findings by rule</h2>${ruleTable(findings)}` : ''}
<h2>Features</h2><details${features.length <= 50 ? html` open` : ''}><summary>${plural(features.length, 'feature')} at the tip</summary>${featureTable(audit)}</details>
${hasFindings ? html`<h2>Findings by commit, worst first</h2>${commitTables(audit)}` : ''}
</body></html>
`.source;
}
