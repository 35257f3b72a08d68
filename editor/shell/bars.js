// The bars at the top and the bottom of the page, and the notices that stand for its state.
import {element, fill, refill} from '../base/dom.js';
import {watchAll} from '../base/signal.js';
import {plural} from '../base/text.js';
import {icon} from '../ui/icons.js';
import {button, emptyState} from '../ui/widgets.js';
import {offerToOpen} from './general.js';

/** @import {Session} from '../model/session.js' */
/** @import {Commands} from '../ui/commands.js' */

/** @param {Session} session @param {Commands} commands @param {HTMLElement} transport */
export function makeTopBar(session, commands, transport) {
  const name = element('h1'),
    divider = () => element('span', 'divider');
  const opener = element('button', {
    class: 'button quiet opener',
    click: () => session.turns.take(() => offerToOpen(session, commands, opener)),
  });
  let lastScene = '';
  const back = button('', () => session.turns.take(() => session.call('open', {scene: lastScene})), {kind: 'quiet'});
  session.status.watch((status) => {
    const shown = status?.blueprint ?? status?.scene;
    lastScene = (!status?.blueprint && status?.scene) || lastScene;
    document.title = [shown, status?.name, 'Diorama'].filter(Boolean).join(' · ');
    fill(name, status?.name || 'Diorama');
    name.title = status?.folder ?? '';
    opener.hidden = !shown;
    back.hidden = !status?.blueprint || !lastScene;
    refill(opener, icon(status?.blueprint ? 'blueprint' : 'scene'), element('span', {}, shown), icon('down'));
    refill(back, icon('undo'), `Back to ${lastScene}`);
  });
  return element(
    'header',
    'top-bar',
    element(
      'div',
      'side',
      element('img', {src: 'icon.svg', alt: '', class: 'logo'}),
      name,
      opener,
      back,
      divider(),
      commands.button('undo'),
      commands.button('redo'),
    ),
    transport,
    element(
      'div',
      'side end',
      commands.button('attach', 'Attach'),
      commands.button('test', 'Test'),
      commands.button('pack', 'Pack'),
      divider(),
      ['palette', 'theme', 'shortcuts'].map((id) => commands.button(id)),
    ),
  );
}

/** @param {Session} session */
export function makeStatusBar(session) {
  const left = element('span', {role: 'status'}),
    right = element('span', 'figures');
  watchAll([session.status, session.connection.status], () => {
    const status = session.status.value,
      link = session.connection.status.value;
    const mode = {editing: 'Editing', playing: 'Playing', paused: 'Paused'}[status?.mode ?? 'editing'];
    const text =
      link !== 'open'
        ? {connecting: 'Connecting…', lost: 'Not connected'}[link]
        : status?.connected
          ? `${mode}, attached to process ${status.connected}`
          : mode;
    fill(
      left,
      element('span', `lamp ${link === 'open' ? status?.mode : 'lost'}`),
      text,
      link === 'open' && !!status?.undo && element('span', 'summary', `Saved: ${status.undo}`),
    );
  });
  watchAll([session.telemetry, session.status, session.selection], () => {
    const telemetry = session.telemetry.value,
      status = session.status.value;
    const tick =
      status && status.mode !== 'editing' && Math.max(status.connected ? 0 : status.tick, telemetry?.tick ?? 0);
    const selected = session.selection.value.length;
    fill(
      right,
      [
        selected > 1 && `${selected} selected`,
        !!tick && `tick ${tick.toLocaleString('en')}`,
        telemetry && plural(telemetry.entities, 'entity', 'entities'),
      ].map((text) => !!text && element('span', {}, text)),
    );
  });
  return element('footer', 'status-bar', left, right);
}

/** @param {Session} session @param {() => void} showProblems */
export function makeBanner(session, showProblems) {
  const banner = element('div', {role: 'alert'});
  watchAll([session.status, session.connection.status], () => {
    const status = session.status.value,
      isLost = session.connection.status.value === 'lost';
    banner.hidden = !isLost && !(status?.broken && status.loaded);
    banner.className = 'banner';
    refill(
      banner,
      icon('error'),
      isLost
        ? [
            element('strong', {}, 'The connection is lost.'),
            'Every edit was saved as it was made. If ',
            element('code', {}, 'diorama edit'),
            ' was started again, open the new address that it printed.',
          ]
        : [
            element('strong', {}, 'The files have errors.'),
            'This is their last good version. Mend them, or undo, to edit again.',
            button('Show problems', showProblems),
          ],
    );
  });
  return banner;
}

/**
 * What covers the viewport while it has nothing to show.
 * @param {Session} session
 * @param {Commands} commands
 */
export function makeCurtain(session, commands) {
  const curtain = element('div', 'curtain');
  const firstError = () => session.problems.value.filter(({severity}) => severity === 'error')[0];
  watchAll([session.status, session.problems], () => {
    const status = session.status.value,
      first = firstError();
    const newScene = button('Create the first scene', commands.choice('new-scene').run, {icon: 'add', kind: 'primary'});
    let content = null;
    if (!status) content = emptyState('attach', 'Connecting…');
    else if (status.connected) {
      content = emptyState(
        'attach',
        'The game draws in its own window',
        element('p', {}, 'Its entities, timings, events and log show here.'),
        button('Detach', commands.choice('stop').run),
      );
    } else if (!status.loaded && status.broken) {
      content = emptyState(
        'error',
        'The game has errors',
        element('p', {}, first?.message),
        !!first?.file &&
          button('Show the first one', () => (session.place.value = {...firstError()}), {kind: 'primary'}),
      );
    } else if (!status.scenes.length && !status.blueprint) {
      content = emptyState(
        'scene',
        status.loaded ? 'This game has no scenes yet' : 'There is no game here yet',
        element('code', {}, status.folder),
        newScene,
      );
    }
    curtain.hidden = !content;
    refill(curtain, content);
  });
  return curtain;
}
