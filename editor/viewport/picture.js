// Asks the engine for frames, one at a time, and shows them.
import {element} from '../base/dom.js';
import {Signal, coalesced} from '../base/signal.js';
import {Projection} from './projection.js';

/** @import {Frame, Shape} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Camera} from './camera.js' */
/** @typedef {{width: number, height: number} & Outlook} View */
/** @typedef {{camera?: Camera, hidden?: string[], widgets?: boolean}} Outlook the game's own, if it is empty */
/** @typedef {{view: View, projection: Projection, shapes: Shape[], frame: Frame}} Shown */

const MOST_PIXELS = 2560 * 1440;

export class Picture {
  element = element('canvas', 'picture');
  shown = new Signal(/** @type {Shown | null} */ (null));
  /** Why there is no picture. */
  fault = new Signal('');
  /** While things move, a quick picture is better than an exact one. */
  isHurried = false;
  #session;
  #outlook;

  /** @param {Session} session @param {() => Promise<Outlook>} outlook */
  constructor(session, outlook) {
    this.#session = session;
    this.#outlook = outlook;
    new ResizeObserver(this.redraw).observe(this.element);
    for (const signal of [session.revision, session.previews, session.selection, session.mode, session.telemetry]) {
      signal.on(this.redraw);
    }
  }

  get #size() {
    const {clientWidth, clientHeight} = this.element;
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
    return {width: Math.round(clientWidth * density), height: Math.round(clientHeight * density)};
  }

  /** @returns {Promise<Projection | null>} that of the game's own camera */
  async gameProjection() {
    const view = this.#size;
    const frame = await this.#session.peek('view.draw', {view});
    return frame && this.#project(frame, view);
  }

  /** @param {number[]} pixel @returns {Promise<string[]>} what is there, nearest first */
  pick([x, y]) {
    const view = this.shown.value?.view;
    const density = (view?.width ?? 0) / this.element.clientWidth;
    return view
      ? this.#session.connection.call('view.pick', {view, x: x * density, y: y * density})
      : Promise.resolve([]);
  }

  redraw = coalesced(async () => {
    const session = this.#session;
    if (!session.isLoaded || session.status.value?.connected || !this.element.clientHeight) return;
    await new Promise(requestAnimationFrame);
    const isPlaying = session.mode.value === 'playing';
    const view = {...(await this.#outlook()), ...this.#size};
    const format = isPlaying || this.isHurried ? 'jpeg' : 'rgba';
    if (!view.width || !view.height) return;
    try {
      await this.#show(
        await session.connection.exchange('view.draw', {view, nodes: session.selection.value, format}),
        view,
        format,
      );
      this.fault.value = '';
      if (isPlaying) this.redraw();
    } catch (error) {
      this.fault.value = /** @type {Error} */ (error).message;
    }
  });

  /** @param {{result: Frame, pictures: ArrayBuffer[]}} answer @param {View} view @param {string} format */
  async #show({result: frame, pictures: [bytes]}, view, format) {
    const {width, height} = view,
      canvas = this.element;
    const image = await createImageBitmap(
      format === 'jpeg'
        ? new Blob([bytes], {type: 'image/jpeg'})
        : new ImageData(new Uint8ClampedArray(bytes), width, height),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    canvas.getContext('2d', {alpha: false})?.drawImage(image, 0, 0);
    image.close();
    const shapes = frame.shapes.filter((shape) => shape !== null);
    this.shown.value = {view, frame, shapes, projection: this.#project(frame, view)};
  }

  /** @param {Frame} frame @param {View} view */
  #project(frame, view) {
    return new Projection(
      frame.to_clip,
      frame.viewport.map((each) => (each * this.element.clientWidth) / view.width),
    );
  }
}
