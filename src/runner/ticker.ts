import { CLEAR_LINE, clip, printable } from '../support/text.ts';

/** On a terminal, shows what is running and for how long, on one line that is gone afterwards. */
export async function withTicker<Result>(label: string, job: () => Promise<Result>): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return job();
  const started = Date.now();
  const draw = (): void => {
    const seconds = Math.round((Date.now() - started) / 1000);
    stderr.write(`${CLEAR_LINE}… ${clip(printable(label), Math.max((stderr.columns || 80) - 12, 8))}  ${seconds} s`);
  };
  draw();
  const timer = setInterval(draw, 1000);
  try {
    return await job();
  } finally {
    clearInterval(timer);
    stderr.write(CLEAR_LINE);
  }
}
