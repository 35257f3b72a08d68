// Controls that choose one of several: enums, assets, blueprints and entities.
import {classes, element} from '../base/dom.js';
import {iconOf} from '../model/actions.js';
import {acceptAssets} from '../model/dragging.js';
import {icon} from '../ui/icons.js';
import {showPicker} from '../ui/popup.js';
import {iconButton} from '../ui/widgets.js';
import {identity} from './text.js';

/** @import {Session} from '../model/session.js' */
/** @import {IconName} from '../ui/icons.js' */
/** @import {Anchor, Choice} from '../ui/popup.js' */
/** @import {Slot} from './slots.js' */

/** @type {Record<string, IconName | undefined>} */
const ASSET_ICONS = {
  blueprint: 'blueprint',
  scene: 'scene',
  image: 'image',
  model: 'instance',
  sound: 'sound',
  font: 'text',
  map: 'grid',
  script: 'script',
};

/** @param {string} [kind] */
export const assetIcon = (kind = '') => ASSET_ICONS[kind] ?? 'file';

/** @param {Slot} slot */
export function switchControl(slot) {
  const box = element('input', {...identity(slot), type: 'checkbox', change: () => slot.set(box.checked)});
  return Object.assign(box, {checked: !!slot.value, indeterminate: slot.isMixed});
}

/**
 * @param {Slot} slot
 * @param {string[]} names
 * @param {string | null} current
 * @param {(name: string) => unknown} choose
 */
export function dropDown(slot, names, current, choose) {
  const select = element(
    'select',
    {...identity(slot), change: () => choose(select.value)},
    names.map((name) => element('option', {value: name}, name)),
  );
  select.selectedIndex = current === null ? -1 : names.indexOf(current);
  return select;
}

/** @param {Slot} slot */
export const enumControl = (slot) =>
  dropDown(slot, slot.type.values ?? [], slot.isMixed ? null : slot.value, (name) => slot.set(name));

/** @param {(text: string) => unknown} take @returns {(query: string) => Choice[]} */
export const asTyped = (take) => (query) =>
  query ? [{label: `Use “${query}”`, icon: 'rename', run: () => take(query)}] : [];

/** @param {string} typeKind `asset` or `blueprint` @param {string} assetKind */
const fits = (typeKind, assetKind) =>
  typeKind === 'blueprint' ? ['blueprint', 'map'].includes(assetKind) : !['blueprint', 'scene'].includes(assetKind);

/**
 * @param {Session} session
 * @param {Anchor} anchor
 * @param {{kind: string, like?: string, first?: Choice[]}} wanted `like` is the kind of asset to list first
 * @param {(name: string) => unknown} take
 */
export function pickAsset(session, anchor, {kind, like, first = []}, take) {
  const assets = session.assets.value
    .filter((asset) => fits(kind, asset.kind))
    .sort((a, b) => Number(b.kind === like) - Number(a.kind === like));
  showPicker(
    anchor,
    kind === 'blueprint' ? 'Choose a blueprint…' : 'Choose a file…',
    [
      ...first,
      ...assets.map((asset) => ({
        label: asset.name,
        icon: assetIcon(asset.kind),
        run: () => take(asset.name),
        picture: asset.kind === 'image' ? session.address(asset.name) : undefined,
      })),
    ],
    asTyped(take),
  );
}

/** @param {Slot} slot @param {Node} picture @param {(anchor: HTMLElement) => void} pick */
function chooser(slot, picture, pick) {
  const text = slot.isMixed ? 'mixed' : slot.value || 'none';
  const button = element(
    'button',
    {
      ...identity(slot),
      class: classes('chooser', (slot.isMixed || !slot.value) && 'faint'),
      title: text,
      'aria-haspopup': 'listbox',
      click: () => pick(button),
    },
    picture,
    element('span', {}, text),
    icon('down'),
  );
  return button;
}

/** @param {Slot} slot */
export function assetControl(slot) {
  const {session} = slot.context,
    {kind} = slot.type;
  const current = session.assets.value.find(({name}) => name === slot.value);
  const like = current?.kind ?? (kind === 'blueprint' ? kind : slot.field.name);
  const picture =
    current?.kind === 'image' ? element('img', {src: session.address(slot.value), alt: ''}) : icon(assetIcon(like));
  /** @type {Choice[]} */
  const first = slot.value ? [{label: 'None', icon: 'close', run: () => slot.set('')}] : [];
  const button = chooser(slot, picture, (anchor) =>
    pickAsset(session, anchor, {kind, like, first}, (name) => slot.set(name)),
  );
  acceptAssets(
    button,
    (dragged) => !slot.isReadOnly && fits(kind, dragged),
    (asset) => slot.set(asset.name),
  );
  if (kind === 'blueprint' && slot.value && !slot.isMixed) {
    return [button, iconButton('source', `Open ${slot.value}`, () => session.call('open', {blueprint: slot.value}))];
  }
  return [
    button,
    current?.kind === 'script' &&
      iconButton('source', `Open ${slot.value}`, () => (session.place.value = {file: current.file, line: 1})),
  ];
}

/** @param {Slot} slot */
export function entityControl(slot) {
  const {session} = slot.context;
  /** @type {Choice[]} */
  const relatives = [null, 'self', 'parent', 'owner'].map((value) => ({
    label: value ?? 'None',
    icon: value ? 'entity' : 'close',
    run: () => slot.set(value),
  }));
  /** @param {string} text @returns {Promise<Choice[]>} */
  const search = async (text) => {
    const rows = await session.findNodes(text, true);
    return [
      ...rows.map((row) => ({
        label: row.node,
        icon: iconOf(row),
        run: () => slot.set('written' in slot ? `entity(${row.node})` : row.node),
      })),
      ...asTyped((typed) => slot.set(typed))(text),
    ];
  };
  const isId = slot.value && !slot.isMixed && !/^(self|parent|owner)$|\(/.test(slot.value);
  return [
    chooser(slot, icon('entity'), (anchor) => showPicker(anchor, 'Choose an entity…', relatives, search)),
    !!isId && iconButton('frame', `Select ${slot.value}`, () => (session.selection.value = [slot.value])),
  ];
}
