// What the mouse does in the viewport while it is the editor's.
import {followDrag} from '../base/dom.js';
import {plural, tidy} from '../base/text.js';
import {canPlace, nodeMenu} from '../model/actions.js';
import {acceptAssets} from '../model/dragging.js';
import {toWritten} from '../model/values.js';
import {showMenu} from '../ui/popup.js';
import {handleAt, sliding} from './handles.js';
import {AXES, add, planeThrough, scale, snapped, subtract} from './vectors.js';

/** @import {Asset, Change} from '../model/protocol.js' */
/** @import {Handle, Subject, Tool} from './handles.js' */
/** @import {Vector} from './vectors.js' */
/** @import {Viewport} from './viewport.js' */

/** @typedef {{move: (event: PointerEvent) => void, end: (isDone: boolean) => unknown}} Gesture */

const VERBS = {position: 'Move', rotation: 'Rotate', scale: 'Scale'};
const ANGLE_STEP = 15 / 360,
  SCALE_STEP = 0.25;
const WHEEL_REST_MS = 150;

export class Gestures {
  #wheelTimer = 0;

  /** @param {Viewport} viewport */
  constructor(viewport) {
    const {stage, session} = viewport;
    this.viewport = viewport;
    this.session = session;
    stage.addEventListener('pointerdown', (event) => viewport.isPassing || this.#press(event));
    stage.addEventListener('pointermove', (event) => {
      if (!event.buttons) viewport.hot.value = handleAt(viewport.handles, this.#pixel(event));
    });
    stage.addEventListener('wheel', (event) => this.#wheel(event), {passive: false});
    stage.addEventListener('contextmenu', (event) => event.preventDefault());
    stage.addEventListener('keydown', (event) => viewport.isPassing || this.#nudge(event));
    acceptAssets(
      stage,
      (kind) => canPlace(kind) && session.canEdit,
      (asset, event) => {
        stage.focus();
        return this.place(asset, this.#pixel(event));
      },
    );
  }

  /**
   * Adds the asset to the scene.
   * @param {Asset} asset
   * @param {Vector} [pixel] where, or else in the middle
   */
  place(asset, pixel) {
    const {viewport, session} = this;
    return session.turns.take(() => {
      const projection = viewport.picture.shown.value?.projection,
        isFlat = projection?.isFlat ?? true;
      const point = projection?.toWorld(pixel ?? projection.centre, planeThrough(AXES[isFlat ? 2 : 1], [0, 0, 0]));
      const position = point
        ?.slice(0, isFlat ? 2 : 3)
        .map((each) => tidy(snapped(each, this.#step('position') || 0.01)));
      return viewport.actions.place(asset, session.status.value?.root ?? 'game', position);
    }, this.#views);
  }

  /** A gesture reads the picture as well as the properties. */
  get #views() {
    return [...this.session.turns.views, this.viewport.picture.refresh];
  }

  /** @param {MouseEvent} event */
  #pixel({clientX, clientY}) {
    const {left, top} = this.viewport.stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {Tool} tool @param {boolean} [isInverted] @returns {number} what values are rounded to, or zero */
  #step(tool, isInverted = false) {
    const steps = {position: this.viewport.snapStep.value, rotation: ANGLE_STEP, scale: SCALE_STEP};
    return this.viewport.snapping.value === isInverted ? 0 : steps[tool];
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const {picture, stage} = this.viewport,
      {turns} = this.session;
    /** @type {Gesture | undefined} */
    let gesture;
    let latest = press;
    const begin = async () => {
      gesture = await this.#gestureFor(press);
      picture.isHurried = true;
      gesture.move(latest);
    };
    const end = (/** @type {boolean} */ isDone) => {
      picture.isHurried = false;
      return gesture?.end(isDone);
    };
    stage.setPointerCapture(press.pointerId);
    followDrag(press, {
      move: (event) => {
        if (latest === press) turns.take(begin, this.#views);
        latest = event;
        gesture?.move(event);
      },
      end: (outcome) => (outcome === 'click' ? this.#click(press) : turns.take(() => end(outcome === 'done'), [])),
    });
  }

  /** @param {PointerEvent} press @returns {Promise<Gesture>} */
  async #gestureFor(press) {
    const {handles, picture, tool} = this.viewport,
      pixel = this.#pixel(press);
    if (press.button !== 0 || press.altKey) return this.#steering(press);
    const grasped = handles[handleAt(handles, pixel)];
    if (grasped) return this.#transforming(tool.value, grasped.drag, pixel);
    return this.#carrying(await picture.pick(pixel), pixel) || this.#steering(press);
  }

  /** @param {PointerEvent} press */
  #click(press) {
    const {turns, selection} = this.session,
      {commands} = this.viewport;
    const offer = () =>
      showMenu(
        {x: press.clientX, y: press.clientY},
        'Node',
        selection.value.length ? nodeMenu(commands) : [commands.choice('add'), commands.choice('frame')],
      );
    if (press.button !== 1) turns.take(() => this.#select(press), this.#views);
    if (press.button === 2) turns.take(offer);
  }

  /** @param {PointerEvent} press */
  async #select(press) {
    const {selection} = this.session,
      selected = selection.value;
    const hits = await this.viewport.picture.pick(this.#pixel(press));
    const wholes = await Promise.all(hits.slice(0, 12).map((hit) => this.#wholeOf(hit)));
    const candidates = [...new Set(wholes.flatMap((whole, index) => [whole, hits[index]]))];
    const [nearest] = candidates;
    if (press.button === 2) {
      if (!candidates.some((node) => selected.includes(node))) selection.value = candidates.slice(0, 1);
    } else if (press.shiftKey || press.ctrlKey || press.metaKey) {
      if (nearest)
        selection.value = selected.includes(nearest)
          ? selected.filter((node) => node !== nearest)
          : [...selected, nearest];
    } else {
      // Another click in the same place reaches the next thing there.
      const next = selected.length === 1 ? candidates.indexOf(selected[0]) + 1 : 0;
      selection.value = nearest ? [candidates[next % candidates.length]] : [];
    }
  }

  /** @param {string} node @returns {Promise<string>} the nearest that was placed, and is no mere part of a blueprint */
  async #wholeOf(node) {
    const row = await this.session.peek('inspect', {node}),
      slash = node.lastIndexOf('/');
    const parent = node.slice(0, slash);
    const isPart = row?.inherited && !row.blueprint && slash > 0 && parent !== this.session.status.value?.root;
    return isPart ? this.#wholeOf(parent) : node;
  }

  /**
   * Moves the selection, if that is what was pressed.
   * @param {string[]} hits
   * @param {Vector} pixel
   */
  #carrying(hits, pixel) {
    const {subjects, picture} = this.viewport,
      projection = picture.shown.value?.projection;
    const lead = subjects.find(({shape}) => hits.some((hit) => `${hit}/`.startsWith(`${shape.node}/`)));
    return (
      lead &&
      projection &&
      this.viewport.tool.value === 'position' &&
      this.#transforming('position', sliding(projection, lead, projection.isFlat ? [0, 1] : [0, 2]), pixel)
    );
  }

  /** @param {PointerEvent} press */
  #steering(press) {
    const {viewport} = this,
      camera = viewport.takeCamera();
    const orbits = !camera.isFlat && press.button !== 1 && !press.shiftKey;
    let last = this.#pixel(press);
    return {
      move: (/** @type {PointerEvent} */ event) => {
        const shift = scale(subtract(this.#pixel(event), last), 1 / viewport.stage.clientHeight);
        last = this.#pixel(event);
        if (orbits) camera.orbit(shift);
        else camera.pan(shift);
        viewport.picture.redraw();
      },
      end: viewport.picture.redraw,
    };
  }

  /** @param {Tool} tool @param {Handle['drag']} drag @param {Vector} from */
  #transforming(tool, drag, from) {
    const {viewport, session} = this,
      {subjects} = viewport;
    /** @type {Change[]} */
    let changes = [];
    return {
      move: (/** @type {PointerEvent} */ event) => {
        const step = this.#step(tool, event.ctrlKey || event.metaKey);
        const values = subjects.map(
          (subject) => drag(from, this.#pixel(event), subject, step) ?? subject.transform[tool],
        );
        const shown = values[0].map((each) =>
          tool === 'rotation' ? `${tidy(+(each * 360).toFixed(1))}°` : tidy(each),
        );
        viewport.readout.value = `${VERBS[tool]}  ${shown.join('  ')}`;
        changes = this.#changes(tool, subjects, values);
        session.preview(changes);
      },
      end: (/** @type {boolean} */ isDone) => {
        viewport.readout.value = '';
        return isDone && changes.length ? this.#commit(tool, changes) : session.preview([]);
      },
    };
  }

  /** @param {Tool} tool @param {Subject[]} subjects @param {Vector[]} values @returns {Change[]} */
  #changes(tool, subjects, values) {
    const {types} = this.session.declarations.value;
    const field = this.viewport.transformFields.find(({name}) => name === tool);
    return subjects.flatMap(({shape, transform}, index) => {
      if (!field || values[index].every((each, axis) => Math.abs(each - transform[tool][axis]) < 1e-6)) return [];
      const value = toWritten(values[index], types[field.type], types, field.default);
      return [{node: shape.node, property: `transform.${tool}`, value}];
    });
  }

  /** @param {Tool} tool @param {Change[]} changes */
  #commit(tool, changes) {
    if (this.session.changesWorld) return this.session.setLive(changes);
    return this.session.editAll(
      changes.map((params) => ({method: 'value.override', params})),
      `${VERBS[tool]} ${plural(changes.length, 'node')}`,
    );
  }

  /** @param {KeyboardEvent} event */
  #nudge(event) {
    const [x, y] = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]}[event.key] ?? [0, 0];
    const move = () => {
      const {subjects, picture, snapStep} = this.viewport;
      const shift = scale(
        picture.shown.value?.projection.isFlat ? [x, y, 0] : [x, 0, -y],
        snapStep.value / (event.shiftKey ? 10 : 1),
      );
      const values = subjects.map(({transform}) => add(transform.position, shift));
      return this.#commit('position', this.#changes('position', subjects, values));
    };
    if (x || y) this.session.turns.takeKey(event, move, this.#views);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const {viewport} = this,
      {picture, stage} = viewport;
    event.preventDefault();
    if (viewport.isPassing) return;
    const distance = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1); // A pinch comes with Ctrl.
    const fixed = subtract(this.#pixel(event), [stage.clientWidth / 2, stage.clientHeight / 2]);
    viewport
      .takeCamera()
      .zoom(Math.exp(Math.max(-200, Math.min(200, distance)) / 600), scale(fixed, 1 / stage.clientHeight));
    picture.isHurried = true;
    picture.redraw();
    clearTimeout(this.#wheelTimer);
    this.#wheelTimer = setTimeout(() => {
      picture.isHurried = false;
      picture.redraw();
    }, WHEEL_REST_MS);
  }
}
