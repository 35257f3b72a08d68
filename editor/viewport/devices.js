// Passes the keyboard and the mouse to the game as it plays.

/** @import {Session} from '../model/session.js' */
/** @import {Commands} from '../ui/commands.js' */

const MOUSE_BUTTONS = ['left', 'middle', 'right', 'back', 'forward'];
const WHEEL_NOTCH = 100;

/** @type {Record<string, string>} */
const ODD_KEYS = {
  Backquote: 'grave',
  ContextMenu: 'menu',
  Equal: 'equals',
  Quote: 'apostrophe',
  NumpadAdd: 'keypad-plus',
  NumpadDecimal: 'keypad-period',
  NumpadSubtract: 'keypad-minus',
};

const count = (/** @type {number} */ length, first = 0) => Array.from({length}, (_, index) => first + index);
const family = (/** @type {string} */ prefix, /** @type {(string | number)[]} */ names) =>
  names.map((name) => prefix + name);
const sided = (/** @type {string[]} */ names) => [...family('left-', names), ...family('right-', names)];

/** All that an action can be bound to. */
export const CONTROLS = [
  ...family('key.', [
    ...'abcdefghijklmnopqrstuvwxyz0123456789',
    ...family('f', count(12, 1)),
    'space',
    'enter',
    'escape',
    'tab',
    'backspace',
    'delete',
    'insert',
    'home',
    'end',
    'page-up',
    'page-down',
    'left',
    'right',
    'up',
    'down',
    'caps-lock',
    'pause',
    'print-screen',
    'menu',
    ...sided(['shift', 'ctrl', 'alt', 'super', 'bracket']),
    'minus',
    'equals',
    'backslash',
    'semicolon',
    'apostrophe',
    'grave',
    'comma',
    'period',
    'slash',
    ...family('keypad-', [...count(10), 'plus', 'minus', 'multiply', 'divide', 'period', 'enter']),
  ]),
  ...family('mouse.', [...MOUSE_BUTTONS, 'x', 'y', 'wheel-x', 'wheel-y']),
  ...family('pad.', [
    'a',
    'b',
    'x',
    'y',
    'back',
    'guide',
    'start',
    'up',
    'down',
    'left',
    'right',
    ...sided(['x', 'y', 'stick', 'shoulder', 'trigger']),
  ]),
  'mouse',
  'touch',
  'touch2',
];

/** @param {string} code of a keyboard event @returns {string | undefined} such as `key.left-shift` */
export function controlOf(code) {
  const name =
    ODD_KEYS[code] ??
    code
      .replace(/^(Key|Digit|Arrow)/, '')
      .replace(/^(.+)(Left|Right)$/, '$2$1')
      .replace('Numpad', 'Keypad')
      .replace('Control', 'Ctrl')
      .replace('Meta', 'Super')
      .replace(/([a-z])([A-Z\d])/g, '$1-$2')
      .toLowerCase();
  return CONTROLS.find((control) => control === `key.${name}`);
}

/**
 * @param {HTMLElement} stage
 * @param {Session} session
 * @param {Commands} commands
 * @param {() => boolean} isPassing
 */
export function passDevices(stage, session, commands, isPassing) {
  /** @type {Set<string>} */
  const held = new Set();
  const send = (/** @type {string} */ control, /** @type {number} */ value) => session.peek('input', {control, value});
  const press = (/** @type {string} */ control) => !held.has(control) && held.add(control) && send(control, 1);
  const release = (/** @type {string} */ control) => held.delete(control) && send(control, 0);
  /** @param {MouseEvent} event */
  const point = ({clientX, clientY}) => {
    const {left, top, width, height} = stage.getBoundingClientRect();
    send('mouse.x', Math.max(-1, Math.min(1, (2 * (clientX - left)) / width - 1)));
    send('mouse.y', Math.max(-1, Math.min(1, 1 - (2 * (clientY - top)) / height)));
  };
  stage.addEventListener('keydown', (event) => {
    const control = controlOf(event.code);
    const command = commands.boundTo(event);
    // Play's own key has nothing more to do, so a game may have it.
    if (!isPassing() || !control || (command?.anywhere && !command.pressed?.())) return;
    event.preventDefault();
    press(control);
  });
  stage.addEventListener('keyup', (event) => release(controlOf(event.code) ?? ''));
  stage.addEventListener('blur', () => [...held].forEach(release));
  stage.addEventListener('mousemove', (event) => isPassing() && point(event));
  stage.addEventListener('mousedown', (event) => {
    if (!isPassing()) return;
    point(event);
    press(`mouse.${MOUSE_BUTTONS[event.button]}`);
  });
  addEventListener('mouseup', (event) => release(`mouse.${MOUSE_BUTTONS[event.button]}`));
  stage.addEventListener(
    'wheel',
    ({deltaX, deltaY}) => {
      if (isPassing() && deltaX) send('mouse.wheel-x', deltaX / WHEEL_NOTCH);
      if (isPassing() && deltaY) send('mouse.wheel-y', -deltaY / WHEEL_NOTCH);
    },
    {passive: true},
  );
}
