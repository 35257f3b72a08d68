// The pane that shows the game, with its cameras and its tools.
import {element, freshCanvas} from '../base/dom.js';
import {Signal, remembered, watchAll} from '../base/signal.js';
import {isRoot} from '../model/actions.js';
import {showMenu} from '../ui/popup.js';
import {Camera} from './camera.js';
import {passDevices} from './devices.js';
import {Gestures} from './gestures.js';
import {handlesFor} from './handles.js';
import {registerHiding} from './hiding.js';
import {drawGrid, drawHandle, drawOutline} from './overlay.js';
import {Picture} from './picture.js';
import {column, length} from './vectors.js';

/** @import {Actions} from '../model/actions.js' */
/** @import {Shape} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Commands} from '../ui/commands.js' */
/** @import {Handle, Subject, Tool} from './handles.js' */

const SNAP_STEPS = [0.1, 0.25, 0.5, 1, 2, 5];
const ZOOM_STEP = 1.4;

export class Viewport {
  tool = new Signal(/** @type {Tool} */ ('position'));
  snapping = remembered('snapping', false);
  snapStep = remembered('snap-step', 0.5);
  showsGrid = remembered('grid', true);
  showsGui = new Signal(true);
  /** Whether the picture is through the game's own camera. */
  isGameView = new Signal(false);
  /** The index of the handle under the pointer. */
  hot = new Signal(-1);
  readout = new Signal('');
  /** @type {Handle[]} */
  handles = [];
  /** @type {Map<string, Camera>} by the root that each one shows */
  #cameras = new Map();
  #overlay = element('canvas', 'overlay');

  /** @param {Session} session @param {Commands} commands @param {Actions} actions */
  constructor(session, commands, actions) {
    this.session = session;
    this.commands = commands;
    this.actions = actions;
    /** @type {Picture} */
    this.picture = new Picture(session, async () =>
      this.isGameView.value
        ? {}
        : {camera: await this.#findCamera(), hidden: session.hidden.value, widgets: this.showsGui.value},
    );
    const caption = element('div', 'stage-caption');
    this.stage = element(
      'div',
      {class: 'stage', tabindex: 0, role: 'application', 'aria-label': 'Viewport'},
      this.picture.element,
      this.#overlay,
      caption,
    );
    this.gestures = new Gestures(this);
    passDevices(this.stage, session, commands, () => this.isPassing);
    this.#register();
    registerHiding(session, commands);
    this.toolbar = this.#makeToolbar();

    session.mode.on((mode) => {
      if (mode !== 'paused') this.isGameView.value = mode === 'playing';
    });
    for (const signal of [this.isGameView, this.showsGui, session.hidden]) signal.on(this.picture.redraw);
    watchAll([this.picture.shown, session.inspected, this.tool, this.showsGrid, this.hot], () => this.#drawOverlay());
    watchAll([this.tool, this.snapping, this.showsGrid, this.isGameView], () => commands.refresh());
    watchAll(
      [this.readout, this.picture.fault],
      () => (caption.textContent = this.picture.fault.value || this.readout.value),
    );
  }

  /** Whether the keyboard and the mouse are the game's. */
  get isPassing() {
    return this.session.mode.value === 'playing' && this.isGameView.value;
  }

  get transformFields() {
    const {components, types} = this.session.declarations.value;
    return types[components.find(({name}) => name === 'transform')?.type ?? '']?.fields ?? [];
  }

  /** @returns {Subject[]} what the handles act on */
  get subjects() {
    const {session} = this,
      shapes = this.picture.shown.value?.shapes ?? [];
    const rows = session.status.value?.blueprint ? session.inspected.value.filter(isRoot) : [];
    return (rows.length ? rows : this.actions.targets).flatMap(({node, authored, components}) => {
      const shape = shapes.find((each) => each.node === node);
      const transform = components.find(({name}) => name === 'transform')?.value;
      return shape && transform?.position && (session.changesWorld || (authored && session.canEdit))
        ? [{shape, transform}]
        : [];
    });
  }

  get #aspect() {
    return this.stage.clientWidth / this.stage.clientHeight || 1;
  }

  get #root() {
    return this.session.status.value?.root ?? '';
  }

