name: harness-gate
description: Keep the feature list, handoff and history honest while coding agents work in shifts.
branding:
  icon: shield
  color: green

inputs:
  token:
    description: >-
      Reads the pull request, its reviews and its comments, and writes the gate's comment. The job's own token may be
      read-only for everything but the comment. A user's token also needs push access to the repository, as GitHub
      otherwise does not say whether an approver may write. The project's commands do not get it in their environment.
    default: ${{ github.token }}
  mode:
    description: >-
      How a pull request is judged. `commits`: each commit, then the net change. `squash`: the net change as one
      commit, with the title and body as its message.
    default: commits
  run-commands:
    description: >-
      Run the project's commands and the verify command of every passing feature. With `false` they are reported as
      not run.
    default: "true"
  shard:
    description: >-
      `k/n` runs the k-th of n shares of the verify commands, for a job matrix. Every shard judges the history and
      runs the project's commands.
    default: 1/1
  comment:
    description: "Keep the summary in one comment on the pull request. Needs `pull-requests: write`."
    default: "false"

outputs:
  ok:
    description: "`true` if the gate ran and found no error, else `false`."
  passing:
    description: The number of passing features at the head commit.
  total:
    description: The number of features at the head commit.
  report:
    description: The path of a file with the whole verdict, as `check --format json` prints it.

runs:
  using: node24
  main: scripts/action.mjs
