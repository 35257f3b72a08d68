// Pictures of blueprints. The server loads the game to draw any, and does nothing else meanwhile, so only those in
// sight are asked for, several at once, and seldom.
import {element} from '../base/dom.js';
import {coalesced} from '../base/signal.js';

/** @import {Session} from '../model/session.js' */
/** @typedef {{name: string, image: HTMLImageElement, isStale: boolean}} Thumbnail */

const SIZE = 128;
const AT_ONCE = 12;
// The viewport comes first, and a run of edits is left in peace.
const DELAY_MS = 400;
const RENEWAL_DELAY_MS = 2000;

export class Thumbnails {
  /** @type {Map<string, Thumbnail>} */
  #all = new Map();
  /** @type {WeakMap<Element, Thumbnail>} */
  #framed = new WeakMap();
  /** @type {Set<Element>} */
  #inSight = new Set();
  #observer = new IntersectionObserver((changes) => {
    for (const {target, isIntersecting} of changes) {
      if (isIntersecting) this.#inSight.add(target);
      else this.#inSight.delete(target);
      if (!target.isConnected) this.#observer.unobserve(target);
    }
    this.#drawAfter(DELAY_MS);
  });
  #timer = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.revision.on(() => {
      // A blueprint changes where it is open, in a file's text, or in another program.
      const mayHaveChanged = !!session.status.value?.blueprint || !!session.place.value || !document.hasFocus();
      for (const thumbnail of this.#all.values()) thumbnail.isStale ||= mayHaveChanged;
      this.#drawAfter(RENEWAL_DELAY_MS);
    });
  }

  /** @param {string} name @param {HTMLElement} frame */
  show(name, frame) {
    const thumbnail = this.#all.get(name) ?? {
      name,
      isStale: true,
      image: element('img', {alt: '', draggable: 'false', hidden: true}),
    };
    this.#all.set(name, thumbnail);
    this.#framed.set(frame, thumbnail);
    frame.prepend(thumbnail.image);
    this.#observer.observe(frame);
  }

  /** @param {number} delay */
  #drawAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#draw, delay);
  }

  #draw = coalesced(async () => {
    const session = this.#session;
    const wanted = [...this.#inSight]
      .flatMap((frame) => this.#framed.get(frame) ?? [])
      .filter(({isStale}) => isStale)
      .slice(0, AT_ONCE);
    if (!wanted.length || !session.canEdit || session.mode.value !== 'editing') return;
    for (const thumbnail of wanted) thumbnail.isStale = false;
    const params = {blueprints: wanted.map(({name}) => name), size: SIZE};
    const answer = await session.connection.exchange('view.thumbnails', params).catch(() => null);
    wanted.forEach(({image}, index) => {
      const bytes = answer?.result[index] && answer.pictures.shift();
      URL.revokeObjectURL(image.src);
      if (bytes) image.src = URL.createObjectURL(new Blob([bytes], {type: 'image/jpeg'}));
      image.hidden = !bytes;
    });
    this.#drawAfter(DELAY_MS);
  });
}
