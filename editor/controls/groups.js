// Values that have parts: structs, choices, optionals, lists, maps and the steps of threads.
import {element} from '../base/dom.js';
import {plural} from '../base/text.js';
import {firstValue, fold, isMap, partOf, toWritten} from '../model/values.js';
import {ask} from '../ui/dialogs.js';
import {showMenu, showPicker} from '../ui/popup.js';
import {button, iconButton} from '../ui/widgets.js';
import {asTyped, dropDown, pickAsset} from './references.js';
import {fieldRow, layoutOf} from './rows.js';
import {identity, summary} from './text.js';

/** @import {Child} from '../base/dom.js' */
/** @import {Field, Value} from '../model/protocol.js' */
/** @import {Choice} from '../ui/popup.js' */
/** @import {Layout} from './rows.js' */
/** @import {Slot} from './slots.js' */

const PAGE = 50;
const OPEN_UP_TO = 6;

/** @param {string} text */
const gist = (text) => element('span', 'summary', text);

/** @param {Slot} slot @param {string} what @param {(anchor: HTMLElement) => unknown} add */
function adder(slot, what, add) {
  const made = iconButton('add', `Add ${what} to ${slot.name}`, () => {
    slot.context.form.unfold(slot.id);
    return add(made);
  });
  made.dataset.id = `add ${slot.id}`;
  return !slot.isReadOnly && made;
}

/** @param {Slot} part @param {(Choice | false)[]} choices */
function partMenu(part, choices) {
  const made = iconButton('more', `Actions for ${part.name}`, () => showMenu(made, part.name, choices));
  made.classList.add('on-hover');
  return !part.isReadOnly && made;
}

/** @param {Slot} slot @param {string | number} key @returns {Choice} */
const removal = (slot, key) => ({label: 'Remove', icon: 'trash', run: () => slot.remove(key)});

/**
 * Finds what a new part starts as. Where no empty value would be right, as with the name of a state, it asks.
 * @param {Slot} slot
 * @param {Field} field
 * @param {HTMLElement} anchor
 * @param {(value: Value) => unknown} take
 * @returns {unknown}
 */
function withNewValue(slot, field, anchor, take) {
  const {session, types} = slot.context;
  const {forms} = types[field.type],
    name = forms?.other ?? forms?.list ?? forms?.map ?? field.type;
  const {kind, values, fields = [], isSparse} = types[name];
  if (field.default !== undefined && kind !== 'struct' && field.default !== '') return take(field.default);
  if (kind === 'asset' || kind === 'blueprint') return pickAsset(session, anchor, {kind, like: field.name}, take);
  if (kind === 'string' && values) {
    return showPicker(
      anchor,
      `Choose or type ${types[name].noun ?? 'a value'}…`,
      values.map((label) => ({label, run: () => take(label)})),
      asTyped(take),
    );
  }
  if (kind === 'step') {
    return showPicker(
      anchor,
      'Add a step…',
      fields
        .filter((step) => step.description)
        .map((step) => ({
          label: step.name,
          detail: step.description ?? '',
          run: () =>
            withNewValue(slot, step, anchor, (value) =>
              take(isMap(value) && step.name in value ? value : {[step.name]: value}),
            ),
        })),
    );
  }
  const [first] = fields;
  if (isSparse && types[first?.type]?.kind === 'asset') {
    return withNewValue(slot, first, anchor, (value) => take({[first.name]: value}));
  }
  const isPatch = kind === 'struct' && (isSparse || slot.isSparse);
  return take(isPatch ? (isSparse && field.default) || {} : firstValue({...field, type: name}, types));
}

/** @template T @param {T[]} items @param {(item: T, index: number) => HTMLElement} makeRow @returns {Child[]} */
function paged(items, makeRow, from = 0) {
  const rows = items.slice(from, from + PAGE).map((item, offset) => makeRow(item, from + offset));
  const left = items.length - from - PAGE;
  const more = button(
    `Show more of the other ${left}`,
    () => more.replaceWith(element('div', {}, paged(items, makeRow, from + PAGE))),
    {kind: 'quiet'},
  );
  return [...rows, left > 0 && more];
}

