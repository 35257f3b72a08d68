// Dragging rows of the tree to another parent, or to another place among their siblings.
import {element} from '../base/dom.js';
import {plural} from '../base/text.js';
import {isRoot} from '../model/actions.js';
import {ROW_HEIGHT} from '../ui/virtual-list.js';

/** @import {Row} from '../model/protocol.js' */
/** @import {Tree} from './tree.js' */

const EDGE = 0.27;
const INDENT = 14;

export class RowDrag {
  #label;
  #marker = element('div', 'drop-marker');
  /** @type {{parent: string, before?: string} | null} */
  #destination = null;

  /** @param {Tree} tree @param {Row} row which takes the selection along, if it is part of that */
  constructor(tree, row) {
    const selected = tree.session.selection.value;
    this.tree = tree;
    this.row = row;
    this.nodes = selected.includes(row.node) ? selected : [row.node];
    this.#label = element('div', 'drag-label', this.nodes.length === 1 ? row.name : plural(this.nodes.length, 'node'));
    document.body.append(this.#label, this.#marker);
  }

  /** @param {PointerEvent} event */
  move({clientX, clientY}) {
    const {tree} = this,
      list = tree.list.element,
      frame = list.getBoundingClientRect();
    Object.assign(this.#label.style, {left: `${clientX + 14}px`, top: `${clientY + 6}px`});
    list.scrollTop += Math.max(0, clientY - frame.bottom + ROW_HEIGHT) - Math.max(0, frame.top + ROW_HEIGHT - clientY);
    const over = tree.lineUnder(document.elementFromPoint(clientX, clientY)),
      row = over?.line.row;
    this.#destination = null;
    this.#marker.hidden = true;
    if (!over || !row || this.nodes.some((node) => `${row.node}/`.startsWith(`${node}/`))) return;
    const {branch, index} = over.line,
      box = over.element.getBoundingClientRect(),
      share = (clientY - box.top) / box.height;
    const isOpen = branch.open.some((child) => child.index === index);
    const parent = isRoot(row) || tree.session.changesWorld ? undefined : branch.node;
    const side = parent && share < EDGE ? 'before' : parent && share > 1 - EDGE && !isOpen ? 'after' : 'inside';
    const next = index + 1 < branch.total ? tree.outline.line(over.offset + 1).row?.node : undefined;
    this.#destination =
      parent && side !== 'inside' ? {parent, before: side === 'before' ? row.node : next} : {parent: row.node};
    const inset = side === 'inside' ? 2 : INDENT * (branch.depth + 1);
    this.#marker.hidden = false;
    this.#marker.className = `drop-marker ${side}`;
    Object.assign(this.#marker.style, {
      left: `${box.left + inset}px`,
      width: `${box.width - inset - 2}px`,
      top: `${side === 'after' ? box.bottom : box.top}px`,
    });
  }

  /** @param {boolean} isDone */
  end(isDone) {
    const {session, actions} = this.tree,
      destination = this.#destination;
    this.#label.remove();
    this.#marker.remove();
    if (!isDone || !destination) return;
    session.turns.take(() => {
      const rows = session.selection.value.includes(this.row.node) ? actions.targets : [this.row];
      const nodes = rows.map(({node}) => node),
        {parent, before} = destination;
      return nodes.length > 0 && !nodes.includes(before ?? '') && actions.move(nodes, parent, before);
    });
  }
}
