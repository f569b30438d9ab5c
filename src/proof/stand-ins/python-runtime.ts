import { MAX_CHAIN, MAX_USES, STAND_IN_TEXT } from './source-change.ts';

/** What the code below is to add to a module. */
export interface PythonAdditions {
  /** `exception` and `class` get real classes, which `except`, `raise` and `isinstance` insist on. */
  kinds: Record<string, 'value' | 'class' | 'exception' | 'submodule'>;
  /** The names that `from module import *` is to see. The others are found only when asked for by name. */
  visible: string[];
  /** Names to add to `__all__`. */
  listed: string[];
  /** The modules in new `from module import *` lines. */
  stars: string[];
  methods: [owner: string, name: string][];
  asyncNames: string[];
}

/**
 * The code that adds stand-ins to the project's own module, when it is appended to it.
 *
 * `MagicMock` would be shorter, but it reads as the number 1, so a test's clean-up would close standard output or
 * signal process 1. A stand-in is no integer at all. Unpacking one, as in `ok, reason = check()`, gives as many
 * stand-ins as there are names; any other iteration gives none. As a decorator it leaves a class or a test as it
 * is, so that the test still runs, and turns any other function into a stand-in.
 */
export function pythonRuntime(additions: PythonAdditions): string {
  const code = `
import abc, builtins, dis, importlib, linecache, sys
TEXT = '${STAND_IN_TEXT}'
uses = [0]

def use(depth=0):
    uses[0] += 1
    if uses[0] > ${MAX_USES} or depth > ${MAX_CHAIN}:
        uses[0] = 0
        raise RuntimeError('A loop over a ' + TEXT + ' does not end.')

def child(owner, key):
    state = vars(owner)
    depth = state.get('_stand_in_depth', 0)
    use(depth)
    if '_stand_in_children' not in state:
        setattr(owner, '_stand_in_children', {})
    children = vars(owner)['_stand_in_children']
    if key not in children:
        children[key] = value(key, depth + 1)
    return children[key]

def attribute(owner, key):
    if key.startswith(('__', '_pytest', '_is_coroutine')) or key == 'pytestmark':
        raise AttributeError(key)
    return child(owner, key)

def iterate(owner):
    frame = sys._getframe(1)
    operation, count = frame.f_code.co_code[frame.f_lasti:frame.f_lasti + 2]
    return iter([child(owner, n) for n in range(count if dis.opname[operation] == 'UNPACK_SEQUENCE' else 0)])

async def later(result):
    return result

async def no_items(self):
    return
    yield

class Kind(abc.ABCMeta):
    __getattr__ = attribute
    __iter__ = iterate
    __getitem__ = lambda cls, key: cls

class Instance(metaclass=Kind):
    __init__ = lambda self, *args, **keywords: None
    __init_subclass__ = classmethod(lambda cls, **keywords: None)
    __getattr__ = attribute
    __iter__ = iterate
    __aiter__ = no_items
    __str__ = __repr__ = __fspath__ = lambda self: TEXT
    __format__ = lambda self, specification: TEXT
    __float__ = lambda self: float('nan')
    __bool__ = lambda self: use() or True
    __len__ = __hash__ = lambda self: 0
    __eq__ = lambda self, other: type(self) is type(other)
    __lt__ = __le__ = __gt__ = __ge__ = __contains__ = __exit__ = lambda self, *args: False
    __setitem__ = __delitem__ = lambda self, *args: None
    __enter__ = lambda self: self
    __aenter__ = lambda self: later(self)
    __aexit__ = lambda self, *args: later(False)
    __await__ = lambda self: later(self).__await__()

    def __call__(self, *args, **keywords):
        if len(args) == 1 and (isinstance(args[0], type) or str(getattr(args[0], '__name__', '')).startswith('test')):
            frame = sys._getframe(1)
            line = linecache.getline(frame.f_code.co_filename, frame.f_lineno).lstrip()
            if line.startswith(('@', 'def ', 'async def ', 'class ')):
                return args[0]
        return child(self, '()')

for operator in 'add sub mul truediv floordiv mod pow and or xor lshift rshift matmul'.split():
    for side in ('', 'r'):
        setattr(Instance, '__' + side + operator + '__', lambda self, other: child(self, 'operator'))
for operator in 'getitem neg pos abs invert round next'.split():
    setattr(Instance, '__' + operator + '__', lambda self, *args: child(self, 'operator'))

class Value(Instance):
    __eq__ = lambda self, other: self is other
    __hash__ = object.__hash__
    __mro_entries__ = lambda self, bases: (Kind(TEXT, (Instance,), {}),)

def value(name, depth=0):
    result = Value()
    vars(result).update(_stand_in_depth=depth, __name__=TEXT, __qualname__=TEXT)
    if name not in added['asyncNames']:
        return result
    async def call(*args, **keywords):
        return result
    return call

made = {}
former_getattr = module.get('__getattr__')

def module_getattr(name):
    kind = added['kinds'].get(name)
    if kind is None and former_getattr:
        return former_getattr(name)
    if kind is None:
        raise AttributeError('module %r has no attribute %r' % (module['__name__'], name))
    if kind == 'submodule':
        return importlib.import_module('.' + name, module['__name__'])
    if name not in made:
        bases = (Instance, Exception) if kind == 'exception' else (Instance,)
        made[name] = value(name) if kind == 'value' else Kind(name, bases, {'__module__': module['__name__']})
    return made[name]

module['__getattr__'] = module_getattr
for name in added['visible']:
    if not hasattr(builtins, name):
        module.setdefault(name, module_getattr(name))
for source in added['stars']:
    found = {'__name__': module['__name__'], '__package__': module.get('__package__')}
    exec('from ' + source + ' import *', found)
    for name in found:
        if not hasattr(builtins, name):
            module.setdefault(name, found[name])
if '__all__' in module and added['listed']:
    module['__all__'] = list(module['__all__']) + added['listed']
for owner, name in added['methods']:
    if isinstance(module.get(owner), type) and not hasattr(module[owner], name):
        type.__setattr__(module[owner], name, value(name))
`;
  // The code runs in a namespace of its own, so neither it nor the module can disturb the other's names. Even a builtin
  // may be hidden by one of them. JSON made of strings, lists and objects is also valid Python.
  const names = `{'__name__': __name__, 'module': __import__('builtins').globals(), 'added': ${JSON.stringify(additions)}}`;
  return `__import__('builtins').exec(r"""${code}""", ${names})\n`;
}
