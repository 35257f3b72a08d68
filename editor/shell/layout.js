// Puts the panes together.
import {element} from '../base/dom.js';
import {Signal, remembered, watchAll} from '../base/signal.js';
import {makeInspector} from '../inspector/inspector.js';
import {makeSettings} from '../inspector/settings.js';
import {Actions} from '../model/actions.js';
import {makeAssets} from '../panels/assets.js';
import {makeEvents, makeLog} from '../panels/feed.js';
import {makeProblems} from '../panels/problems.js';
import {Source} from '../panels/source.js';
import {makeTasks} from '../panels/tasks.js';
import {makeTimings} from '../panels/timings.js';
import {Tree} from '../tree/tree.js';
import {Commands} from '../ui/commands.js';
import {splitter, tabs} from '../ui/widgets.js';
import {Viewport} from '../viewport/viewport.js';
import {makeBanner, makeCurtain, makeStatusBar, makeTopBar} from './bars.js';
import {registerGeneral} from './general.js';
import {makeTransport} from './playing.js';

/** @import {Session} from '../model/session.js' */

/** @param {string} label @param {{strip: HTMLElement, panels: HTMLElement[]}} content */
const pane = (label, {strip, panels}) =>
  element('section', {class: 'pane column', 'aria-label': label}, strip, [...new Set(panels)]);

/** @param {Session} session @param {Tree} tree */
function makeTreePane(session, {element: panel}) {
  const chosen = new Signal('files');
  chosen.on(() => session.turns.take(() => (session.live.value = chosen.value === 'live')));
  session.live.on((isLive) => (chosen.value = isLive ? 'live' : 'files'));
  return pane(
    'Tree',
    tabs('Tree', chosen, [
      {id: 'files', title: 'Files', panel},
      {id: 'live', title: 'Live', panel},
    ]),
  );
}

/** @param {Session} session @param {Commands} commands @param {Actions} actions */
function makeSidePane(session, commands, actions) {
  const chosen = new Signal('properties');
  session.selection.on((nodes) => nodes.length && (chosen.value = 'properties'));
  commands.add('General', {
    settings: {title: "The game's settings", icon: 'game', keys: [','], run: () => (chosen.value = 'settings')},
  });
  return pane(
    'Inspector',
    tabs('Inspector', chosen, [
      {id: 'properties', title: 'Properties', panel: makeInspector(session, commands, actions)},
      {id: 'settings', title: 'Settings', panel: makeSettings(session, actions)},
    ]),
  );
}

/** @param {Session} session @param {Commands} commands @param {Viewport} viewport @param {Signal<string>} chosen */
function makeDock(session, commands, viewport, chosen) {
  /** @type {Parameters<typeof tabs>[2]} */
  const pages = [
    {
      id: 'assets',
      title: 'Assets',
      icon: 'folder',
      panel: makeAssets(session, commands, (asset) => viewport.gestures.place(asset)),
    },
    {id: 'problems', title: 'Problems', icon: 'warning', ...makeProblems(session)},
    {id: 'log', title: 'Log', icon: 'log', panel: makeLog(session)},
    {id: 'events', title: 'Events', icon: 'event', panel: makeEvents(session)},
    {id: 'timings', title: 'Timings', icon: 'plot', panel: makeTimings(session)},
    {id: 'output', title: 'Output', icon: 'test', panel: makeTasks(session, commands, () => (chosen.value = 'output'))},
  ];
  commands.add(
    'Panels',
    Object.fromEntries(
      pages.map(({id, title, icon}, index) => [
        `show-${id}`,
        {title: `Show ${title}`, icon, keys: [`Alt+${index + 1}`], run: () => (chosen.value = id)},
      ]),
    ),
  );
  return pane('Panels', tabs('Panels', chosen, pages));
}

/** @param {Session} session @returns {HTMLElement[]} */
export function makePage(session) {
  const commands = new Commands(session.turns),
    actions = new Actions(session),
    panel = remembered('panel', 'assets');
  registerGeneral(session, commands);
  actions.register(commands, () => tree.header);
  const viewport = new Viewport(session, commands, actions);
  const transport = makeTransport(session, commands, viewport.stage);
  /** @type {Tree} */
  const tree = new Tree(session, commands, actions);
  const left = makeTreePane(session, tree),
    right = makeSidePane(session, commands, actions);
  const dock = makeDock(session, commands, viewport, panel),
    source = new Source(session, commands).element;
  const view = element('div', 'view column', viewport.toolbar, viewport.stage, makeCurtain(session, commands));
  const workspace = element(
    'main',
    'workspace',
    left,
    splitter('Width of the tree', left, remembered('tree-width', 240), 'right'),
    element(
      'div',
      'column',
      element(
        'div',
        'centre',
        view,
        splitter('Width of the text', source, remembered('source-width', 420), 'left'),
        source,
      ),
      splitter('Height of the panels', dock, remembered('dock-height', 216), 'top'),
      dock,
    ),
    splitter('Width of the inspector', right, remembered('inspector-width', 390), 'left'),
    right,
  );
  const page = [
    makeTopBar(session, commands, transport),
    makeBanner(session, () => (panel.value = 'problems')),
    workspace,
    makeStatusBar(session),
  ];
  watchAll(
    [session.status, session.mode, session.connection.status, session.inspected, session.selection, session.live],
    () => {
      const isLost = session.connection.status.value === 'lost';
      // The text stays usable, so that what was typed into it can still be copied.
      for (const part of [left, right, dock, view]) part.inert = isLost;
      document.body.dataset.mode = session.mode.value;
      commands.refresh();
    },
  );
  session.turns.state.watch((state) => workspace.setAttribute('aria-busy', String(state !== 'settled')));
  return page;
}
