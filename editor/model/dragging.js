// An asset on its way from the browser of assets to the viewport, the tree or a field.

/** @import {Asset} from './protocol.js' */

// Only the type can be read before the drop, so the asset's kind is part of it.
const TYPE = 'application/x-diorama-';

/** @param {DragEvent} event @param {Asset} asset */
export function carry(event, asset) {
  event.dataTransfer?.setData(TYPE + asset.kind, JSON.stringify(asset));
}

/**
 * @param {HTMLElement} target
 * @param {(kind: string) => boolean} takes
 * @param {(asset: Asset, event: DragEvent) => unknown} drop
 */
export function acceptAssets(target, takes, drop) {
  const typeOf = (/** @type {DragEvent} */ event) =>
    event.dataTransfer?.types.find((type) => type.startsWith(TYPE) && takes(type.slice(TYPE.length)));
  target.addEventListener('dragover', (event) => {
    if (!typeOf(event)) return;
    event.preventDefault();
    target.classList.add('receiving');
  });
  target.addEventListener('dragleave', () => target.classList.remove('receiving'));
  target.addEventListener('drop', (event) => {
    const type = typeOf(event);
    target.classList.remove('receiving');
    if (!type || !event.dataTransfer) return;
    event.preventDefault();
    drop(JSON.parse(event.dataTransfer.getData(type)), event);
  });
}