/** @param {Slot} slot @param {string} key which may start with an operator @returns {Field} */
function fieldFor(slot, key) {
  const bare = (/** @type {string} */ name) => fold(name.replace(/^\+/, ''));
  const field = key.startsWith('-') ? undefined : slot.type.fields?.find(({name}) => bare(name) === bare(key));
  return {type: '?', ...field, name: key, display_name: key};
}

/** @param {Slot} slot @param {string} key */
function writtenRow(slot, key) {
  const part = slot.part(key, fieldFor(slot, key));
  return fieldRow(part, partMenu(part, [removal(slot, key)]));
}

/** @param {Slot} slot @param {Field[]} fields @param {HTMLElement} anchor */
function offerFields(slot, fields, anchor) {
  const taken = Object.keys(slot.value).map((key) => fold(key.replace(/^[+-]/, '')));
  showPicker(
    anchor,
    'Add…',
    fields
      .filter(({name, can_edit}) => can_edit !== false && !taken.includes(fold(name.replace(/^\+/, ''))))
      .map((field) => ({
        label: field.name,
        detail: field.description ?? '',
        run: () => withNewValue(slot, field, anchor, (value) => slot.insert(field.name, field, value)),
      })),
  );
}

/** @param {Slot} slot @returns {Layout} */
export function structLayout(slot) {
  const {fields = []} = slot.type,
    keys = Object.keys(slot.value ?? {});
  const shortened = 'written' in slot ? slot.value : toWritten(slot.value, slot.type, slot.context.types);
  const control = gist(slot.isMixed ? 'mixed' : summary(shortened));
  if (slot.isSparse) {
    return {
      control,
      startsOpen: keys.length <= OPEN_UP_TO,
      parts: () => keys.map((key) => writtenRow(slot, key)),
      adder: fields.length > 0 && adder(slot, 'a key', (anchor) => offerFields(slot, fields, anchor)),
    };
  }
  const shown = fields.filter(({can_edit}) => can_edit !== false || slot.context.session.changesWorld);
  return {
    control,
    parts: () =>
      shown.map((field) => {
        const part = slot.part(field.name, field);
        return fieldRow(
          part,
          'written' in part &&
            !part.isUnset &&
            partMenu(part, [{label: 'Return to the default', icon: 'undo', run: () => slot.remove(field.name)}]),
        );
      }),
  };
}

/**
 * A step is a struct that goes by its first key.
 * @param {Slot} slot
 * @returns {Layout}
 */
export function stepLayout(slot) {
  const {fields = []} = slot.type,
    keys = Object.keys(slot.value);
  const extras = fields.filter(({description}) => !description);
  const main = keys.find((key) => !extras.some(({name}) => name === key));
  if (!main) return structLayout(slot);
  const inner = layoutOf(slot.part(main, fieldFor(slot, main))),
    others = keys.filter((key) => key !== main);
  const parts = () => [...(inner.parts?.() ?? []), ...others.map((key) => writtenRow(slot, key))];
  return {
    ...inner,
    label: main,
    parts: inner.parts || others.length ? parts : undefined,
    startsOpen: others.length > 0,
  };
}

/** @param {Slot} slot @returns {Layout} */
export function choiceLayout(slot) {
  const {fields = []} = slot.type,
    {types} = slot.context;
  const field = fields.find(({name}) => slot.values.every((value) => partOf(value, name) !== undefined));
  const control = dropDown(
    slot,
    fields.map(({name}) => name),
    field?.name ?? null,
    (name) => {
      const chosen = fields.filter((each) => each.name === name)[0];
      return slot.set({[name]: usableValue(chosen, types)});
    },
  );
  if (!field) return {control};
  const part = slot.part(field.name, field),
    inner = layoutOf(part);
  return {control, startsOpen: true, adder: inner.adder, parts: inner.parts ?? (() => [fieldRow(part)])};
}

