// Sums on points of three numbers, and on matrices of 16 by columns.

/** @typedef {number[]} Vector */
/** @typedef {{normal: Vector, offset: number}} Plane the points whose dot product with the normal is the offset */

export const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const TURN = 2 * Math.PI;

/** @param {Vector} a @param {Vector} b @param {number} [times] how much of `b` */
export const add = (a, b, times = 1) => a.map((each, index) => each + b[index] * times);

/** @param {Vector} a @param {Vector} b */
export const subtract = (a, b) => add(a, b, -1);

/** @param {Vector} a @param {number} factor */
export const scale = (a, factor) => a.map((each) => each * factor);

/** @param {Vector} a @param {Vector} b */
export const dot = (a, b) => a.reduce((sum, each, index) => sum + each * b[index], 0);

/** @param {Vector} a @param {Vector} b */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @param {Vector} a */
export const length = (a) => Math.hypot(...a);

/** @param {Vector} a */
export const unit = (a) => scale(a, 1 / (length(a) || 1));

/** @param {Vector} a @param {Vector} axis of length 1 @param {number} turns counter-clockwise */
export function turned(a, axis, turns) {
  const cosine = Math.cos(turns * TURN),
    sine = Math.sin(turns * TURN);
  return add(add(scale(a, cosine), cross(axis, a), sine), axis, dot(axis, a) * (1 - cosine));
}

/** @param {number[]} matrix @param {number} index 0 to 2 for where an axis goes, and 3 for the origin */
export const column = (matrix, index) => matrix.slice(index * 4, index * 4 + 3);

/** @param {number[]} matrix @param {Vector} direction */
export const directed = (matrix, direction) =>
  direction.reduce((sum, each, index) => add(sum, column(matrix, index), each), [0, 0, 0]);

/** @param {Vector} normal @param {Vector} point @returns {Plane} */
export const planeThrough = (normal, point) => ({normal, offset: dot(normal, point)});

/**
 * @param {Plane} a
 * @param {Plane} b
 * @param {Plane} c
 * @returns {Vector | null} the point in all three, if there is one
 */
export function meet(a, b, c) {
  const volume = dot(a.normal, cross(b.normal, c.normal));
  if (Math.abs(volume) <= 1e-6 * length(a.normal) * length(b.normal) * length(c.normal)) return null;
  const sum = [
    [a, b, c],
    [b, c, a],
    [c, a, b],
  ].reduce((total, [p, q, r]) => add(total, cross(q.normal, r.normal), p.offset), [0, 0, 0]);
  return scale(sum, 1 / volume);
}

/** @param {number[]} matrix @param {Vector} direction @returns {Vector | null} what `directed` takes to it */
export function undirected(matrix, direction) {
  const [a, b, c] = [0, 1, 2].map((row) => ({
    normal: [matrix[row], matrix[row + 4], matrix[row + 8]],
    offset: direction[row],
  }));
  return meet(a, b, c);
}

/** @param {Vector} point @param {Vector} from @param {Vector} to */
export function distanceToSegment(point, from, to) {
  const along = subtract(to, from),
    offset = subtract(point, from);
  const share = Math.max(0, Math.min(1, dot(offset, along) / (dot(along, along) || 1)));
  return length(add(offset, along, -share));
}

/** @param {number} value @param {number} step zero for none */
export const snapped = (value, step) => (step ? Math.round(value / step) * step : value);
