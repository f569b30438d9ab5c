/** Some people set `CI=false` to say that a machine is not one. */
export function isCi(): boolean {
  return [process.env.CI, process.env.GITHUB_ACTIONS].some((value) => value && !['false', '0'].includes(value));
}
