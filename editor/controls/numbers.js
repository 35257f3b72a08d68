// Numbers, angles, durations, vectors and colours.
import {element, followDrag, setAttributes} from '../base/dom.js';
import {calculate, tidy} from '../base/text.js';
import {fromHex, toHex, toSeconds, toTurns} from '../model/values.js';
import {notify} from '../ui/dialogs.js';
import {identity, textBox} from './text.js';

/** @import {Slot} from './slots.js' */
/** @typedef {{sign: string, factor: number, step: number, read?: (text: string) => number | undefined}} Unit */

/** @type {Record<string, Unit>} how each kind is shown; `step` is that of an arrow key, in what is shown */
const UNITS = {
  signed: {sign: '', factor: 1, step: 1},
  unsigned: {sign: '', factor: 1, step: 1},
  real: {sign: '', factor: 1, step: 0.1},
  angle: {sign: '°', factor: 360, step: 5, read: toTurns},
  duration: {sign: 's', factor: 1, step: 0.1, read: toSeconds},
};
const PIXELS_A_STEP = 5;

/** @param {Slot} slot @param {string} text @param {string} wanted */
function reject(slot, text, wanted) {
  notify(`${slot.name} was not changed`, `'${text}' is not ${wanted}`);
  slot.context.form.rebuild();
}

/** @param {Slot} slot @returns {number[]} the least and the most that it may be */
function limits({field, type}) {
  return [field.range?.[0] ?? (type.kind === 'unsigned' ? 0 : -Infinity), field.range?.[1] ?? Infinity];
}

/**
 * Dragging sideways changes the number, and a click starts typing.
 * @param {Slot} slot
 * @param {HTMLElement} frame
 * @param {HTMLElement} box
 * @param {(steps: number) => (old: number) => number} stepped
 * @param {(value: number) => void} show
 */
function scrub(slot, frame, box, stepped, show) {
  frame.addEventListener('pointerdown', (press) => {
    if (slot.isReadOnly || press.button !== 0 || document.activeElement === box) return;
    let steps = 0,
      lastX = press.clientX;
    press.preventDefault();
    frame.setPointerCapture(press.pointerId);
    followDrag(press, {
      move: ({clientX, shiftKey, altKey}) => {
        steps += ((clientX - lastX) / PIXELS_A_STEP) * (shiftKey ? 10 : altKey ? 0.1 : 1);
        lastX = clientX;
        show(stepped(steps)(slot.value));
        if (slot.canPreview) slot.change(stepped(steps), true);
      },
      end: (outcome) => {
        if (outcome === 'done') return slot.change(stepped(steps));
        if (outcome === 'click') return box.focus();
        show(slot.value);
        return slot.context.session.preview([]);
      },
    });
  });
}

/** @param {Slot} slot @param {string} [letter] of a vector's axis */
export function numberControl(slot, letter) {
  const {sign, factor, step: usualStep, read} = UNITS[slot.type.kind];
  const [least, most] = limits(slot),
    span = (most - least) * factor,
    isWhole = slot.type.kind.endsWith('signed');
  const step = isWhole || span > 2 ? usualStep : usualStep / 5;
  const format = (/** @type {number | null} */ value) =>
    value === null ? '' : `${Number(tidy(value * factor).toFixed(factor > 1 ? 3 : 7))}${sign}`;
  const box = textBox(slot, format(slot.value), (text) => {
    if (/^\s*(=|\$\()/.test(text)) return slot.set(text); // An expression or a parameter.
    const value = read?.(text.trim()) ?? calculate(sign ? text.replaceAll(sign, '') : text) / factor;
    return Number.isNaN(value) ? reject(slot, text, 'a number') : slot.set(value);
  });
  const frame = element('span', 'number', !!letter && element('span', `axis axis-${letter}`, letter), box);
  /** @param {number} value */
  const show = (value) => {
    box.value = box.defaultValue = format(value);
    setAttributes(box, {'aria-valuenow': tidy(value * factor)});
    if (span <= 1000) frame.style.setProperty('--share', `${((value - least) / (most - least)) * 100}%`);
  };
  const stepped = (/** @type {number} */ steps) => (/** @type {number} */ old) => {
    const grain = isWhole ? 1 : step / (sign === '°' ? 5 : 10);
    return Math.max(least, Math.min(most, tidy(Math.round((old * factor + steps * step) / grain) * grain) / factor));
  };
  setAttributes(box, {
    role: 'spinbutton',
    inputmode: 'decimal',
    'aria-valuemin': least > -Infinity ? least * factor : null,
    'aria-valuemax': most < Infinity ? most * factor : null,
    focus: () => box.select(),
    keydown: (/** @type {KeyboardEvent} */ event) => {
      const direction = {ArrowUp: 1, ArrowDown: -1}[event.key];
      if (!direction) return;
      event.preventDefault();
      slot.change(stepped(direction * (event.shiftKey ? 10 : 1)));
      show(slot.value);
    },
  });
  if (!slot.isMixed && typeof slot.value === 'number') show(slot.value);
  scrub(slot, frame, box, stepped, show);
  return frame;
}

/** @param {Slot} slot */
export function vectorControl(slot) {
  return (slot.type.fields ?? []).map(({name}, index) =>
    numberControl(slot.part(index, {name, display_name: name, type: slot.type.element ?? ''}), name),
  );
}

/** @param {Slot} slot */
export function colorControl(slot) {
  const hex = toHex(slot.value);
  const picked = () => (/** @type {number[]} */ old) => (fromHex(well.value) ?? old).with(3, old[3]);
  const well = element('input', {
    ...identity(slot),
    type: 'color',
    value: hex.slice(0, 7),
    'aria-label': `${slot.name} picker`,
    'data-id': `${slot.id} picker`,
    input: () => slot.canPreview && slot.change(picked(), true),
    change: () => slot.change(picked()),
    blur: () => slot.canPreview && slot.context.session.preview([]),
  });
  const box = textBox(slot, hex, (text) => {
    const color = fromHex(text.trim());
    return color ? slot.set(color) : reject(slot, text, 'a colour such as #ff8800');
  });
  box.classList.add('code');
  return [well, box, numberControl(slot.part(3, {name: 'opacity', type: '?number', range: [0, 1]}), 'a')];
}
