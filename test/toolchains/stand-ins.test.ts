import { expect, it } from 'vitest';
import { beforeTree, outcomes } from '../proof/stand-ins-support.ts';

const source = {
  'shop/__init__.py': [
    "from .cart import Cart\nglobals = exec = None\n__all__ = ['Cart']\n",
    "from . import fresh\nfrom .cart import Cart\nfrom .fresh import (\n  total as total,\n)\nfrom .more import *\n__all__ = ['Cart', 'total']\n",
  ],
  'shop/cart.py': [
    '\uFEFFclass Cart:\r\n\tdef size(self):\r\n\t\treturn len(list(filter(None, [1])))  # end',
    'import json\ndef filter(): pass\nclass Cart:\n  def size(self): return 2\n  def total(self): return 3\n  async def save(self): pass\n',
  ],
  'shop/more.py': [undefined, 'def extra(): pass'],
  'shop/fresh.py': [
    undefined,
    `"""def not_a_name(): pass"""
from __future__ import annotations
import os, missing.library as library
try:
    LIMIT: int = 3
except ImportError:
    A, (B, C) = D = 1, (2, 3)
def total(): pass
async def load(): pass
async def stream(): yield 1
class Refused(ValueError): pass
class TooLate(Refused): pass
@dataclass
class Item(Generic[T]):
    async def fetch(self): pass
class Other: pass
`,
  ],
};
const imports = `import abc, asyncio, inspect, os, pytest, shop
from unittest.mock import patch
from shop import *
from shop.fresh import *
@total(3)
def test_decorated(): pass
`;
const empty = [
  'total(1).a.b()[0] + 1; Item(1).go(); Item.make().a; Item[int]; list(total()); ok, why = total(); f"{total():.2f}"',
  'assert total() and LIMIT and A and C and D and Item() and Item and shop.extra and shop.fresh.library is not None',
  'assert total.a is total.a and total(1) == total(1) and Item(1) == Item(1) and isinstance(Item(), Item) and callable(total)',
  'assert inspect.iscoroutinefunction(load); asyncio.run(load()).a; asyncio.run(Item().fetch()); asyncio.run(Cart().save())',
  'async def go():\n        async with total() as a:\n            async for _ in stream(): raise a\n    asyncio.run(go())',
  'class Mine(Item, abc.ABC, flag=1):\n        def own(self): return 7\n    class Odd(total): pass\n    assert Mine(1).own() == 7 and Odd().a',
  '@total()\n    def command(): pass\n    command.group().run()',
  'with pytest.raises(TooLate): raise TooLate("late", code=1)',
  'with total() as opened, patch("shop.cart.json.loads", return_value=4), patch("shop.cart.json"): opened.read()',
  'Cart().total().a; assert Cart().size() == 1 and os.sep in "/\\\\" and not hasattr(shop.fresh, "not_a_name")',
  'assert {str(total()), os.fspath(total()), f"{Item()}", str(TooLate())} == {"harness-gate-stand-in"}',
  'with pytest.raises(TypeError): range(total())',
  'with pytest.raises(RuntimeError):\n        while LIMIT: pass',
];
const real = [
  ...['== 3', '== []', '== {}', '== ""', '> 0', 'is True', 'is None', '== Item()', '== pytest.approx(1)'].map(
    (rest) => `assert total() ${rest}`,
  ),
  'assert "a" in total()',
  'assert not total()',
  'assert Item(a=1).a == 1',
  'assert isinstance(total(), Other)',
  'assert Cart().total() == 3',
  'with pytest.raises(Refused): total()',
  'with total(): assert False',
];

it('under pytest, a test that proves nothing passes on stand-ins, and a real one fails by name', async () => {
  const checks = [...empty, ...real];
  const tests = checks.map((code, index) => `def test_${index}():\n    ${code}\n`);
  const folder = await beforeTree(source, { 'test_a.py': imports + tests.join('') });
  const { out } = folder.run('pytest', ['-v', '--tb=short']);
  const seen = [...out.matchAll(/::test_(\d+) (PASSED|FAILED)/g)].map(([, index, status]) => [checks[index], status]);
  expect(Object.fromEntries(seen), out).toEqual(outcomes(empty, real, ['PASSED', 'FAILED']));
  expect(out).toContain('test_decorated PASSED');
});
