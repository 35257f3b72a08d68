// Values that tell their watchers when they change.

/** @template T */
export class Signal {
  /** @type {Set<(value: T) => unknown>} */
  #listeners = new Set();
  #value;

  /** @param {T} value */
  constructor(value) {
    this.#value = value;
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    if (value === this.#value) return;
    this.#value = value;
    for (const listener of [...this.#listeners]) listener(value);
  }

  /** @param {(value: T) => unknown} listener called at each change */
  on(listener) {
    this.#listeners.add(listener);
  }

  /** @param {(value: T) => unknown} listener called now, and at each change */
  watch(listener) {
    this.on(listener);
    listener(this.#value);
  }
}

/** @param {Signal<any>[]} signals @param {() => unknown} listener called now, and when any of them changes */
export function watchAll(signals, listener) {
  for (const signal of signals) signal.on(listener);
  listener();
}

// Each start of the editor may pick another port, and so another local storage. Cookies are shared between ports.
const COOKIE_PREFIX = 'diorama-';
const YEAR = 365 * 24 * 60 * 60;

/** @param {string} key */
function recall(key) {
  const start = `${COOKIE_PREFIX}${key}=`;
  const cookie = document.cookie.split('; ').find((each) => each.startsWith(start));
  try {
    return cookie && JSON.parse(decodeURIComponent(cookie.slice(start.length)));
  } catch {
    return undefined;
  }
}

/**
 * A preference, which outlasts the page.
 * @template {string | number | boolean} T
 * @param {string} key
 * @param {T} fallback
 * @returns {Signal<T extends string ? string : T extends number ? number : boolean>}
 */
export function remembered(key, fallback) {
  const stored = recall(key);
  const signal = new Signal(typeof stored === typeof fallback ? stored : fallback);
  signal.on((value) => {
    const text = encodeURIComponent(JSON.stringify(value));
    document.cookie = `${COOKIE_PREFIX}${key}=${text}; max-age=${YEAR}; samesite=strict`;
  });
  return signal;
}

/** @returns {(work: () => unknown) => Promise<unknown>} which starts each piece of work when the last has ended */
export function oneAtATime() {
  let idle = Promise.resolve();
  return (work) => new Promise((resolve, reject) => (idle = idle.then(work).then(resolve, reject)));
}

/**
 * Runs `work` one at a time. Calls that come while it runs lead to one more run, so the last word is always fresh.
 * A call gives the run that serves it. `latest` is fulfilled once the last call's has ended, however it did.
 * @param {() => Promise<unknown>} work
 */
export function coalesced(work) {
  const queue = oneAtATime();
  /** @type {Promise<unknown> | null} */
  let next = null;
  const start = () => {
    next = null;
    return work();
  };
  const ask = () => {
    if (next) return next;
    next = queue(start);
    ask.latest = queue(() => {});
    return next;
  };
  /** @type {Promise<unknown>} */
  ask.latest = Promise.resolve();
  return ask;
}
