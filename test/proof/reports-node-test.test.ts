import { describeNodeTest } from './reports-node-test-cases.ts';

describeNodeTest('node');
