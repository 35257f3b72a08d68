// Controls that are typed into.
import {element} from '../base/dom.js';
import {isMap} from '../model/values.js';

/** @import {Value} from '../model/protocol.js' */
/** @import {Slot} from './slots.js' */

/**
 * What every control has.
 * @param {Slot} slot
 */
export const identity = (slot) => ({'aria-label': slot.name, 'data-id': slot.id, disabled: slot.isReadOnly});

/**
 * Enter or leaving it takes the text, and Escape puts back what was there.
 * @param {Slot} slot
 * @param {string} text
 * @param {(text: string) => unknown} take
 */
export function textBox(slot, text, take) {
  const box = element(text.includes('\n') ? 'textarea' : 'input', {
    ...identity(slot),
    spellcheck: 'false',
    autocomplete: 'off',
    placeholder: slot.isMixed ? 'mixed' : null,
    change: () => take((box.defaultValue = box.value)),
    keydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== 'Escape') return;
      box.value = box.defaultValue;
      box.blur();
    },
  });
  box.defaultValue = slot.isMixed ? '' : text;
  return box;
}

/** @param {HTMLElement} box @param {string[]} values which are offered when it has the focus */
export function suggest(box, values) {
  box.setAttribute('list', 'suggestions');
  box.addEventListener('focus', () => {
    document.getElementById('suggestions')?.remove();
    document.body.append(
      element(
        'datalist',
        {id: 'suggestions'},
        values.map((value) => element('option', {value})),
      ),
    );
  });
}

/** @param {Slot} slot */
export function textControl(slot) {
  const box = textBox(slot, String(slot.value ?? ''), (text) => slot.set(text));
  if (slot.type.values?.length) suggest(box, slot.type.values);
  return box;
}

/** @param {string} text @returns {Value} a number, a list or the like if it looks like one, and otherwise the text */
export function readLoosely(text) {
  try {
    return JSON.parse(text);
  } catch {
    const items = /^\[([^[\]{}"]*)\]$/.exec(text.trim())?.[1];
    return items === undefined ? text : items.split(',').map((item) => readLoosely(item.trim()));
  }
}

/** @param {Value} value @returns {string} which `readLoosely` reads as the same */
export function writeLoosely(value) {
  if (typeof value === 'string' && readLoosely(value) === value) return value;
  if (!Array.isArray(value)) return JSON.stringify(value ?? null);
  const plain = `[${value.map(writeLoosely).join(', ')}]`;
  return JSON.stringify(readLoosely(plain)) === JSON.stringify(value) ? plain : JSON.stringify(value);
}

/** @param {Value} value @returns {string} a line that gives the gist of it */
export function summary(value) {
  const SHOWN = 6;
  if (Array.isArray(value)) return `[${value.slice(0, SHOWN).map(summary).join(', ')}]`;
  if (!isMap(value)) return typeof value === 'number' ? String(Number(value.toFixed(3))) : String(value ?? 'none');
  return Object.entries(value)
    .slice(0, SHOWN)
    .map(([key, part]) => `${key}: ${summary(part)}`)
    .join(', ');
}

/**
 * For a value of any type.
 * @param {Slot} slot
 */
export function looseControl(slot) {
  const text = slot.value === '' || slot.value === null ? '' : writeLoosely(slot.value);
  const box = textBox(slot, text, (typed) => slot.set(readLoosely(typed)));
  box.classList.add('code');
  return box;
}
