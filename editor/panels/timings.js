// A plot of how long ticks, pictures and systems take, with the count of entities.
import {element, fill, freshCanvas} from '../base/dom.js';
import {emptyState} from '../ui/widgets.js';

/** @import {Telemetry} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @typedef {{name: string, color: number, samples: number[]}} Series one sample for each tick, in seconds */

const TICKS_SHOWN = 600;
const COLORS = 6;
const AXIS_WIDTH = 52,
  MARGIN = 8;

const milliseconds = (/** @type {number} */ seconds) => `${(seconds * 1000).toFixed(seconds < 0.01 ? 2 : 1)} ms`;

/** @param {number} value @returns {number} the next of 1, 2, 5, 10 and so on */
function roundedUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((each) => each * power >= value) ?? 10);
}

/** @param {HTMLCanvasElement} canvas @param {Series[]} all */
function plot(canvas, all) {
  const pen = freshCanvas(canvas),
    {clientWidth: width, clientHeight: height} = canvas;
  // One slow frame would flatten all the rest, so the very worst may leave the plot.
  const usual = (/** @type {Series} */ {samples}) =>
    samples.toSorted((a, b) => b - a)[Math.floor(samples.length / 50)] ?? 0;
  const top = roundedUp(Math.max(0.0001, ...all.map(usual)) * 1.1);
  const y = (/** @type {number} */ seconds) => height - MARGIN - Math.min(1, seconds / top) * (height - 2 * MARGIN);
  /** @param {string} name of a CSS variable */
  const colorOf = (name) => {
    canvas.style.color = `var(--${name})`;
    return getComputedStyle(canvas).color;
  };
  Object.assign(pen, {font: `10px ${getComputedStyle(canvas).fontFamily}`, textAlign: 'right', textBaseline: 'middle'});
  for (const seconds of [0, top / 2, top]) {
    pen.fillStyle = colorOf('line');
    pen.fillRect(AXIS_WIDTH, Math.round(y(seconds)), width, 1);
    pen.fillStyle = colorOf('dim');
    pen.fillText(`${Number((seconds * 1000).toPrecision(3))} ms`, AXIS_WIDTH - 6, y(seconds));
  }
  for (const {color, samples} of all) {
    Object.assign(pen, {strokeStyle: colorOf(`series-${color}`), lineWidth: 1.25, lineJoin: 'round'});
    pen.beginPath();
    samples.forEach((seconds, index) =>
      pen.lineTo(width - ((samples.length - 1 - index) / TICKS_SHOWN) * (width - AXIS_WIDTH), y(seconds)),
    );
    pen.stroke();
  }
}

/** @param {Series} series @param {string} entities */
function tableRow({name, color, samples}, entities) {
  const mean = samples.reduce((sum, each) => sum + each, 0) / (samples.length || 1);
  return element(
    'tr',
    {},
    element('th', {scope: 'row'}, element('span', `swatch series-${color}`), name),
    [milliseconds(mean), milliseconds(Math.max(0, ...samples)), entities].map((text) => element('td', {}, text)),
  );
}

/** @param {Session} session */
export function makeTimings(session) {
  /** @type {Map<string, Series>} */
  const all = new Map();
  const canvas = element('canvas', {class: 'plot', role: 'img', 'aria-label': 'The time that each tick took'});
  const body = element('tbody');
  const head = element(
    'tr',
    {},
    ['', 'Mean', 'Worst', 'Entities'].map((text) => element('th', {scope: 'col'}, text)),
  );
  const shown = element(
    'div',
    {class: 'timings', hidden: true},
    canvas,
    element('div', 'scrolling', element('table', {}, element('thead', {}, head), body)),
  );
  const blank = emptyState('plot', 'Timings show here as the game plays');
  /**
   * Spreads the times over the ticks that have passed.
   * @param {string} name
   * @param {number[]} times
   * @param {number} ticks
   */
  const record = (name, times, ticks) => {
    const series = all.get(name) ?? {name, color: all.size % COLORS, samples: []};
    const fresh = Array.from(
      {length: ticks},
      (_, tick) => times[Math.floor((tick * times.length) / ticks)] ?? series.samples.at(-1) ?? 0,
    );
    all.set(name, Object.assign(series, {samples: [...series.samples, ...fresh].slice(-TICKS_SHOWN)}));
    return series;
  };
  const redraw = () => canvas.clientHeight && plot(canvas, [...all.values()]);
  /** @param {Telemetry} telemetry */
  const take = ({ticks, draws, systems, entities}) => {
    fill(
      body,
      tableRow(record('Whole tick', ticks, ticks.length), entities.toLocaleString('en')),
      tableRow(record('Drawing a frame', draws, ticks.length), ''),
      systems.map((each) =>
        tableRow(record(each.system, [each.last], ticks.length), each.entities.toLocaleString('en')),
      ),
    );
    [blank.hidden, shown.hidden] = [true, false];
    redraw();
  };
  session.telemetry.on((telemetry) => telemetry && take(telemetry));
  session.mode.on((mode) => mode === 'playing' && !session.status.value?.tick && all.clear());
  new ResizeObserver(redraw).observe(canvas);
  return element('div', 'column', blank, shown);
}
