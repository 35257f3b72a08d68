// Questions, and news that needs no answer.
import {element} from '../base/dom.js';
import {icon} from './icons.js';
import {button, iconButton} from './widgets.js';

/** @import {Child} from '../base/dom.js' */

const NEWS_MS = 4000;

/** @param {string} title @param {...(Child | Child[])} content */
export function showDialog(title, ...content) {
  const box = element(
    'dialog',
    {class: 'dialog', 'aria-label': title, close: () => box.remove()},
    element(
      'header',
      {},
      element('h2', {}, title),
      iconButton('close', 'Close', () => box.close()),
    ),
    ...content,
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Asks for a line of text. If `accept` fails, its reason is shown and the question stays.
 * @param {{title: string, label: string, value?: string, hint?: string, action: string}} question
 * @param {(answer: string) => unknown} accept
 */
export function ask({title, label, value = '', hint, action}, accept) {
  const input = element('input', {value, required: true, autofocus: true, spellcheck: 'false'});
  const reason = element('pre', {class: 'reason', role: 'alert'});
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    if (input.readOnly) return;
    input.readOnly = true; // Another Enter would do it twice.
    try {
      await accept(input.value.trim());
      box.close();
    } catch (error) {
      reason.textContent = /** @type {Error} */ (error).message;
    }
    input.readOnly = false;
  };
  const box = showDialog(
    title,
    element(
      'form',
      {class: 'dialog-body', submit},
      element('label', {}, label, input),
      !!hint && element('p', 'hint', hint),
      reason,
      element(
        'footer',
        {},
        button('Cancel', () => box.close()),
        element('button', 'button primary', action),
      ),
    ),
  );
  const extension = value.lastIndexOf('.');
  input.setSelectionRange(value.lastIndexOf('/') + 1, extension > 0 ? extension : value.length);
}

/**
 * Shows one notice at a time. One with a reason stays until it is dismissed or replaced.
 * @param {string} title
 * @param {string} [reason] why something failed
 */
export function notify(title, reason) {
  dismissNotice();
  const notice = element(
    'div',
    {class: reason ? 'notice failed' : 'notice', role: reason ? 'alert' : 'status'},
    icon(reason ? 'error' : 'check'),
    element('div', {}, element('strong', {}, title), !!reason && element('pre', {}, reason.trimEnd())),
    iconButton('close', 'Dismiss', () => notice.remove()),
  );
  document.body.append(notice);
  if (!reason) setTimeout(() => notice.remove(), NEWS_MS);
}

export function dismissNotice() {
  document.querySelector('.notice')?.remove();
}
