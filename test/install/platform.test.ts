import { expect, test } from 'vitest';
import { folderOnShellPath, shebang, shellLiteral, withSlashes } from '../../src/install/platform.ts';
import { repoAt } from '../support/repo.ts';

test.each([
  ['win32', 'C:\\Program Files\\nodejs', 'C:/Program Files/nodejs', '/c/Program Files/nodejs'],
  ['win32', '\\\\server\\tools', '//server/tools', '//server/tools'],
  ['linux', '/opt/a\\b', '/opt/a\\b', '/opt/a\\b'],
])("on %s, git's shell is given %s in a form that it reads", (platform, path, asFile, onPath) => {
  expect(withSlashes(path, platform)).toBe(asFile);
  expect(folderOnShellPath(path, platform)).toBe(onPath);
});

test('on Windows a hook names no /bin/sh, which the pre-commit framework would not find', () => {
  expect(shebang('win32')).toBe('#!/usr/bin/env sh\n');
  expect(shebang('darwin')).toBe('#!/bin/sh\n');
});

test.each(['', 'web/', 'it\'s a $HOME; `true` \\ "x" ~', '日本語/'])('the folder %j stays text in a script', (text) => {
  expect(repoAt('/').run('sh', ['-c', `value=${shellLiteral(text)}; printf %s "$value"`]).stdout).toBe(text);
});
