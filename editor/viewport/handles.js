// The handles that move, rotate and scale: where they lie on the screen, and what dragging one does to a transform.
import {
  AXES,
  TURN,
  add,
  column,
  cross,
  directed,
  distanceToSegment,
  dot,
  length,
  planeThrough,
  scale,
  snapped,
  subtract,
  turned,
  undirected,
  unit,
} from './vectors.js';

/** @import {Shape} from '../model/protocol.js' */
/** @import {Projection} from './projection.js' */
/** @import {Vector} from './vectors.js' */
/** @typedef {'position' | 'rotation' | 'scale'} Tool the field of `transform` that is changed */
/** @typedef {{shape: Shape, transform: Record<Tool, Vector>}} Subject */
/**
 * @typedef {object} Handle
 * @property {'arrow' | 'stick' | 'plate' | 'ring'} look a plate is filled, and can be taken anywhere inside
 * @property {Vector[]} points on the screen
 * @property {number} axis whose colour it has, or -1
 * @property {(from: Vector, to: Vector, subject: Subject, step: number) => Vector | null} drag the field's new value
 */

const REACH = 84,
  GRASP = 7,
  RING_POINTS = 64;

/** @param {Vector} centre on the screen @param {number} half */
const square = (centre, half) =>
  [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map((corner) => add(centre, corner, half));

/**
 * @param {Projection} projection
 * @param {Subject} lead the one whose origin lands on the grid; the others keep their distance from it
 * @param {number[]} free the world's axes that it moves along
 * @returns {Handle['drag']}
 */
export function sliding(projection, lead, free) {
  const origin = column(lead.shape.matrix, 3),
    along = AXES[free[0]];
  const normal = free.length === 1 ? cross(along, cross(projection.toEye(origin), along)) : cross(along, AXES[free[1]]);
  const plane = planeThrough(normal, origin);
  // A hand on a mouse means no more digits than a pixel has.
  const finest = 10 ** Math.floor(Math.log10(projection.pixelSize(origin)));
  return (from, to, {shape, transform}, step) => {
    const [start, end] = [from, to].map((pixel) => projection.toWorld(pixel, plane));
    if (!start || !end) return null;
    const shift = origin.map((each, axis) =>
      free.includes(axis) ? snapped(each + end[axis] - start[axis], step) - each : 0,
    );
    const local = undirected(shape.parent_matrix, shift);
    return (
      local &&
      transform.position.map((each, axis) =>
        Math.abs(local[axis]) < 1e-6 ? each : snapped(each + local[axis], step ? 1e-4 : Math.min(finest, 0.01)),
      )
    );
  };
}

/**
 * @param {Projection} projection
 * @param {Subject} lead
 * @param {Vector} origin
 * @param {number} reach
 * @returns {Handle[]}
 */
function moveHandles(projection, lead, origin, reach) {
  const centre = projection.toScreen(origin),
    toEye = projection.toEye(origin);
  /** @type {Handle[]} */
  const arrows = AXES.map((direction, axis) => ({
    look: 'arrow',
    axis,
    points: [centre, projection.toScreen(add(origin, direction, reach))],
    drag: sliding(projection, lead, [axis]),
  }));
  /** @type {Handle[]} */
  const plates = AXES.map((_, axis) => {
    const free = [0, 1, 2].filter((other) => other !== axis);
    const points = square([0.32, 0.32], 0.1).map(([u, v]) =>
      projection.toScreen(add(add(origin, AXES[free[0]], u * reach), AXES[free[1]], v * reach)),
    );
    return projection.isFlat
      ? {look: 'plate', axis: -1, points: square(centre, 6), drag: sliding(projection, lead, free)}
      : {look: 'plate', axis, points, drag: sliding(projection, lead, free)};
  });
  return [
    ...plates.filter((_, axis) => Math.abs(toEye[axis]) > 0.15),
    ...arrows.filter((_, axis) => Math.abs(toEye[axis]) < 0.98),
  ];
}

/**
 * Each ring changes one of the three angles, so it lies across the axis that the later ones have turned.
 * @param {Projection} projection
 * @param {Subject} lead
 * @param {Vector} origin
 * @param {number} reach
 * @returns {Handle[]}
 */
function rotateHandles(projection, {shape, transform: {rotation}}, origin, reach) {
  const centre = projection.toScreen(origin);
  const bearing = (/** @type {Vector} */ pixel) => Math.atan2(centre[1] - pixel[1], pixel[0] - centre[0]) / TURN;
  return (projection.isFlat ? [2] : [0, 1, 2]).map((axis) => {
    const [u, v] = [1, 2].map((next) =>
      unit(
        directed(
          shape.parent_matrix,
          [0, 1, 2]
            .slice(axis + 1)
            .reduce((direction, later) => turned(direction, AXES[later], rotation[later]), AXES[(axis + next) % 3]),
        ),
      ),
    );
    const sign = dot(cross(u, v), projection.toEye(origin)) < 0 ? -1 : 1;
    const points = Array.from({length: RING_POINTS + 1}, (_, index) => (index / RING_POINTS) * TURN).map((angle) =>
      projection.toScreen(add(add(origin, u, Math.cos(angle) * reach * 0.8), v, Math.sin(angle) * reach * 0.8)),
    );
    let swept = 0;
    return {
      look: 'ring',
      axis,
      points,
      drag: (from, to, {transform}, step) => {
        const direct = bearing(to) - bearing(from);
        swept = direct + Math.round(swept - direct); // The hand may go more than half way round.
        return transform.rotation.with(axis, snapped(transform.rotation[axis] + sign * swept, step || 1 / 3600));
      },
    };
  });
}

/**
 * @param {Projection} projection
 * @param {Subject} lead
 * @param {Vector} origin
 * @param {number} reach
 * @returns {Handle[]}
 */
function scaleHandles(projection, lead, origin, reach) {
  const centre = projection.toScreen(origin),
    shown = projection.isFlat ? [0, 1] : [0, 1, 2];
  /** @param {number[]} axes @param {Vector} arm on the screen; a drag this far doubles it @returns {Handle['drag']} */
  const stretching =
    (axes, arm) =>
    (from, to, {transform}, step) => {
      const factor = 1 + dot(subtract(to, from), arm) / dot(arm, arm),
        grain = step || 0.01;
      return transform.scale.map((each, axis) => (axes.includes(axis) ? snapped(each * factor, grain) || grain : each));
    };
  /** @type {Handle[]} */
  const sticks = shown.map((axis) => {
    const tip = projection.toScreen(add(origin, unit(column(lead.shape.matrix, axis)), reach));
    return {look: 'stick', axis, points: [centre, tip], drag: stretching([axis], subtract(tip, centre))};
  });
  return [
    {look: 'plate', axis: -1, points: square(centre, 7), drag: stretching(shown, scale([1, -1], REACH / 2))},
    ...sticks.filter(({points: [from, to]}) => length(subtract(to, from)) > 2 * GRASP),
  ];
}

/** @param {Tool} tool @param {Projection} projection @param {Subject} lead @returns {Handle[]} */
export function handlesFor(tool, projection, lead) {
  const origin = column(lead.shape.matrix, 3);
  if (!projection.isInFront(origin)) return [];
  const make = {position: moveHandles, rotation: rotateHandles, scale: scaleHandles}[tool];
  return make(projection, lead, origin, REACH * projection.pixelSize(origin));
}

/** @param {Handle} handle @param {Vector} pixel */
function distanceTo({look, points}, pixel) {
  if (look !== 'plate') {
    return Math.min(...points.slice(1).map((point, index) => distanceToSegment(pixel, points[index], point)));
  }
  const sides = points.map(
    (point, index) =>
      cross([...subtract(points[(index + 1) % points.length], point), 0], [...subtract(pixel, point), 0])[2],
  );
  return sides.every((side) => side >= 0) || sides.every((side) => side <= 0) ? -1 : Infinity;
}

/** @param {Handle[]} handles @param {Vector} pixel @returns {number} the index of the one under it, or -1 */
export function handleAt(handles, pixel) {
  const distances = handles.map((handle) => distanceTo(handle, pixel)),
    least = Math.min(...distances);
  return least <= GRASP ? distances.indexOf(least) : -1;
}
