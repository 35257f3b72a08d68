// A row of the property grid for any slot: its label, the control that fits its type, and the rows of its parts.
import {classes, element} from '../base/dom.js';
import {isMap} from '../model/values.js';
import {choiceLayout, listLayout, mapLayout, optionalLayout, stepLayout, structLayout} from './groups.js';
import {colorControl, numberControl, vectorControl} from './numbers.js';
import {assetControl, entityControl, enumControl, switchControl} from './references.js';
import {looseControl, textControl} from './text.js';

/** @import {Child} from '../base/dom.js' */
/** @import {Slot} from './slots.js' */
/**
 * @typedef {object} Layout
 * @property {Child | Child[]} [control] beside the label
 * @property {() => Child[]} [parts] the rows under it
 * @property {boolean} [startsOpen]
 * @property {Child} [adder] a button that adds a part
 * @property {string} [label] in place of the slot's own
 */

/** @type {Record<string, ((slot: Slot) => Child | Child[]) | undefined>} */
const CONTROLS = {
  bool: switchControl,
  signed: numberControl,
  unsigned: numberControl,
  real: numberControl,
  angle: numberControl,
  duration: numberControl,
  vector: vectorControl,
  color: colorControl,
  string: textControl,
  enum: enumControl,
  asset: assetControl,
  blueprint: assetControl,
  entity: entityControl,
  opaque: () => element('span', 'summary', 'Only C can read this.'),
};

/** @param {Slot} slot @returns {Layout} */
export function layoutOf(slot) {
  const {kind} = slot.type,
    {value} = slot,
    control = CONTROLS[kind];
  if (control) return {control: control(slot)};
  const group = {
    struct: structLayout,
    choice: choiceLayout,
    optional: optionalLayout,
    list: listLayout,
    map: mapLayout,
    step: stepLayout,
  }[kind];
  if (group) return group(slot);
  if (isMap(value)) return layoutOf(slot.as('?map'));
  const isLong = Array.isArray(value) && (value.length > 8 || value.some(isMap));
  if (typeof value === 'boolean') return layoutOf(slot.as('?bool'));
  return isLong ? layoutOf(slot.as('?list')) : {control: looseControl(slot)};
}

/** @param {Slot} slot @param {Child} [tools] at the end of the row @returns {HTMLElement} */
export function fieldRow(slot, tools) {
  const {control, parts, adder, startsOpen = false, label = slot.label} = layoutOf(slot);
  const title = [slot.field.name, slot.field.description].filter(Boolean).join('\n');
  const text = element('span', {class: 'label-text', title}, label);
  const fold = parts && slot.context.form.folding(slot.id, startsOpen, [text], parts);
  return element(
    'div',
    'field',
    element(
      'div',
      {class: classes('row', slot.isUnset && 'unset'), 'data-field': slot.id},
      element('div', 'label', fold?.toggle ?? text),
      element('div', 'control', control, adder),
      element('div', 'trail', tools, slot.origin()),
    ),
    fold?.body,
  );
}

/** @param {Slot} slot @returns {Child[]} the rows of its parts, as the body of a section that stands for the slot */
export function bodyRows(slot) {
  const isGroup = ['struct', 'list', 'map'].includes(slot.type.kind) && (slot.type.kind === 'struct' || !slot.isMixed);
  return isGroup ? (layoutOf(slot).parts?.() ?? []) : [fieldRow(slot)];
}