  get #camera() {
    return this.#cameras.get(this.#root);
  }

  /** @returns {Camera} the editor's, which takes over from the game's where that is */
  takeCamera() {
    const projection = this.picture.shown.value?.projection;
    const camera =
      (this.isGameView.value && projection ? Camera.like(projection, this.stage.clientHeight) : this.#camera) ??
      new Camera();
    this.#cameras.set(this.#root, camera);
    this.isGameView.value = false;
    return camera;
  }

  /** A scene is first seen as its player sees it, and a blueprint whole. */
  async #findCamera() {
    const root = this.#root;
    if (this.#camera) return this.#camera;
    const projection = await this.picture.gameProjection();
    const [, , width, height] = projection?.box ?? [];
    const camera = projection ? Camera.like(projection, Math.max(height, width / this.#aspect)) : new Camera();
    const isBlueprint = !!this.session.status.value?.blueprint;
    // Before the first tick, a camera that follows something still lies at the origin.
    if (isBlueprint || (projection?.eye && length(projection.eye) < 0.01)) {
      const [shape] = (await this.session.peek('view.shapes', {nodes: [root]})) ?? [];
      if (shape?.bounds && shape.bounds.max[2] - shape.bounds.min[2] > 0.01) camera.isFlat = false;
      if (shape) this.#fit(camera, [shape]);
      camera.zoom(isBlueprint ? ZOOM_STEP : 1 / ZOOM_STEP ** 2);
    }
    this.#cameras.set(root, camera);
    return camera;
  }

  /** @param {Camera} camera @param {Shape[]} shapes */
  #fit(camera, shapes) {
    const boxes = shapes.map(({bounds, matrix}) => bounds ?? {min: column(matrix, 3), max: column(matrix, 3)});
    if (boxes.length) camera.frame(boxes, this.#aspect);
  }

  async #frame() {
    const entities = this.session.inspected.value.filter(({entity}) => entity).map(({node}) => node);
    const shapes = await this.session.connection.call('view.shapes', {
      nodes: entities.length ? entities : [this.#root],
    });
    this.#steer((camera) => this.#fit(camera, shapes.filter(Boolean)));
  }

  /** @param {(camera: Camera) => unknown} change */
  #steer(change) {
    change(this.takeCamera());
    this.picture.redraw();
  }

  #drawOverlay() {
    const pen = freshCanvas(this.#overlay),
      shown = this.picture.shown.value;
    this.handles = [];
    if (!shown) return;
    const {projection, shapes, view} = shown,
      [lead] = this.subjects;
    this.commands.refresh();
    if (view.camera && this.showsGrid.value) drawGrid(pen, projection, view.camera.target);
    for (const shape of shapes) drawOutline(pen, projection, shape);
    if (lead && !this.isPassing) this.handles = handlesFor(this.tool.value, projection, lead);
    this.handles.forEach((handle, index) => drawHandle(pen, handle, index === this.hot.value));
    this.stage.classList.toggle('grasping', this.hot.value >= 0);
  }

  #register() {
    /** @param {Tool} tool */
    const using = (tool) => ({run: () => (this.tool.value = tool), pressed: () => this.tool.value === tool});
    /** @param {Signal<boolean>} signal */
    const toggling = (signal) => ({run: () => (signal.value = !signal.value), pressed: () => signal.value});
    /** @param {boolean} isFlat */
    const looking = (isFlat) => ({
      run: () => this.#steer((camera) => (camera.isFlat = isFlat)),
      pressed: () => (this.picture.shown.value?.projection.isFlat ?? true) === isFlat,
    });
    this.commands.add('Viewport', {
      move: {title: 'Move', icon: 'move', keys: ['W'], ...using('position')},
      rotate: {title: 'Rotate', icon: 'rotate', keys: ['E'], ...using('rotation')},
      scale: {title: 'Scale', icon: 'scale', keys: ['R'], ...using('scale')},
      snap: {title: 'Snap', icon: 'snap', keys: ['S'], ...toggling(this.snapping)},
      grid: {title: 'Show the grid', icon: 'grid', keys: ['G'], ...toggling(this.showsGrid)},
      gui: {title: 'Show the GUI', icon: 'gui', keys: ['Shift+H'], ...toggling(this.showsGui)},
      frame: {
        title: 'Frame the selection',
        icon: 'frame',
        keys: ['F'],
        enabled: () => this.session.isLoaded,
        run: () => this.#frame(),
      },
      flat: {title: 'Look in 2D', keys: ['2'], ...looking(true)},
      deep: {title: 'Look in 3D', keys: ['3'], ...looking(false)},
      'game-view': {title: "Look through the game's camera", icon: 'camera', keys: ['C'], ...toggling(this.isGameView)},
      'zoom-in': {title: 'Zoom in', keys: ['+', '='], run: () => this.#steer((camera) => camera.zoom(1 / ZOOM_STEP))},
      'zoom-out': {title: 'Zoom out', keys: ['-'], run: () => this.#steer((camera) => camera.zoom(ZOOM_STEP))},
    });
  }

  #makeToolbar() {
    const {commands, snapStep, snapping} = this;
    const choose = () =>
      showMenu(
        step,
        'Snap to',
        SNAP_STEPS.map((size) => ({
          label: String(size),
          icon: size === snapStep.value ? 'check' : undefined,
          run: () => ([snapStep.value, snapping.value] = [size, true]),
        })),
      );
    /** @type {HTMLElement} */
    const step = element('button', {class: 'button quiet', title: 'What positions snap to', click: choose});
    snapStep.watch((size) => (step.textContent = String(size)));
    return element(
      'div',
      {class: 'tools', role: 'toolbar', 'aria-label': 'Viewport tools'},
      element(
        'div',
        'segments',
        ['move', 'rotate', 'scale'].map((id) => commands.button(id)),
      ),
      commands.button('snap'),
      step,
      element('span', 'divider'),
      element('div', 'segments', commands.button('flat', '2D'), commands.button('deep', '3D')),
      ['game-view', 'grid', 'gui', 'frame'].map((id) => commands.button(id)),
    );
  }
}