/**
 * An outline needs three corners to be one.
 * @param {Field} field
 * @param {Slot['context']['types']} types
 * @returns {Value}
 */
function usableValue(field, types) {
  const {kind, element: item = '', fields = []} = types[field.type];
  if (kind === 'list' && types[item].fields?.length === 2)
    return [
      [-0.5, -0.5],
      [0.5, -0.5],
      [0, 0.5],
    ];
  if (kind === 'struct') return Object.fromEntries(fields.map((member) => [member.name, usableValue(member, types)]));
  return firstValue(field, types);
}

/** @param {Slot} slot @returns {Layout} */
export function optionalLayout(slot) {
  const type = slot.type.element ?? '',
    isThere = !slot.values.includes(null);
  const box = element('input', {
    ...identity(slot),
    type: 'checkbox',
    'aria-label': `${slot.name} is given`,
    'data-id': `${slot.id} given`,
    change: () => slot.set(box.checked ? (firstValue({...slot.field, type}, slot.context.types) ?? 'self') : null),
  });
  box.checked = isThere;
  const inner = isThere ? layoutOf(slot.as(type)) : {control: gist('none')};
  return {...inner, control: [box, inner.control].flat()};
}

/** @param {Slot} slot @returns {Layout} */
export function listLayout(slot) {
  if (slot.isMixed) return {control: gist('mixed')};
  /** @type {Value[]} */
  const items = slot.value,
    {element: type = '?', noun = 'item'} = slot.type;
  const parts = () =>
    paged(items, (_, index) => {
      const part = slot.part(index, {name: String(index + 1), type});
      return fieldRow(
        part,
        partMenu(part, [
          index > 0 && {label: 'Move up', icon: 'up', run: () => slot.move(index, index - 1)},
          index < items.length - 1 && {label: 'Move down', icon: 'down', run: () => slot.move(index, index + 1)},
          {label: 'Duplicate', icon: 'duplicate', run: () => slot.insert(index + 1, part.field, items[index])},
          removal(slot, index),
        ]),
      );
    });
  const field = {name: '', type, range: slot.field.range, default: slot.type.starter};
  return {
    control: gist(items.length ? plural(items.length, noun) : 'empty'),
    parts: items.length ? parts : undefined,
    startsOpen: items.length <= 2 * OPEN_UP_TO,
    adder: adder(slot, noun === 'item' ? 'an item' : `a ${noun}`, (anchor) =>
      withNewValue(slot, field, anchor, (value) => slot.insert(items.length, field, value)),
    ),
  };
}

/** @param {Slot} slot @returns {Layout} */
export function mapLayout(slot) {
  if (slot.isMixed) return {control: gist('mixed')};
  const keys = Object.keys(slot.value),
    {element: type = '?', noun = 'key'} = slot.type;
  /** @param {string} title @param {string} value @param {(name: string) => unknown} take */
  const askName = (title, value, take) =>
    ask({title, label: 'Name', value, action: value ? 'Rename' : 'Add'}, (name) => {
      if (keys.includes(name)) throw new Error(`There is already one named '${name}'.`);
      return take(name);
    });
  const parts = () =>
    paged(keys, (key) => {
      const part = slot.part(key, {name: key, display_name: key, type});
      return fieldRow(
        part,
        partMenu(part, [
          {
            label: 'Rename…',
            icon: 'rename',
            run: () => askName(`Rename ${key}`, key, (name) => slot.rename(key, name)),
          },
          removal(slot, key),
        ]),
      );
    });
  const field = {name: '', type, range: slot.field.range, default: slot.type.starter},
    article = /^[aeiou]/.test(noun) ? 'an' : 'a';
  return {
    control: gist(keys.slice(0, OPEN_UP_TO).join(', ') || 'empty'),
    parts: keys.length ? parts : undefined,
    startsOpen: keys.length <= OPEN_UP_TO,
    adder: adder(slot, `${article} ${noun}`, (anchor) =>
      askName(`New ${noun}`, '', (name) =>
        withNewValue(slot, field, anchor, (value) => slot.insert(name, field, value)),
      ),
    ),
  };
}
