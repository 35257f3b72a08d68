// The commands of the editor as a whole.
import {remembered} from '../base/signal.js';
import {assetIcon} from '../controls/references.js';
import {iconOf} from '../model/actions.js';
import {openAsset} from '../panels/assets.js';
import {dismissNotice} from '../ui/dialogs.js';
import {showMenu, showPicker} from '../ui/popup.js';

/** @import {Session} from '../model/session.js' */
/** @import {Commands} from '../ui/commands.js' */
/** @import {Anchor, Choice} from '../ui/popup.js' */

/** @type {Record<string, [string, string][]>} */
const GESTURES = {
  'In the viewport': [
    ['Select, or what is behind that', 'Click'],
    ['Add to the selection', 'Shift+Click'],
    ['Pan, or orbit in 3D', 'Drag'],
    ['Pan in 3D', 'Shift+Drag'],
    ['Zoom', 'Wheel'],
    ['Snap, or not, for one drag', 'Ctrl'],
    ['Cancel a drag', 'Escape'],
    ['Nudge the selection', 'Arrows'],
  ],
  'In a number': [
    ['Scrub', 'Drag'],
    ['Scrub faster, or finer', 'Shift, Alt'],
    ['Step', 'Up, Down'],
    ['Calculate', '2 * (3 + 4)'],
  ],
};
const PALETTE = 'Find a command';
const THEMES = {system: 'As the system is', light: 'Light', dark: 'Dark'};

/** @param {Session} session @param {string[]} [kinds] of asset, or all that can be opened @returns {Choice[]} */
function openable(session, kinds = ['blueprint', 'script', 'other']) {
  /** @type {Choice[]} */
  const scenes = (session.status.value?.scenes ?? []).map(({name, file}) => ({
    label: name,
    hint: file,
    icon: 'scene',
    run: () => session.call('open', {scene: name}),
  }));
  return [
    ...scenes,
    ...kinds
      .flatMap((kind) => session.assets.value.filter((asset) => asset.kind === kind))
      .map((asset) => ({
        label: asset.name,
        hint: asset.kind,
        icon: assetIcon(asset.kind),
        run: () => openAsset(session, asset),
      })),
  ];
}

/** @param {Session} session @param {Commands} commands @param {Anchor} anchor */
export const offerToOpen = (session, commands, anchor) =>
  showPicker(anchor, 'Open a scene or a blueprint…', [
    ...openable(session, ['blueprint']),
    commands.choice('new-scene'),
    commands.choice('new-blueprint'),
  ]);

/** @param {Session} session @param {Commands} commands */
function showPalette(session, commands) {
  showPicker(
    null,
    'Find a command, a file or a node…',
    [...commands.choices().filter(({label}) => label !== PALETTE), ...openable(session)],
    async (text) => {
      const rows = text ? await session.findNodes(text, session.live.value) : [];
      return rows.map((row) => ({
        label: row.node,
        hint: 'node',
        icon: iconOf(row),
        run: () => (session.selection.value = [row.node]),
      }));
    },
  );
}

/** @param {Session} session @param {Commands} commands */
export function registerGeneral(session, commands) {
  const theme = remembered('theme', 'system');
  theme.watch((name) => (document.documentElement.dataset.theme = name));
  session.attempts.on(dismissNotice);
  /** @param {'undo' | 'redo'} way */
  const travelling = (way) => ({
    icon: way,
    inIdleField: true,
    enabled: () => session.connection.status.value === 'open' && !!session.status.value?.[way],
    detail: () => session.status.value?.[way],
    run: () => session.edit(`history.${way}`),
  });
  commands.add('General', {
    palette: {
      title: PALETTE,
      icon: 'search',
      keys: ['Ctrl+K', 'Ctrl+Shift+P'],
      anywhere: true,
      run: () => showPalette(session, commands),
    },
    open: {
      title: 'Open a scene or a blueprint…',
      icon: 'folder',
      keys: ['Ctrl+O'],
      anywhere: true,
      run: () => offerToOpen(session, commands, null),
    },
    undo: {title: 'Undo', keys: ['Ctrl+Z'], ...travelling('undo')},
    redo: {title: 'Redo', keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], ...travelling('redo')},
    theme: {
      title: 'Light or dark…',
      icon: 'theme',
      run: () =>
        showMenu(
          document.querySelector('.top-bar .icon-theme'),
          'Theme',
          Object.entries(THEMES).map(([name, label]) => ({
            label,
            icon: name === theme.value ? 'check' : undefined,
            run: () => (theme.value = name),
          })),
        ),
    },
    shortcuts: {
      title: 'Keyboard shortcuts',
      icon: 'keyboard',
      keys: ['?'],
      run: () => commands.showShortcuts(GESTURES),
    },
  });
}
