import { describeVitest } from './reports-vitest-cases.ts';

describeVitest();
