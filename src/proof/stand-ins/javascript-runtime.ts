import { MAX_CHAIN, MAX_USES, STAND_IN_TEXT } from './source-change.ts';

/** The variable through which a file's added lines reach the code below. */
export const RUNTIME = '__harnessGateStandIns';

/**
 * Properties that a stand-in lacks, because `await`, test runners, module loaders and React look for them to decide
 * what kind of thing a value is.
 */
const ABSENT = [
  ...['then', '__esModule', 'asymmetricMatch', '$$typeof', 'nodeType', '_isMockFunction', '_protoImpl'],
  ...['isReactComponent', 'defaultProps', 'propTypes', 'contextType', 'contextTypes', 'childContextTypes'],
  ...['getDerivedStateFromProps', 'getDefaultProps', 'PropTypes'],
];

/**
 * The code that makes stand-ins inside the project's own file. It imports nothing and reads globals only through
 * `globalThis`, since the file may be of any module system, run in a browser, or have a `Map` or `Symbol` of its own.
 *
 * A stand-in is a function whose every property and result is another stand-in, the same one each time. Calling one
 * of `asyncNames` gives a promise of that result, so that `.then` and `.resolves` work where they do with the work.
 */
export function javaScriptRuntime(asyncNames: readonly string[]): string {
  return `var ${RUNTIME} = (function (asyncNames, absent, text) {
  const { Error, Map, Object, Promise, Proxy, Reflect, Symbol } = globalThis;
  let uses = 0;
  const put = (owner, key, value, enumerable) =>
    Reflect.defineProperty(owner, key, { value, enumerable, writable: true, configurable: true });
  const nothing = (wrap) => () => ({
    next: () => wrap({ done: true, value: undefined }),
    [Symbol.iterator]() { return this; },
    [Symbol.asyncIterator]() { return this; },
  });
  function make(name, depth) {
    const children = new Map();
    const child = (key) => {
      if (++uses > ${MAX_USES} || depth > ${MAX_CHAIN}) {
        uses = 0;
        throw new Error('A loop over a ' + text + ' does not end.');
      }
      if (!children.has(key)) children.set(key, make(key, depth + 1));
      return children.get(key);
    };
    const target = function () {}.bind();
    delete target.length;
    put(target, 'name', text);
    const known = new Map([
      ['constructor', target.constructor],
      ['toString', () => text],
      ['toJSON', () => text],
      [Symbol.toPrimitive, () => text],
      [Symbol.iterator, nothing((step) => step)],
      [Symbol.asyncIterator, nothing((step) => Promise.resolve(step))],
      [Symbol.hasInstance, (value) => value === child('()') || {}.isPrototypeOf.call(child('prototype'), value)],
      [Symbol.dispose, () => {}],
      [Symbol.asyncDispose, () => {}],
    ]);
    const own = (key) => Reflect.getOwnPropertyDescriptor(target, key);
    const invents = (key) => typeof key === 'string' && !own(key) && !known.has(key) && !absent.includes(key);
    const standIn = new Proxy(target, {
      get: (_, key, receiver) => (invents(key) ? child(key) : own(key) ? Reflect.get(target, key, receiver) : known.get(key)),
      set: (_, key, value, receiver) => put(receiver, key, value, true),
      has: (_, key) => invents(key) || known.has(key) || !!own(key),
      getOwnPropertyDescriptor: (_, key) =>
        invents(key) && Object.isExtensible(target) ? { value: child(key), writable: true, configurable: true } : own(key),
      apply: () => (asyncNames.includes(name) ? Promise.resolve(child('()')) : child('()')),
      construct: (_, __, newTarget) => (newTarget === standIn ? child('()') : Object.create(newTarget.prototype)),
    });
    return standIn;
  }
  return {
    make: (name) => make(name, 0),
    lacks: (owner, key) => Object.isExtensible(owner) && !{}.hasOwnProperty.call(owner, key),
    addMethod(owner, key) {
      if (Object.isExtensible(owner) && !(key in owner) && !absent.includes(key)) put(owner, key, make(key, 0), false);
    },
  };
})(${JSON.stringify(asyncNames)}, ${JSON.stringify(ABSENT)}, '${STAND_IN_TEXT}');`;
}
