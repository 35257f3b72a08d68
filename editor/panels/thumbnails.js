// Pictures of blueprints. The server loads the game to draw any, so they are asked for together, and seldom.
import {element} from '../base/dom.js';
import {coalesced} from '../base/signal.js';

/** @import {Session} from '../model/session.js' */

const SIZE = 128;
const AT_ONCE = 48;
// The viewport comes first, and a run of edits is left in peace.
const FIRST_DELAY_MS = 300;
const RENEWAL_DELAY_MS = 2000;

export class Thumbnails {
  /** @type {Map<string, HTMLImageElement>} which are hidden until they have a picture */
  #images = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  #timer = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.revision.on(() => {
      // A blueprint changes where it is open, in a file's text, or in another program.
      const mayBeStale = session.status.value?.blueprint || session.place.value || !document.hasFocus();
      if (mayBeStale) for (const [name, image] of this.#images) if (image.isConnected) this.#wanted.add(name);
      this.#drawAfter(RENEWAL_DELAY_MS);
    });
  }

  /** @param {string} blueprint */
  of(blueprint) {
    const image = this.#images.get(blueprint) ?? element('img', {alt: '', draggable: 'false', hidden: true});
    if (!this.#images.has(blueprint)) {
      this.#images.set(blueprint, image);
      this.#wanted.add(blueprint);
      this.#drawAfter(FIRST_DELAY_MS);
    }
    return image;
  }

  /** @param {number} delay */
  #drawAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#draw, delay);
  }

  #draw = coalesced(async () => {
    const session = this.#session;
    while (this.#wanted.size && session.canEdit && session.mode.value === 'editing') {
      const blueprints = [...this.#wanted].slice(0, AT_ONCE);
      blueprints.forEach((name) => this.#wanted.delete(name));
      const answer = await session.connection.exchange('view.thumbnails', {blueprints, size: SIZE}).catch(() => null);
      blueprints.forEach((name, index) => {
        const image = this.of(name),
          bytes = answer?.result[index] && answer.pictures.shift();
        URL.revokeObjectURL(image.src);
        if (bytes) image.src = URL.createObjectURL(new Blob([bytes], {type: 'image/jpeg'}));
        image.hidden = !bytes;
      });
    }
  });
}
