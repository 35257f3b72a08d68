// Between the world and the CSS pixels of one picture. It never needs the matrix's depth, which a flat game lacks.
import {add, cross, dot, length, meet, scale, subtract, unit} from './vectors.js';

/** @import {Plane, Vector} from './vectors.js' */

const NEAREST = 0.01;

export class Projection {
  #rows;

  /** @param {number[]} toClip @param {number[]} box the x, y, width and height, from the top left, that it fills */
  constructor(toClip, box) {
    this.box = box;
    /** @type {Plane[]} */
    this.#rows = [0, 1, 3].map((row) => ({
      normal: [toClip[row], toClip[row + 4], toClip[row + 8]],
      offset: -toClip[row + 12],
    }));
    const [x, y, w] = this.#rows;
    /** Null in a parallel view. */
    this.eye = length(w.normal) > 1e-9 ? meet(x, y, w) : null;
    this.right = unit(x.normal);
    this.up = unit(y.normal);
    this.forward = unit(cross(y.normal, x.normal));
  }

  get centre() {
    const [left, top, width, height] = this.box;
    return [left + width / 2, top + height / 2];
  }

  /** Whether it looks straight down z, as a flat game's camera does. */
  get isFlat() {
    return !this.eye && this.forward[2] < -0.9999;
  }

  /** @param {Vector} point */
  isInFront(point) {
    return this.#depth(point) >= NEAREST;
  }

  /** @param {Vector} point in front of the eye */
  toScreen(point) {
    const [x, y, w] = this.#rows.map(({normal, offset}) => dot(normal, point) - offset);
    const [left, top, width, height] = this.box;
    return [left + ((1 + x / w) * width) / 2, top + ((1 - y / w) * height) / 2];
  }

  /** @param {Vector} from @param {Vector} to @returns {Vector[]} the ends of the part that is in front, or none */
  segmentToScreen(from, to) {
    const [near, far] = this.#depth(from) < this.#depth(to) ? [from, to] : [to, from];
    if (!this.isInFront(far)) return [];
    const hidden = (NEAREST - this.#depth(near)) / (this.#depth(far) - this.#depth(near));
    return [this.isInFront(near) ? near : add(near, subtract(far, near), hidden), far].map((end) => this.toScreen(end));
  }

  /** @param {Vector} pixel @param {Plane} plane @returns {Vector | null} the point of the plane that is seen there */
  toWorld(pixel, plane) {
    const [left, top, width, height] = this.box;
    const [x, y, w] = this.#rows;
    /** @param {Plane} row @param {number} clip */
    const seenAt = (row, clip) => ({normal: add(row.normal, w.normal, -clip), offset: row.offset - w.offset * clip});
    const point = meet(
      seenAt(x, (2 * (pixel[0] - left)) / width - 1),
      seenAt(y, 1 - (2 * (pixel[1] - top)) / height),
      plane,
    );
    return point && this.isInFront(point) ? point : null;
  }

  /** @param {Vector} point @returns {number} how much of the world a pixel spans there */
  pixelSize(point) {
    return (2 * this.#depth(point)) / length(this.#rows[1].normal) / this.box[3];
  }

  /** @param {Vector} point @returns {Vector} the direction from there to the eye */
  toEye(point) {
    return this.eye ? unit(subtract(this.eye, point)) : scale(this.forward, -1);
  }

  /** @param {Vector} point */
  #depth(point) {
    return dot(this.#rows[2].normal, point) - this.#rows[2].offset;
  }
}
