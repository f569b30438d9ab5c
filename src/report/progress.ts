const WIDTH = 20;

/** Full only when everything is done. */
export function progressBar(done: number, total: number): string {
  const share = total === 0 ? 0 : done / total;
  const filled = Math.floor(share * WIDTH);
  return `${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${done}/${total} (${Math.floor(share * 100)}%)`;
}
