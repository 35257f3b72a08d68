// Small parts that every pane uses.
import {element, followDrag, setAttributes} from '../base/dom.js';
import {icon} from './icons.js';

/** @import {Child} from '../base/dom.js' */
/** @import {Signal} from '../base/signal.js' */
/** @import {Place} from '../model/protocol.js' */
/** @import {IconName} from './icons.js' */

/** @param {IconName} name @param {string} label @param {(event: MouseEvent) => void} click */
export const iconButton = (name, label, click) =>
  element('button', {type: 'button', class: 'icon-button', title: label, 'aria-label': label, click}, icon(name));

/** @param {string} label @param {(event: MouseEvent) => void} click @param {{icon?: IconName, kind?: string}} look */
export const button = (label, click, look = {}) =>
  element('button', {type: 'button', class: `button ${look.kind ?? ''}`, click}, look.icon && icon(look.icon), label);

/** @param {IconName} name @param {string} title @param {...(Child | Child[])} rest */
export const emptyState = (name, title, ...rest) =>
  element('div', 'empty', icon(name), element('strong', {}, title), ...rest);

/** @param {string} label @param {(query: string) => unknown} search */
export function searchBox(label, search) {
  const input = element('input', {
    type: 'search',
    placeholder: label,
    'aria-label': label,
    spellcheck: 'false',
    autocomplete: 'off',
    input: () => search(input.value),
  });
  return {input, box: element('label', 'search', icon('search'), input)};
}

/**
 * @param {string} label
 * @param {Signal<string>} chosen
 * @param {{id: string, title: string, icon?: IconName, badge?: Node, panel: HTMLElement}[]} pages
 * @returns {{strip: HTMLElement, panels: HTMLElement[]}}
 */
export function tabs(label, chosen, pages) {
  if (!pages.some(({id}) => id === chosen.value)) chosen.value = pages[0].id;
  const buttons = pages.map((page) =>
    element(
      'button',
      {role: 'tab', click: () => (chosen.value = page.id)},
      page.icon && icon(page.icon),
      page.title,
      page.badge,
    ),
  );
  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (!step) return;
    event.preventDefault();
    const next = (pages.findIndex(({id}) => id === chosen.value) + step + pages.length) % pages.length;
    chosen.value = pages[next].id;
    buttons[next].focus();
  };
  chosen.watch((current) =>
    pages.forEach(({id, title, panel}, index) => {
      setAttributes(buttons[index], {'aria-selected': id === current, tabindex: id === current ? 0 : -1});
      if (id === current) setAttributes(panel, {role: 'tabpanel', 'aria-label': title});
      panel.hidden = !pages.some((page) => page.id === current && page.panel === panel);
    }),
  );
  const strip = element('div', {class: 'tabs', role: 'tablist', 'aria-label': label, keydown}, buttons);
  return {strip, panels: pages.map(({panel}) => panel)};
}

/**
 * The edge by which a pane is resized.
 * @param {string} label
 * @param {HTMLElement} pane
 * @param {Signal<number>} size
 * @param {'left' | 'right' | 'top'} edge of the pane
 */
export function splitter(label, pane, size, edge) {
  const LEAST = 120,
    KEY_STEP = 16;
  const across = edge !== 'top',
    sign = edge === 'right' ? 1 : -1;
  /** @param {number} wanted */
  const resize = (wanted) =>
    (size.value = Math.round(Math.max(LEAST, Math.min(wanted, across ? innerWidth * 0.45 : innerHeight * 0.75))));
  const bar = element('div', {
    class: 'splitter',
    role: 'separator',
    tabindex: 0,
    'aria-label': label,
    'aria-orientation': across ? 'vertical' : 'horizontal',
    'aria-valuemin': LEAST,
    'aria-valuemax': 4000,
    pointerdown: (/** @type {PointerEvent} */ press) => {
      const start = size.value;
      press.preventDefault();
      bar.setPointerCapture(press.pointerId);
      followDrag(press, {move: (_, dx, dy) => resize(start + sign * (across ? dx : dy))});
    },
    keydown: (/** @type {KeyboardEvent} */ event) => {
      const step = {ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1}[event.key];
      if (!step) return;
      event.preventDefault();
      resize(size.value + sign * step * KEY_STEP);
    },
  });
  size.watch((pixels) => {
    pane.style.flexBasis = `${pixels}px`;
    bar.setAttribute('aria-valuenow', String(pixels));
  });
  return bar;
}

/** @param {Place} place @param {(place: Place) => unknown} open */
export const placeLink = ({file, line, column}, open) =>
  element('button', {class: 'link', click: () => open({file, line, column})}, line ? `${file}:${line}` : file);
