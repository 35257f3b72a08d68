// Asks the engine for frames, one at a time, and shows them.
import {element} from '../base/dom.js';
import {Signal, coalesced} from '../base/signal.js';
import {Projection} from './projection.js';

/** @import {Frame, Shape} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Camera} from './camera.js' */
/** @typedef {{width: number, height: number} & Outlook} View */
/** @typedef {{camera?: Camera, hidden?: string[], widgets?: boolean}} Outlook the game's own, if it is empty */
/** @typedef {{view: View, projection: Projection, shapes: Shape[]}} Shown */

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
  /** The view that the canvas has, as text; empty once the world may look different. */
  #painted = '';
  #isExact = false;

  /** @param {Session} session @param {() => Promise<Outlook>} outlook */
  constructor(session, outlook) {
    this.#session = session;
    this.#outlook = outlook;
    new ResizeObserver(this.redraw).observe(this.element);
    for (const signal of [session.revision, session.previews, session.mode, session.telemetry]) {
      signal.on(this.redraw);
    }
    session.selection.on(this.refresh);
  }

  get #size() {
    const {clientWidth, clientHeight} = this.element;
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
    return {width: Math.round(clientWidth * density), height: Math.round(clientHeight * density)};
  }

  /** @returns {Promise<Projection | null>} that of the game's own camera */
  async gameProjection() {
    const view = this.#size;
    const frame = await this.#session.peek('view.draw', {view, format: 'none'});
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

  redraw = () => {
    this.#painted = '';
    return this.refresh();
  };

  /** Brings `shown` up to date. Another selection needs other shapes, but no other picture. */
  refresh = coalesced(async () => {
    const session = this.#session;
    if (!session.isLoaded || session.status.value?.connected || !this.element.clientHeight) return;
    await new Promise(requestAnimationFrame);
    const isPlaying = session.mode.value === 'playing';
    const view = {...(await this.#outlook()), ...this.#size};
    if (!view.width || !view.height) return;
    const isQuick = isPlaying || this.isHurried,
      text = JSON.stringify(view);
    const format = this.#painted === text && (this.#isExact || isQuick) ? 'none' : isQuick ? 'jpeg' : 'rgba';
    this.#painted = text;
    try {
      const params = {view, nodes: session.selection.value, format};
      const {result, pictures} = await session.connection.exchange('view.draw', params);
      if (format !== 'none') await this.#paint(pictures[0], view, !isQuick);
      const shapes = /** @type {Frame} */ (result).shapes.filter((shape) => shape !== null);
      this.shown.value = {view, shapes, projection: this.#project(result, view)};
      this.fault.value = '';
      if (isPlaying) this.redraw();
    } catch (error) {
      this.#painted = '';
      this.fault.value = /** @type {Error} */ (error).message;
    }
  });

  /** @param {ArrayBuffer} bytes @param {View} view @param {boolean} isExact whether they are pixels, or a JPEG */
  async #paint(bytes, {width, height}, isExact) {
    const canvas = this.element,
      decoded = isExact ? null : await createImageBitmap(new Blob([bytes], {type: 'image/jpeg'}));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    const pen = canvas.getContext('2d', {alpha: false});
    if (decoded) pen?.drawImage(decoded, 0, 0);
    else pen?.putImageData(new ImageData(new Uint8ClampedArray(bytes), width, height), 0, 0);
    decoded?.close();
    this.#isExact = isExact;
  }

  /** @param {Frame} frame @param {View} view */
  #project(frame, view) {
    return new Projection(
      frame.to_clip,
      frame.viewport.map((each) => (each * this.element.clientWidth) / view.width),
    );
  }
}
