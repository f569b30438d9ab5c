// How long GitHub asks a client to wait when it has met a rate limit.

interface Response {
  status: number;
  headers: Record<string, string | number | undefined>;
  data: unknown;
}

/** GitHub asks for at least this after a secondary limit that names no time. */
const DEFAULT_SECONDS = 60;

/** In whole seconds. Undefined if the response is no rate limit: a 403 is also how a missing permission is refused. */
export function rateLimitWait({ status, headers, data }: Response): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const atLeastOne = (seconds: number): number =>
    Number.isNaN(seconds) ? DEFAULT_SECONDS : Math.max(1, Math.ceil(seconds));
  if (headers['retry-after'] !== undefined) return atLeastOne(Number(headers['retry-after']));
  if (headers['x-ratelimit-remaining'] === '0') {
    // By GitHub's clock, as the runner's may differ.
    const now = Date.parse(String(headers.date)) || Date.now();
    return atLeastOne(Number(headers['x-ratelimit-reset']) - now / 1000 + 1);
  }
  // A secondary limit may come with no header. Its body then names it, and links to the page about rate limits.
  return status === 429 || /rate.limit/i.test(JSON.stringify(data ?? '')) ? DEFAULT_SECONDS : undefined;
}
