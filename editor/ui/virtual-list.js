// A list of any length, of which only the rows in sight are elements.
import {element, fill} from '../base/dom.js';

export const ROW_HEIGHT = 24;
const SPARE_ROWS = 8;
// Browsers cap an element's height, so a longer list scrolls faster than its rows move.
const TALLEST = 8_000_000;

export class VirtualList {
  #rows = element('div', {class: 'virtual-rows', role: 'none'});
  #extent = element('div', {class: 'virtual-extent', role: 'none'}, this.#rows);
  #count = 0;
  #makeRow;

  /** @param {import('../base/dom.js').Attributes} attributes @param {(index: number) => HTMLElement} makeRow */
  constructor(attributes, makeRow) {
    this.#makeRow = makeRow;
    this.element = element('div', {...attributes, scroll: () => this.#draw()}, this.#extent);
    this.element.classList.add('virtual');
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @param {number} [count] of rows, if that has changed */
  update(count = this.#count) {
    this.#count = count;
    this.#extent.style.height = `${Math.min(count * ROW_HEIGHT, TALLEST)}px`;
    this.#draw();
  }

  /** @param {number} index */
  reveal(index) {
    const top = index * ROW_HEIGHT, lowest = top + ROW_HEIGHT - this.element.clientHeight;
    this.element.scrollTop = Math.min(top, Math.max(this.element.scrollTop * this.#speed, lowest)) / this.#speed;
    this.#draw();
  }

  get isAtEnd() {
    return this.element.scrollTop + this.element.clientHeight >= this.element.scrollHeight - ROW_HEIGHT;
  }

  get #speed() {
    const height = this.#count * ROW_HEIGHT, window = this.element.clientHeight;
    return height > TALLEST ? (height - window) / (TALLEST - window) : 1;
  }

  #draw() {
    const {scrollTop, clientHeight} = this.element;
    const top = scrollTop * this.#speed;
    const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(this.#count, Math.ceil((top + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    this.#rows.style.top = `${first * ROW_HEIGHT - top + scrollTop}px`;
    fill(this.#rows, Array.from({length: Math.max(0, end - first)}, (_, offset) => this.#makeRow(first + offset)));
  }
}
