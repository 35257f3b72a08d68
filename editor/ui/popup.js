// Menus, and lists that are searched by typing.
import {classes, element, fill, setAttributes} from '../base/dom.js';
import {matching} from '../base/text.js';
import {icon} from './icons.js';

/** @import {IconName} from './icons.js' */
/** @typedef {Element | {x: number, y: number} | null} Anchor null is the top of the window */
/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {() => unknown} run
 * @property {IconName} [icon]
 * @property {string} [picture] an address, shown in place of the icon
 * @property {string} [detail] a second line
 * @property {string} [hint] at the right
 * @property {boolean} [disabled]
 */

const MARGIN = 8;
const MOST_SHOWN = 200;

/** @param {HTMLElement} box @param {Anchor} anchor */
function place(box, anchor) {
  if (!anchor) return;
  const near = anchor instanceof Element ? anchor.getBoundingClientRect() : new DOMRect(anchor.x, anchor.y);
  const fitsBelow = near.bottom + box.offsetHeight + MARGIN < innerHeight;
  box.style.left = `${Math.max(MARGIN, Math.min(near.left, innerWidth - box.offsetWidth - MARGIN))}px`;
  box.style.top = `${Math.max(MARGIN, fitsBelow ? near.bottom + 4 : near.top - box.offsetHeight - 4)}px`;
}

/**
 * Shows content until Escape or a click beside it. The browser gives the focus back afterwards.
 * @param {Anchor} anchor
 * @param {string} label
 * @param {...Node} content
 * @returns {HTMLDialogElement}
 */
export function showPopup(anchor, label, ...content) {
  /** @type {HTMLDialogElement} */
  const box = element(
    'dialog',
    {
      class: classes('popup', !anchor && 'centred'),
      'aria-label': label,
      close: () => box.remove(),
      pointerdown: (/** @type {Event} */ event) => event.target === box && box.close(),
      contextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    },
    element('div', 'popup-body', content),
  );
  document.body.append(box);
  box.showModal();
  place(box, anchor);
  return box;
}

/** A list of choices, of which the arrow keys mark one. */
class ChoiceList {
  /** @type {{choice: Choice, row: HTMLElement}[]} */
  #usable = [];
  #marked = 0;

  /** @param {'menu' | 'listbox'} role @param {() => void} close */
  constructor(role, close) {
    this.element = element('div', {role, class: 'choices', id: 'choices', tabindex: -1});
    /** @type {HTMLElement} what has the focus */
    this.owner = this.element;
    this.rowRole = role === 'menu' ? 'menuitem' : 'option';
    this.close = close;
  }

  /** @param {(Choice | '-')[]} choices */
  show(choices) {
    this.#usable = [];
    fill(
      this.element,
      choices.map((choice) => (choice === '-' ? element('hr') : this.#row(choice))),
    );
    if (!choices.length) fill(this.element, element('p', 'hint', 'Nothing matches.'));
    this.#mark(0);
  }

  /** @param {KeyboardEvent} event */
  keydown(event) {
    const step = {ArrowUp: -1, ArrowDown: 1}[event.key];
    const count = this.#usable.length;
    if (!count || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) this.#mark((this.#marked + step + count) % count);
    else this.#choose(this.#usable[this.#marked].choice);
  }

  /** @param {Choice} choice */
  #row(choice) {
    const index = this.#usable.length;
    const row = element(
      'div',
      {class: 'choice', role: this.rowRole, 'aria-disabled': !!choice.disabled},
      choice.picture
        ? element('img', {src: choice.picture, alt: '', loading: 'lazy'})
        : choice.icon
          ? icon(choice.icon)
          : element('span', 'icon'),
      element(
        'span',
        'choice-text',
        element('span', {}, choice.label),
        !!choice.detail && element('small', {}, choice.detail),
      ),
      !!choice.hint && element('span', {class: 'choice-hint', 'aria-hidden': true}, choice.hint),
    );
    if (choice.disabled) return row;
    setAttributes(row, {
      id: `choice-${index}`,
      pointermove: () => this.#mark(index),
      click: () => this.#choose(choice),
    });
    this.#usable.push({choice, row});
    return row;
  }

  /** @param {number} index */
  #mark(index) {
    this.#usable[this.#marked]?.row.classList.remove('marked');
    this.#marked = index;
    const row = this.#usable[index]?.row;
    row?.classList.add('marked');
    row?.scrollIntoView({block: 'nearest'});
    setAttributes(this.owner, {'aria-activedescendant': row?.id});
  }

  /** @param {Choice} choice */
  #choose(choice) {
    this.close();
    choice.run();
  }
}

/** @param {Anchor} anchor @param {string} label @param {(Choice | '-' | false | undefined)[]} choices */
export function showMenu(anchor, label, choices) {
  const list = new ChoiceList('menu', () => box.close());
  list.show(choices.filter((choice) => !!choice));
  const box = showPopup(anchor, label, list.element);
  box.addEventListener('keydown', (event) => list.keydown(event));
  list.element.focus();
}

/**
 * @param {Anchor} anchor
 * @param {string} label
 * @param {Choice[]} choices
 * @param {(query: string) => Choice[] | Promise<Choice[]>} [more] choices that depend on what is typed
 */
export function showPicker(anchor, label, choices, more) {
  const list = new ChoiceList('listbox', () => box.close());
  const search = async () => {
    const query = input.value;
    const found = matching(choices, query, (choice) => `${choice.label} ${choice.detail ?? ''}`).slice(0, MOST_SHOWN);
    list.show(found);
    const others = (await more?.(query.trim())) ?? [];
    if (others.length && query === input.value) list.show([...found, ...others]);
  };
  const input = element('input', {
    role: 'combobox',
    placeholder: label,
    'aria-label': label,
    'aria-controls': 'choices',
    'aria-expanded': true,
    spellcheck: 'false',
    input: search,
    keydown: (/** @type {KeyboardEvent} */ event) => list.keydown(event),
  });
  list.owner = input;
  search();
  const box = showPopup(
    anchor,
    label,
    element('div', 'picker', element('label', 'search', icon('search'), input), list.element),
  );
}
