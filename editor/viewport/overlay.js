// What is drawn over the game's picture: the grid, the outlines of the selection, and the handles.
import {AXES, TURN, add, column, planeThrough, snapped, subtract, unit} from './vectors.js';

/** @import {Shape} from '../model/protocol.js' */
/** @import {Handle} from './handles.js' */
/** @import {Projection} from './projection.js' */
/** @import {Vector} from './vectors.js' */
/** @typedef {CanvasRenderingContext2D} Pen */

// These lie over the game's own colours, so they are the same in both themes.
const AXIS_COLORS = ['#f2646f', '#7ed160', '#5aa6ff'];
const SELECTED = '#ffb84d',
  HOT = '#ffffff',
  HALO = '#000000a0',
  GRID = '#9aa3b5';
const CLOSEST_LINES = 9;

/** @param {Pen} pen @param {Vector[]} points */
function trace(pen, points) {
  points.forEach(([x, y], index) => (index ? pen.lineTo(x, y) : pen.moveTo(x, y)));
}

/**
 * Strokes the path so that it shows on any colour.
 * @param {Pen} pen
 * @param {string} color
 * @param {number} width
 */
function strokeWithHalo(pen, color, width) {
  Object.assign(pen, {strokeStyle: HALO, lineWidth: width + 1.5, lineJoin: 'round', lineCap: 'round'});
  pen.stroke();
  Object.assign(pen, {strokeStyle: color, lineWidth: width});
  pen.stroke();
}

/** @param {Pen} pen @param {Projection} projection @param {Vector} near a point that the user is looking at */
export function drawGrid(pen, projection, near) {
  const [first, second, normal] = projection.isFlat ? [0, 1, 2] : [0, 2, 1];
  const centre =
    (projection.isFlat && projection.toWorld(projection.centre, planeThrough(AXES[2], [0, 0, 0]))) ||
    near.with(normal, 0);
  const pixel = projection.pixelSize(projection.isFlat ? centre : near);
  if (!(pixel > 0)) return;
  const spacing = 10 ** Math.ceil(Math.log10(pixel * CLOSEST_LINES * (projection.isFlat ? 1 : 2)));
  const reach = Math.hypot(projection.box[2], projection.box[3]) * pixel * (projection.isFlat ? 0.5 : 0.8);
  const fineness = Math.min(1, (spacing / pixel - CLOSEST_LINES) / 40);
  pen.lineWidth = 1;
  for (const [across, along] of [
    [first, second],
    [second, first],
  ]) {
    for (
      let index = Math.ceil((centre[across] - reach) / spacing);
      index * spacing <= centre[across] + reach;
      index++
    ) {
      // The lines end on a circle, and fade towards it, so that a floor has no hard edge.
      const away = Math.abs(index * spacing - centre[across]) / reach,
        half = reach * Math.sqrt(1 - away ** 2);
      const middle = centre.with(across, index * spacing);
      const ends = projection.segmentToScreen(add(middle, AXES[along], -half), add(middle, AXES[along], half));
      pen.strokeStyle = index ? GRID : AXIS_COLORS[along];
      pen.globalAlpha = (index ? (index % 10 ? 0.13 * fineness : 0.24) : 0.5) * (projection.isFlat ? 1 : 1.3 - away);
      pen.beginPath();
      trace(pen, projection.isFlat ? ends.map((end) => end.map((each) => snapped(each - 0.5, 1) + 0.5)) : ends);
      pen.stroke();
    }
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Projection} projection @param {Shape} shape */
export function drawOutline(pen, projection, {matrix, bounds}) {
  const origin = column(matrix, 3);
  pen.beginPath();
  if (bounds) {
    const corner = (/** @type {number} */ bits) =>
      bounds.min.map((least, axis) => ((bits >> axis) & 1 ? bounds.max[axis] : least));
    for (let bits = 0; bits < 8; bits++) {
      for (const bit of [1, 2, 4].filter((each) => !(bits & each))) {
        trace(pen, projection.segmentToScreen(corner(bits), corner(bits | bit)));
      }
    }
  } else if (projection.isInFront(origin)) {
    const centre = projection.toScreen(origin);
    trace(
      pen,
      [
        [0, -1],
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ].map((point) => add(centre, point, 13)),
    );
  }
  strokeWithHalo(pen, SELECTED, 1.25);
}

/** @param {Pen} pen @param {Handle} handle @param {boolean} isHot */
export function drawHandle(pen, {look, points, axis}, isHot) {
  const color = isHot ? HOT : (AXIS_COLORS[axis] ?? SELECTED);
  pen.beginPath();
  if (look === 'plate' || look === 'ring') {
    trace(pen, points);
    pen.closePath();
    pen.fillStyle = `${color}${look === 'plate' ? '70' : '00'}`;
    pen.fill();
    strokeWithHalo(pen, color, look === 'plate' ? 1.25 : 2.5);
    return;
  }
  const [from, tip] = points,
    ahead = unit(subtract(tip, from)),
    aside = [-ahead[1], ahead[0]];
  trace(pen, [add(from, ahead, 12), tip]);
  strokeWithHalo(pen, color, 2.5);
  pen.beginPath();
  if (look === 'arrow')
    trace(pen, [add(tip, ahead, 7), ...[1, -1].map((side) => add(add(tip, ahead, -5), aside, side * 4.5))]);
  else pen.arc(tip[0], tip[1], 4.5, 0, TURN);
  pen.closePath();
  strokeWithHalo(pen, color, 1);
  pen.fillStyle = color;
  pen.fill();
}
