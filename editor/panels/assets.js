// The browser of the game's files, from which things are dragged into the scene.
import {element, fill} from '../base/dom.js';
import {Signal, watchAll} from '../base/signal.js';
import {matching, shortName} from '../base/text.js';
import {assetIcon} from '../controls/references.js';
import {canPlace} from '../model/actions.js';
import {carry} from '../model/dragging.js';
import {ask} from '../ui/dialogs.js';
import {icon} from '../ui/icons.js';
import {showMenu} from '../ui/popup.js';
import {button, emptyState, searchBox} from '../ui/widgets.js';
import {Thumbnails} from './thumbnails.js';

/** @import {Asset} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Commands} from '../ui/commands.js' */

const PAGE = 300;
const PIXEL_ART_WIDTH = 96;
const SHELVES = {
  All: ['blueprint', 'image', 'model', 'map', 'scene', 'script', 'sound', 'font', 'other'],
  Blueprints: ['blueprint'],
  Images: ['image'],
  Models: ['model'],
  Scripts: ['script'],
};

/** @param {Session} session @param {Asset} asset */
export function openAsset(session, {kind, name, file}) {
  const scene = session.status.value?.scenes.find((each) => each.file === file)?.name;
  if (scene) return session.call('open', {scene});
  if (kind === 'blueprint') return session.call('open', {blueprint: name});
  return ['script', 'other', 'scene', 'map'].includes(kind) && (session.place.value = {file, line: 1});
}

/** @param {Session} session @param {Thumbnails} thumbnails @param {Asset} asset */
function thumbnail(session, thumbnails, {kind, name}) {
  const frame = element('span', `thumbnail ${kind}`, icon(assetIcon(kind)));
  if (kind === 'blueprint') thumbnails.show(name, frame);
  if (kind !== 'image') return frame;
  const image = element('img', {
    src: session.address(name),
    alt: '',
    loading: 'lazy',
    draggable: 'false',
    load: () => image.classList.toggle('crisp', image.naturalWidth < PIXEL_ART_WIDTH),
    error: () => fill(frame, icon('image')),
  });
  fill(frame, image);
  return frame;
}

/** @param {Session} session @param {Asset} asset @param {Node} picture @param {(asset: Asset) => unknown} place */
function tile(session, asset, picture, place) {
  const {kind, name, file} = asset,
    isPlaced = canPlace(kind);
  /** @param {MouseEvent} event */
  const contextmenu = (event) => {
    event.preventDefault();
    showMenu({x: event.clientX, y: event.clientY}, name, [
      isPlaced && {label: 'Add to the scene', icon: 'add', hint: 'Enter', run: () => place(asset)},
      ['blueprint', 'scene'].includes(kind) && {
        label: 'Open',
        icon: assetIcon(kind),
        run: () => openAsset(session, asset),
      },
      !['image', 'sound', 'font', 'model'].includes(kind) && {
        label: 'Show its text',
        icon: 'source',
        run: () => (session.place.value = {file, line: 1}),
      },
      {label: 'Copy its name', icon: 'duplicate', run: () => navigator.clipboard.writeText(name)},
    ]);
  };
  return element(
    'div',
    {
      class: 'tile',
      role: 'listitem',
      tabindex: 0,
      'aria-label': name,
      title: file,
      draggable: 'true',
      contextmenu,
      dragstart: (/** @type {DragEvent} */ event) => carry(event, asset),
      dblclick: () => openAsset(session, asset),
      keydown: ({key}) => key === 'Enter' && (isPlaced ? place(asset) : openAsset(session, asset)),
    },
    picture,
    element('span', 'tile-name', shortName(name)),
  );
}

/** @param {Session} session @param {Commands} commands @param {(asset: Asset) => unknown} place */
export function makeAssets(session, commands, place) {
  const shelf = new Signal(/** @type {keyof typeof SHELVES} */ ('All')),
    query = new Signal('');
  const thumbnails = new Thumbnails(session);
  const grid = element('div', {class: 'tiles', role: 'list', 'aria-label': 'Assets'});
  const shelves = /** @type {(keyof typeof SHELVES)[]} */ (Object.keys(SHELVES)).map((name) => {
    const made = button(name, () => (shelf.value = name), {kind: 'quiet'});
    shelf.watch((chosen) => made.setAttribute('aria-pressed', String(chosen === name)));
    return made;
  });
  const show = (most = PAGE) => {
    const shelved = SHELVES[shelf.value].flatMap((kind) => session.assets.value.filter((asset) => asset.kind === kind));
    const found = matching(shelved, query.value, ({name}) => name);
    fill(
      grid,
      found.slice(0, most).map((asset) => tile(session, asset, thumbnail(session, thumbnails, asset), place)),
      found.length > most && button(`${found.length - most} more…`, () => show(most + PAGE)),
      !found.length && emptyState('folder', query.value ? 'Nothing matches' : 'Nothing of this kind yet'),
    );
  };
  watchAll([session.assets, shelf, query], () => show());
  commands.add('Files', {
    'new-blueprint': {
      title: 'New blueprint…',
      icon: 'blueprint',
      enabled: () => session.canEdit,
      run: () =>
        ask({title: 'New blueprint', label: 'Name', action: 'Create'}, async (name) => {
          await session.edit('file.write', {file: `blueprints/${name}.yml`, text: `comment: A new blueprint\n`});
          await session.call('open', {blueprint: name});
        }),
    },
  });
  return element(
    'div',
    'column',
    element(
      'div',
      'pane-tools',
      searchBox('Search assets', (text) => (query.value = text)).box,
      element('div', 'segments', shelves),
      element('span', 'spacer'),
      commands.button('new-blueprint', 'New blueprint'),
    ),
    grid,
  );
}
