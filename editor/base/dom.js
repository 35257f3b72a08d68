// Makes elements. Strings only ever become text, so nothing from a game's files can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] or just the class; a function is a listener, as in `{click() {}}`
 * @param {...(Child | Child[])} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, typeof attributes === 'string' ? {class: attributes} : attributes);
  fill(made, ...children);
  return made;
}

/** @param {Element} target @param {Attributes} attributes */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const isState = name.startsWith('aria-');
    if (typeof value === 'function') target.addEventListener(name, value);
    else if (value === null || value === undefined || (value === false && !isState)) target.removeAttribute(name);
    else target.setAttribute(name, value === true && !isState ? '' : String(value));
  }
}

/** @param {(Child | Child[])[]} children */
const nodesOf = (children) =>
  children
    .flat()
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));

/** @param {Element} target @param {...(Child | Child[])} children which replace those that it has */
export function fill(target, ...children) {
  target.replaceChildren(...nodesOf(children));
}

/**
 * As `fill`, but a child that looks the same stays, with its listeners. One that is replaced while it is pressed
 * would lose the click.
 * @param {Element} target
 * @param {...(Child | Child[])} children
 */
export function refill(target, ...children) {
  const fresh = nodesOf(children),
    old = [...target.childNodes];
  old.forEach((node, index) => node.isEqualNode(fresh[index]) || node.replaceWith(...fresh.slice(index, index + 1)));
  target.append(...fresh.slice(old.length));
}

/** @param {...(string | false | null | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(' ');

/** @param {EventTarget | null} target */
export const takesText = (target) =>
  target instanceof HTMLTextAreaElement ||
  target instanceof HTMLSelectElement ||
  (target instanceof HTMLInputElement && !['checkbox', 'color', 'range'].includes(target.type));

/**
 * Follows the pointer until it is released, or Escape cancels the drag.
 * @param {PointerEvent} press
 * @param {object} handlers
 * @param {(event: PointerEvent, dx: number, dy: number) => void} handlers.move with the distance from the press
 * @param {(outcome: 'click' | 'done' | 'cancelled') => void} [handlers.end]
 */
export function followDrag(press, {move, end}) {
  const CLICK_SLACK = 3;
  const listening = new AbortController();
  const options = {signal: listening.signal, capture: true};
  let moved = false;
  /** @param {'click' | 'done' | 'cancelled'} outcome */
  const finish = (outcome) => {
    listening.abort();
    end?.(outcome);
  };
  addEventListener(
    'pointermove',
    (event) => {
      const dx = event.clientX - press.clientX,
        dy = event.clientY - press.clientY;
      moved ||= Math.hypot(dx, dy) > CLICK_SLACK;
      if (moved) move(event, dx, dy);
    },
    options,
  );
  addEventListener('pointerup', () => finish(moved ? 'done' : 'click'), options);
  addEventListener('pointercancel', () => finish('cancelled'), options);
  addEventListener(
    'keydown',
    (event) => {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      finish('cancelled');
    },
    options,
  );
}

/**
 * Gives the canvas one pixel for each of the screen's, and clears it.
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D} which draws in CSS pixels
 */
export function freshCanvas(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}
