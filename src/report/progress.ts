import { countedFeatures, type Feature, isPassing } from '../features/feature.ts';
import { countLevels } from '../features/proof-record.ts';

const WIDTH = 20;

/** Full only when everything is done. */
export function progressBar(done: number, total: number): string {
  const share = total === 0 ? 0 : done / total;
  const filled = Math.floor(share * WIDTH);
  return `${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${done}/${total} (${Math.floor(share * 100)}%)`;
}

/** The bar for the features that count. */
export function featureProgress(features: readonly Feature[]): string {
  return progressBar(features.filter(isPassing).length, countedFeatures(features).length);
}

/** "3 proven, 1 tested, 2 claimed", for those of the features that pass. */
export function levelCounts(features: readonly Feature[]): string {
  return Object.entries(countLevels(features))
    .map(([level, count]) => `${count} ${level}`)
    .join(', ');
}
