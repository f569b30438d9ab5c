import { describeNodeTest } from '../proof/reports-node-test-cases.ts';
import { pathOf } from './tools.ts';

describeNodeTest(pathOf('node24'));
