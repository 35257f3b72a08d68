// The user can be quicker than the server. So what they ask for waits its turn: it is done in order, and only once the
// page has caught up with all that came before. Otherwise Delete would take the node that was selected a moment ago.
import {Signal, coalesced, oneAtATime} from './signal.js';

/** @typedef {{latest: Promise<unknown>}} View what fetches a part of the page, as `coalesced` makes it */

export class Turns {
  /** While it is `amending`, values that are shown may be out of date. While `changing`, anything may be. */
  state = new Signal(/** @type {'settled' | 'amending' | 'changing'} */ ('settled'));
  /** @type {View[]} what a turn reads, unless it names others */
  views = [];
  #queue = oneAtATime();
  #waiting = 0;
  /** @type {Set<Promise<unknown>>} */
  #holds = new Set();
  #disturbances = 0;
  #isAmending = false;

  /**
   * An act must not wait for another turn, which would be waiting for it.
   * @param {() => unknown} act
   * @param {View[]} [views] those that it reads
   */
  take(act, views = this.views) {
    this.#waiting++;
    this.state.value = 'changing';
    return this.#queue(() => this.#whenCaughtUp(views, act)).finally(() => {
      this.#waiting--;
      this.#settle();
    });
  }

  /**
   * A key that is held down must not pile up turns, which would go on after it is released.
   * @param {KeyboardEvent} event
   * @param {() => unknown} act
   * @param {View[]} [views]
   */
  takeKey(event, act, views) {
    event.preventDefault();
    if (!event.repeat || !this.#waiting) this.take(act, views);
  }

  /** @param {Promise<unknown>} work which later turns wait for, however it ends */
  hold(work) {
    /** @type {Promise<unknown>} */
    const held = new Promise((release) => work.finally(() => release(this.#holds.delete(held))));
    this.#holds.add(held);
    this.disturb();
  }

  /** Says that something has been changed out of turn. */
  disturb() {
    this.#disturbances++;
    if (this.state.value !== 'changing') this.state.value = this.#isAmending ? 'amending' : 'changing';
    this.#settle();
  }

  /**
   * @template T
   * @param {() => T} send a change of a value, which leaves all else where it is
   */
  amend(send) {
    const was = this.#isAmending;
    this.#isAmending = true;
    try {
      return send();
    } finally {
      this.#isAmending = was;
    }
  }

  #settle = coalesced(() => this.#whenCaughtUp(this.views, () => this.#waiting || (this.state.value = 'settled')));

  /** @param {View[]} views @param {() => unknown} act */
  async #whenCaughtUp(views, act) {
    for (let seen; seen !== this.#disturbances;) {
      seen = this.#disturbances;
      await Promise.all(this.#holds);
      await Promise.all(views.map(({latest}) => latest));
    }
    return act();
  }
}
