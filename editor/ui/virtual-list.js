// A list of any length, of which only the rows in sight are elements.
import {element, refill} from '../base/dom.js';

export const ROW_HEIGHT = 24;
const SPARE_ROWS = 8;
// Browsers cap an element's height, so a longer list scrolls faster than its rows move.
const TALLEST = 8_000_000;

export class VirtualList {
  #rows = element('div', {class: 'virtual-rows', role: 'none'});
  #extent = element('div', {class: 'virtual-extent', role: 'none'}, this.#rows);
  #count = 0;
  #isAtEnd = false;
  #makeRow;

  /** @param {import('../base/dom.js').Attributes} attributes @param {(index: number) => HTMLElement} makeRow */
  constructor(attributes, makeRow) {
    this.#makeRow = makeRow;
    this.element = element('div', {...attributes, scroll: () => this.#draw()}, this.#extent);
    this.element.classList.add('virtual');
    new ResizeObserver(() => {
      this.#follow();
      this.#draw();
    }).observe(this.element);
  }

  /** @param {number} [count] of rows, if that has changed */
  update(count = this.#count) {
    this.#count = count;
    this.#extent.style.height = `${Math.min(count * ROW_HEIGHT, TALLEST)}px`;
    this.#draw();
  }

  /**
   * Scrolls as little as it can to a row that is near, and puts one that is far in the middle.
   * @param {number} index
   */
  reveal(index) {
    const top = index * ROW_HEIGHT,
      lowest = top + ROW_HEIGHT - this.element.clientHeight;
    const now = this.element.scrollTop * this.#speed,
      nearest = Math.min(top, Math.max(now, lowest));
    this.element.scrollTop = (Math.abs(nearest - now) > ROW_HEIGHT ? (top + lowest) / 2 : nearest) / this.#speed;
    this.#draw();
  }

  /**
   * As `update`, but it keeps to the end unless the user has scrolled away.
   * @param {number} count
   */
  grow(count) {
    const {scrollTop, clientHeight, scrollHeight} = this.element;
    this.#isAtEnd = scrollTop + clientHeight >= scrollHeight - ROW_HEIGHT;
    this.update(count);
    this.#follow();
  }

  #follow() {
    if (this.#isAtEnd) this.element.scrollTop = this.element.scrollHeight;
  }

  get #speed() {
    const height = this.#count * ROW_HEIGHT,
      window = this.element.clientHeight;
    return height > TALLEST ? (height - window) / (TALLEST - window) : 1;
  }

  /** @returns {number[]} the indexes of the rows that are elements */
  get inSight() {
    const top = this.element.scrollTop * this.#speed;
    const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.ceil((top + this.element.clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    return Array.from({length: end - first}, (_, offset) => first + offset);
  }

  #draw() {
    const {inSight} = this;
    this.#rows.style.top = `${inSight[0] * ROW_HEIGHT - this.element.scrollTop * (this.#speed - 1)}px`;
    refill(this.#rows, inSight.filter((index) => index < this.#count).map(this.#makeRow));
  }
}
