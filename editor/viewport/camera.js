// The editor's own camera, which circles a target.
import {AXES, TURN, add, cross, dot, length, planeThrough, scale, subtract} from './vectors.js';

/** @import {Bounds} from '../model/protocol.js' */
/** @import {Projection} from './projection.js' */
/** @import {Vector} from './vectors.js' */

const FIELD_OF_VIEW = 1 / 8;
const HEIGHT_AT_ONE_UNIT = 2 * Math.tan((FIELD_OF_VIEW * TURN) / 2);
const STEEPEST = 0.2499;
const FLAT_DISTANCE = 100;
const FRAME_MARGIN = 1.35;
const USUAL_DISTANCE = 10;

/**
 * @param {Projection} projection
 * @returns {Vector | null} the point of the ground in the middle of the view, if it is one to circle round
 */
function groundInView(projection) {
  const {centre, eye, isFlat} = projection;
  const ground = projection.toWorld(centre, planeThrough(AXES[isFlat ? 2 : 1], [0, 0, 0]));
  const distance = ground && eye ? length(subtract(ground, eye)) : USUAL_DISTANCE;
  return distance > USUAL_DISTANCE / 10 && distance < USUAL_DISTANCE * 10 ? ground : null;
}

export class Camera {
  target = [0, 0, 0];
  /** Of the view at the target, in world units. */
  height = 10;
  /** Both in turns, and unused while it is flat. */
  yaw = 0.08;
  pitch = 0.07;
  isFlat = true;

  /**
   * @param {Projection} projection of the game's own camera
   * @param {number} pixels how many of that picture's the new view is to be high
   * @returns {Camera} one that sees about the same
   */
  static like(projection, pixels) {
    const camera = new Camera(),
      {eye, forward, isFlat} = projection;
    camera.target = groundInView(projection) ?? add(eye ?? [0, 0, 0], forward, eye ? USUAL_DISTANCE : 0);
    // In perspective it is the eye that stays, since a step back may be into a wall.
    camera.height = eye
      ? length(subtract(eye, camera.target)) * HEIGHT_AT_ONE_UNIT
      : projection.pixelSize(camera.target) * pixels;
    camera.isFlat = isFlat;
    if (!isFlat) {
      camera.yaw = Math.atan2(-forward[0], -forward[2]) / TURN;
      camera.pitch = Math.min(STEEPEST, Math.asin(-forward[1]) / TURN);
    }
    return camera;
  }

  /** Its right, its up, and the way from the target to the eye. */
  get #axes() {
    if (this.isFlat) return AXES;
    const yaw = this.yaw * TURN,
      pitch = this.pitch * TURN;
    const back = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    const right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    return [right, cross(back, right), back];
  }

  /** As the protocol takes it. */
  toJSON() {
    const {target, height} = this,
      back = this.#axes[2];
    return this.isFlat
      ? {eye: add(target, back, FLAT_DISTANCE), target, height}
      : {eye: add(target, back, height / HEIGHT_AT_ONE_UNIT), target, fov: FIELD_OF_VIEW};
  }

  /**
   * Drags the world along.
   * @param {Vector} shift on the screen, in heights of the view
   */
  pan([x, y]) {
    const [right, up] = this.#axes;
    this.target = add(add(this.target, right, -x * this.height), up, y * this.height);
  }

  /** @param {Vector} shift on the screen, in heights of the view */
  orbit([x, y]) {
    this.yaw -= x / 2;
    this.pitch = Math.max(-STEEPEST, Math.min(STEEPEST, this.pitch + y / 2));
  }

  /** @param {number} factor above 1 to see more @param {Vector} fixed from the middle, in heights of the view */
  zoom(factor, fixed = [0, 0]) {
    this.pan(scale(fixed, -1));
    this.height = Math.max(0.01, Math.min(1e6, this.height * factor));
    this.pan(fixed);
  }

  /** @param {Bounds[]} boxes @param {number} aspect of the view */
  frame(boxes, aspect) {
    const min = AXES.map((_, axis) => Math.min(...boxes.map((box) => box.min[axis])));
    const size = subtract(
      AXES.map((_, axis) => Math.max(...boxes.map((box) => box.max[axis]))),
      min,
    );
    const [across, tall, deep] = this.#axes.map((axis) => dot(size, axis.map(Math.abs)));
    const needed = Math.max(across / aspect, tall) * FRAME_MARGIN + (this.isFlat ? 0 : (deep * HEIGHT_AT_ONE_UNIT) / 2);
    this.target = add(min, size, 0.5);
    if (needed > 0) this.height = Math.max(needed, 2);
  }
}
