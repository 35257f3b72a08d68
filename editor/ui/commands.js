// All that the user can do by name. Buttons, menus, shortcuts, the palette and the list of keys come from here.
// Each waits its turn, and only then is it asked whether it is enabled.
import {element, setAttributes, takesText} from '../base/dom.js';
import {showDialog} from './dialogs.js';
import {icon} from './icons.js';

/** @import {Turns} from '../base/turns.js' */
/** @import {IconName} from './icons.js' */
/** @import {Choice} from './popup.js' */
/**
 * @typedef {object} Command
 * @property {string} title
 * @property {() => unknown} run
 * @property {IconName} [icon]
 * @property {string[]} [keys] such as `Ctrl+Shift+Z`; on a Mac, Ctrl is the command key
 * @property {boolean} [anywhere] its keys work in a text field and in the running game too
 * @property {boolean} [inIdleField] its keys work in a field that holds nothing newly typed
 * @property {boolean} [takesKeys] the keys that follow it are for a field or the game, and are no commands
 * @property {() => string | null | undefined} [detail] what it would act on now
 * @property {() => boolean} [enabled]
 * @property {() => boolean} [pressed] for one that is on or off
 */

const IS_MAC = navigator.userAgent.includes('Mac');

/** @param {KeyboardEvent} event */
function chordOf(event) {
  const isSign = event.key.length === 1 && !/[\p{L} ]/u.test(event.key); // Shift is part of typing `?`.
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  return [(event.ctrlKey || event.metaKey) && 'Ctrl', event.altKey && 'Alt', event.shiftKey && !isSign && 'Shift', key]
    .filter(Boolean)
    .join('+');
}

/** @param {EventTarget | null} field */
const isIdle = (field) =>
  field instanceof HTMLSelectElement || (field instanceof HTMLInputElement && field.value === field.defaultValue);

const isAsking = () => !!document.querySelector('dialog[open]');

/** @param {string} chord */
const spell = (chord) => (IS_MAC ? chord.replace('Ctrl+', '⌘') : chord).replace('Arrow', '');

export class Commands {
  /** @type {Map<string, Command & {group: string}>} */
  #all = new Map();
  /** @type {{id: string, button: HTMLButtonElement}[]} */
  #buttons = [];
  /** When a command last gave the keyboard away. */
  #handedOver = -Infinity;
  #turns;

  /** @param {Turns} turns */
  constructor(turns) {
    this.#turns = turns;
    addEventListener('keydown', (event) => {
      const command = this.boundTo(event);
      if (!command || event.defaultPrevented || isAsking()) return;
      if (takesText(event.target) && !command.anywhere && !(command.inIdleField && isIdle(event.target))) return;
      // A Backspace that was typed ahead for a dialog or a field must not delete a node.
      const isAstray = () => isAsking() || (!command.anywhere && event.timeStamp < this.#handedOver);
      turns.takeKey(event, () => isAstray() || this.#perform(command));
    });
  }

  /** @param {string} id */
  run(id) {
    this.#turns.take(() => this.#perform(this.#find(id)));
  }

  /** @param {string} group @param {Record<string, Command>} commands by id */
  add(group, commands) {
    for (const [id, command] of Object.entries(commands)) this.#all.set(id, {...command, group});
  }

  /** @param {KeyboardEvent} event */
  boundTo(event) {
    const chord = event.key ? chordOf(event) : '';
    return [...this.#all.values()].find(({keys}) => keys?.includes(chord));
  }

  /** @param {string} id @returns {Choice} */
  choice(id) {
    const {title, icon, keys, enabled} = this.#find(id),
      run = () => this.run(id);
    return {label: title, icon, hint: keys && spell(keys[0]), disabled: !(enabled?.() ?? true), run};
  }

  /** @returns {Choice[]} those that can be run now */
  choices() {
    return [...this.#all.keys()].map((id) => this.choice(id)).filter(({disabled}) => !disabled);
  }

  /** @param {string} id @param {string} [text] beside the icon */
  button(id, text) {
    const {title, icon: name} = this.#find(id);
    const button = element(
      'button',
      {class: text ? 'button quiet' : 'icon-button', 'aria-label': text ? null : title, click: () => this.run(id)},
      name && icon(name),
      text,
    );
    this.#buttons.push({id, button});
    return button;
  }

  /** Brings the buttons up to date. */
  refresh() {
    for (const {id, button} of this.#buttons) {
      const {pressed, detail} = this.#find(id),
        {label, hint, disabled} = this.choice(id);
      const title = [label, detail?.() && `“${detail()}”`, hint && `(${hint})`].filter(Boolean).join(' ');
      setAttributes(button, {title, disabled, 'aria-pressed': pressed?.()});
    }
  }

  /** @param {Record<string, [string, string][]>} gestures more rows, of what is done and how, by group */
  showShortcuts(gestures) {
    /** @type {Record<string, [string, string][]>} */
    const groups = {};
    for (const {group, title, keys} of this.#all.values()) {
      if (keys) (groups[group] ??= []).push([title, spell(keys[0])]);
    }
    showDialog(
      'Keyboard shortcuts',
      element(
        'div',
        'shortcuts',
        Object.entries({...groups, ...gestures}).map(([group, rows]) =>
          element(
            'section',
            {},
            element('h3', {}, group),
            element(
              'dl',
              {},
              rows.flatMap(([title, how]) => [element('dt', {}, title), element('dd', {}, element('kbd', {}, how))]),
            ),
          ),
        ),
      ),
    );
  }

  /** @param {string} id */
  #find(id) {
    return /** @type {Command} */ (this.#all.get(id));
  }

  /** @param {Command} command */
  async #perform({enabled, run, takesKeys}) {
    if (enabled && !enabled()) return;
    await run();
    if (takesKeys) this.#handedOver = performance.now();
  }
}
