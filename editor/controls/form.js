// A column of sections that is made again whenever the game changes, without disturbing whoever is using it.
// While its controls may stand for what is no longer there, they take no input.
import {element, fill} from '../base/dom.js';
import {icon} from '../ui/icons.js';

/** @import {Child} from '../base/dom.js' */
/** @import {Session} from '../model/session.js' */
/** @typedef {{shows: unknown, build: () => HTMLElement}} Section it is kept for as long as `shows` is the same */

const ACTING_KEYS = ['Enter', ' ', 'ArrowUp', 'ArrowDown'];

export class Form {
  #body = element('div', 'form-body');
  element = element('div', 'form', this.#body);
  /** @type {Map<string, HTMLElement>} */
  #built = new Map();
  /** @type {Map<string, boolean>} */
  #folds = new Map();
  /** @type {EventTarget | null} a control with a change that is not yet sent */
  #unfinished = null;
  #isPressed = false;
  #isStale = false;
  #isLocked = false;
  #state;
  #sections;

  /** @param {Session} session @param {() => Section[]} sections */
  constructor(session, sections) {
    const later = () => setTimeout(() => this.#isStale && this.update());
    this.#sections = sections;
    this.#state = session.turns.state;
    this.#state.on(() => this.update());
    this.#guardKeys();
    this.element.addEventListener(
      'pointerdown',
      ({target}) => (this.#isPressed = !(target instanceof HTMLSelectElement)),
    );
    this.element.addEventListener('input', ({target}) => (this.#unfinished = target));
    for (const type of ['pointerup', 'pointercancel']) {
      addEventListener(
        type,
        () => {
          this.#isPressed = false;
          later();
        },
        {capture: true},
      );
    }
    for (const type of ['change', 'focusout']) {
      this.element.addEventListener(
        type,
        () => {
          this.#unfinished = null;
          later();
        },
        {capture: true},
      );
    }
    addEventListener('close', later, {capture: true});
    for (const signal of [session.refusals, session.declarations, session.assets]) signal.on(() => this.rebuild());
  }

  rebuild() {
    this.#built.clear();
    this.update();
  }

  update() {
    const state = this.#state.value,
      isInUse = this.#isPressed || !!this.#unfinished || !!document.querySelector('dialog.popup[open]');
    this.#isStale = isInUse || state !== 'settled';
    // What was begun may be finished.
    this.#isLocked = !this.#unfinished && (state === 'changing' || (this.#isLocked && this.#isStale));
    this.element.setAttribute('aria-disabled', String(this.#isLocked));
    if (this.#isStale) return;
    const restoreFocus = this.#noteFocus();
    const built = new Map(
      this.#sections().map(({shows, build}) => {
        const key = JSON.stringify(shows);
        return [key, this.#built.get(key) ?? build()];
      }),
    );
    const wanted = [...built.values()],
      present = [...this.#body.children];
    this.#built = built;
    // Asking how far it is scrolled lays out the page.
    if (wanted.length === present.length && wanted.every((section, index) => section === present[index])) return;
    const {scrollTop} = this.element;
    for (const old of present) {
      if (!wanted.includes(/** @type {HTMLElement} */ (old))) old.remove();
    }
    wanted.forEach((section, index) => {
      if (this.#body.children[index] !== section) this.#body.insertBefore(section, this.#body.children[index]);
    });
    if (scrollTop) this.element.scrollTop = scrollTop;
    restoreFocus();
  }

  /**
   * Has the part start open the next time that it is shown.
   * @param {string} id
   */
  unfold(id) {
    this.#folds.set(id, true);
  }

  /**
   * @param {string} id
   * @param {boolean} startsOpen
   * @param {Child[]} label
   * @param {() => (Child | Child[])} content which is made only when it is seen
   */
  folding(id, startsOpen, label, content) {
    const body = element('div', 'fold-body');
    const show = (/** @type {boolean} */ isOpen) => {
      toggle.setAttribute('aria-expanded', String(isOpen));
      fill(body, isOpen ? content() : []);
    };
    const toggle = element(
      'button',
      {
        class: 'fold',
        'data-id': `fold ${id}`,
        click: () => {
          const isOpen = toggle.getAttribute('aria-expanded') !== 'true';
          this.#folds.set(id, isOpen);
          show(isOpen);
        },
      },
      icon('right'),
      label,
    );
    show(this.#folds.get(id) ?? startsOpen);
    return {toggle, body};
  }

  /**
   * @param {{id: string, title: string, description?: string | null, startsOpen?: boolean}} heading
   * @param {Child[]} tools at the right of the heading
   * @param {() => (Child | Child[])} content
   */
  section({id, title, description, startsOpen = true}, tools, content) {
    const {toggle, body} = this.folding(id, startsOpen, [element('span', {title: description}, title)], content);
    return element('section', {class: 'section', 'aria-label': title}, element('header', {}, toggle, tools), body);
  }

  /** The styles keep the pointer out. `inert` would take the focus away, and make shortcuts of what is typed. */
  #guardKeys() {
    /** @param {Event} event */
    const guard = (event) => {
      if (!this.#isLocked || (event instanceof KeyboardEvent && !ACTING_KEYS.includes(event.key))) return;
      event.preventDefault();
      event.stopPropagation();
    };
    for (const type of ['beforeinput', 'keydown']) this.element.addEventListener(type, guard, {capture: true});
  }

  #noteFocus() {
    const old = document.activeElement;
    const id = old instanceof HTMLElement && this.element.contains(old) && old.dataset.id;
    return () => {
      const fresh = id && !old.isConnected && this.element.querySelector(`[data-id="${CSS.escape(id)}"]`);
      if (fresh instanceof HTMLElement) fresh.focus({preventScroll: true});
      if (fresh instanceof HTMLInputElement && fresh.type === 'text') fresh.select();
    };
  }
}
