// In a pull request, a waiver lifts nothing until it is approved.
import type { Finding, Verdict } from '../gate/judge/verdict.ts';
import type { Waiver } from '../gate/policy/waivers.ts';
import { startsFreshList } from '../gate/policy/waivers.ts';
import { type Approval, approvalComment, findApproval } from './approver.ts';

/** Returns a step to apply whenever the verdict has gained findings. GitHub is asked once, and only if it matters. */
export function approvalStep(verdict: Verdict, head: string): () => Promise<void> {
  let approval: Approval | undefined;
  return async () => {
    // A fresh list escapes every comparison with the old one, also where features-kept itself would let it through.
    const freshList = verdict.waivers.find((waiver) => startsFreshList([waiver]));
    if (!freshList && !verdict.findings.some(needsApproval)) return;
    if (!approval) {
      approval = await findApproval(head);
      if (approval.by) verdict.notes.push(`The waivers are approved by ${approval.by} for ${head.slice(0, 7)}.`);
    }
    if (approval.by) return;
    const { problem } = approval;
    const { findings } = verdict;
    if (freshList && !findings.some(({ rule, level }) => rule === 'features-kept' && level === 'error')) {
      findings.push(freshListFinding(freshList));
    }
    verdict.findings = findings.map((finding) =>
      needsApproval(finding) ? unapproved(finding, head, problem) : finding,
    );
  };
}

/** Admitting a regression must be easy. */
function needsApproval(finding: Finding): finding is Finding & { waiver: Waiver } {
  return finding.waiver !== undefined && finding.rule !== 'passes-forward';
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
    rule: 'features-kept',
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
