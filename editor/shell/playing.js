// Playing the game in the editor, and attaching to one that runs by itself.
import {element} from '../base/dom.js';
import {showDialog} from '../ui/dialogs.js';
import {showMenu} from '../ui/popup.js';

/** @import {Session} from '../model/session.js' */
/** @import {Commands} from '../ui/commands.js' */

/** @param {Session} session @param {HTMLElement} anchor */
async function offerToAttach(session, anchor) {
  /** @type {{process: number, name: string}[]} */
  const runs = await session.call('run.list');
  if (runs.length) {
    showMenu(
      anchor,
      'Running games',
      runs.map(({process, name}) => ({
        label: name,
        hint: `process ${process}`,
        icon: 'attach',
        run: () => session.call('run.connect', {process}),
      })),
    );
    return;
  }
  showDialog(
    'No running game was found',
    element(
      'div',
      'dialog-body',
      element(
        'p',
        {},
        'Turn on ',
        element('code', {}, 'telemetry.dev_mode'),
        ' under Settings, start the game with ',
        element('code', {}, 'diorama run'),
        ', and try again.',
      ),
    ),
  );
}

/** @param {Session} session @param {Commands} commands @param {HTMLElement} stage @returns {HTMLElement} the buttons */
export function makeTransport(session, commands, stage) {
  const is = (/** @type {string} */ mode) => session.mode.value === mode;
  const play = async () => {
    await session.call('play');
    stage.focus();
  };
  commands.add('Game', {
    play: {
      title: 'Play',
      icon: 'play',
      keys: ['F5', 'Ctrl+Enter'],
      anywhere: true,
      enabled: () => session.isLoaded,
      takesKeys: true,
      pressed: () => is('playing'),
      run: play,
    },
    pause: {
      title: 'Pause',
      icon: 'pause',
      keys: ['F6'],
      anywhere: true,
      enabled: () => session.isLoaded && !is('editing'),
      takesKeys: true,
      pressed: () => is('paused'),
      run: () => (is('paused') ? play() : session.call('pause')),
    },
    step: {
      title: 'Step one tick',
      icon: 'step',
      keys: ['F7'],
      anywhere: true,
      enabled: () => session.isLoaded,
      run: () => session.call('step'),
    },
    stop: {
      title: 'Stop',
      icon: 'stop',
      keys: ['F8', 'Shift+F5'],
      anywhere: true,
      enabled: () => session.isLoaded && !is('editing'),
      run: () => session.call('stop'),
    },
    attach: {
      title: 'Attach to a running game…',
      icon: 'attach',
      enabled: () => session.isLoaded && is('editing'),
      run: () => offerToAttach(session, transport),
    },
  });
  const transport = element(
    'div',
    {class: 'segments transport', role: 'group', 'aria-label': 'Play'},
    ['play', 'pause', 'step', 'stop'].map((id) => commands.button(id)),
  );
  return transport;
}
