// In a pull request, a waiver lifts nothing until it is approved.

import type { Finding, Verdict } from '../gate/judge/verdict.ts';
import { withNotes } from '../gate/judge/verdict.ts';
import type { Waiver } from '../gate/policy/waivers.ts';
import { startsFreshList } from '../gate/policy/waivers.ts';
import { RULES } from '../rules/index.ts';
import { type Approval, approvalComment, findApproval } from './approver.ts';

/**
 * Returns a step to apply whenever a verdict has gained findings. GitHub is asked once, and only if it matters.
 * Where the pull request only archives finished lists, the waiver that starts the fresh list needs no approval.
 */
export function approvalStep(head: string, onlyArchives: boolean): (verdict: Verdict) => Promise<Verdict> {
  let approval: Approval | undefined;
  const needsApproval = (finding: Finding): finding is Finding & { waiver: Waiver } =>
    finding.waiver !== undefined &&
    !RULES[finding.rule].needsNoApproval &&
    !(onlyArchives && startsFreshList([finding.waiver]));
  return async (verdict) => {
    // A fresh list escapes every comparison with the old one, also where features-kept itself would let it through.
    const freshList = onlyArchives ? undefined : verdict.waivers.find((waiver) => startsFreshList([waiver]));
    if (!freshList && !verdict.findings.some(needsApproval)) return verdict;
    approval ??= await findApproval(head);
    const { by, problem } = approval;
    if (by) return withNotes(verdict, `The waivers are approved by ${by} for ${head.slice(0, 7)}.`);

    const isReported = verdict.findings.some(({ rule, level }) => rule === freshList?.rule && level === 'error');
    const findings = [...verdict.findings, ...(freshList && !isReported ? [freshListFinding(freshList)] : [])];
    return {
      ...verdict,
      findings: findings.map((finding) => (needsApproval(finding) ? unapproved(finding, head, problem) : finding)),
    };
  };
}

function unapproved(finding: Finding & { waiver: Waiver }, head: string, problem: string | undefined): Finding {
  const state = problem ? `its approval could not be checked (${problem})` : 'it is not approved for this head commit';
  return {
    ...finding,
    waiver: undefined,
    message: `${finding.message} The waiver ${finding.waiver.file} covers this, but ${state}.`,
    fix: [
      'ask a person with write access for an approving review, or to post this as a new comment:',
      approvalComment(head),
      `Then re-run this job.${problem ? ' It needs the permission "pull-requests: read".' : ''}`,
    ].join('\n'),
  };
}

function freshListFinding(waiver: Waiver): Finding {
  return {
    rule: waiver.rule,
    level: 'error',
    waiver,
    commit: null,
    feature: null,
    featureText: undefined,
    file: waiver.file,
    line: null,
    message: 'The pull request starts a fresh feature list.',
    fix: 'remove the waiver.',
  };
}
