// The pane with the tree of the files' nodes, or of the live entities.
import {classes, element, fill, followDrag, setAttributes} from '../base/dom.js';
import {coalesced, watchAll} from '../base/signal.js';
import {plural, shortName} from '../base/text.js';
import {canPlace, iconOf, isRoot, nodeMenu} from '../model/actions.js';
import {acceptAssets} from '../model/dragging.js';
import {notify} from '../ui/dialogs.js';
import {icon} from '../ui/icons.js';
import {showMenu} from '../ui/popup.js';
import {ROW_HEIGHT, VirtualList} from '../ui/virtual-list.js';
import {searchBox} from '../ui/widgets.js';
import {RowDrag} from './dropping.js';
import {Outline} from './outline.js';

/** @import {Actions} from '../model/actions.js' */
/** @import {Row} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Commands} from '../ui/commands.js' */
/** @import {Line} from './outline.js' */

const MOST_SELECTED = 1000;

export class Tree {
  #outlines;
  #text = '';
  /** The line that the keys move, and the one from which Shift selects. */
  #cursor = 0;
  #anchor = 0;
  /** @type {string[] | null} the last selection that was made here, which is in sight already */
  #ownSelection = null;
  /** @type {string | undefined} */
  #toReveal;
  /** @type {string | null | undefined} */
  #shownRoot;
  #count = element('div', {class: 'tree-count', role: 'status'});

  /** @param {Session} session @param {Commands} commands @param {Actions} actions */
  constructor(session, commands, actions) {
    this.session = session;
    this.commands = commands;
    this.actions = actions;
    this.#outlines = [new Outline(session, false), new Outline(session, true)];
    this.list = new VirtualList(
      {
        class: 'tree',
        role: 'tree',
        tabindex: 0,
        'aria-label': 'Nodes',
        'aria-multiselectable': true,
        pointerdown: (event) => this.#press(event),
        keydown: (event) => this.#key(event),
        mousedown: (event) => event.detail === 2 && this.#activate(event.target),
        contextmenu: (event) => this.#showMenu(event),
      },
      (offset) => this.#makeRow(offset),
    );
    const {box, input} = searchBox('Search nodes', (text) => this.#search(text.trim()));
    input.addEventListener('keydown', ({key}) => ['ArrowDown', 'Enter'].includes(key) && this.#enter());
    commands.add('Nodes', {
      find: {title: 'Search nodes', icon: 'search', keys: ['Ctrl+F', '/'], run: () => input.select()},
    });
    this.header = element('div', 'pane-tools', box, commands.button('add'));
    this.element = element('div', 'column', this.header, this.list.element, this.#count);
    acceptAssets(
      this.list.element,
      (kind) => canPlace(kind) && session.canEdit,
      (asset, {target}) =>
        actions.place(asset, this.lineUnder(target)?.line.row?.node ?? session.status.value?.root ?? 'game'),
    );

    session.selection.on((nodes) => {
      this.list.update();
      if (nodes !== this.#ownSelection) this.#reveal(nodes.at(-1));
    });
    session.hidden.on(this.#redraw);
    session.live.on(() => this.#reveal(session.selection.value.at(-1)));
    session.telemetry.on(() => session.live.value && this.#reload());
    watchAll([session.revision], this.#reload);
  }

  get outline() {
    return this.#outlines[Number(this.session.live.value)];
  }

  /** @param {EventTarget | null} target */
  lineUnder(target) {
    const row = target instanceof Element && target.closest('.tree-row');
    if (!(row instanceof HTMLElement)) return null;
    const offset = Number(row.dataset.offset);
    return {element: row, offset, line: this.outline.line(offset)};
  }

  /** @param {string} text */
  #search(text) {
    this.#text = text;
    this.#cursor = 0;
    this.list.element.scrollTop = 0;
    return this.#reveal(this.session.selection.value.at(-1));
  }

  async #enter() {
    await this.#reload();
    this.list.element.focus();
    await this.#choose(this.#cursor, {});
  }

  /** @param {string | undefined} node */
  #reveal(node) {
    this.#toReveal = node;
    return this.#reload();
  }

  #reload = coalesced(async () => {
    const {session, outline} = this,
      root = session.status.value?.root,
      text = this.#text;
    const wanted = text ? undefined : this.#toReveal;
    this.#toReveal = undefined;
    if (session.connection.status.value !== 'open') return;
    if (root !== this.#shownRoot) {
      for (const each of this.#outlines) {
        each.expanded.delete(this.#shownRoot ?? '');
        if (root) each.expand(await each.locate(root));
      }
      this.#shownRoot = session.isLoaded ? root : undefined;
    }
    const way = wanted ? await outline.locate(wanted) : [];
    outline.expand(way.slice(0, -1));
    await outline.reload(text, this.list.inSight);
    this.list.update(outline.size);
    fill(this.#count, !!text && plural(outline.size, 'match', 'matches'));
    if (way.length) this.#moveCursor((this.#anchor = Math.max(0, outline.offsetOf(way))));
  });

  /** @param {number} offset */
  #moveCursor(offset) {
    this.#cursor = offset;
    this.list.reveal(offset);
    setAttributes(this.list.element, {'aria-activedescendant': `tree-row-${offset}`});
  }

  /** @param {number} offset */
  #makeRow(offset) {
    const {branch, index, row} = this.outline.line(offset),
      {session} = this;
    if (!row) {
      if (!branch.has(index)) branch.load(index).then(this.#redraw);
      return element('div', {class: 'tree-row waiting', role: 'none'});
    }
    const canOpen = row.children > 0 && !this.#text,
      status = session.status.value;
    const isClosed = row.kind === 'scene' && row.node !== status?.root && !session.live.value;
    const note = this.#text
      ? row.node.slice(0, Math.max(0, row.node.lastIndexOf('/')))
      : row.children > 50
        ? row.children.toLocaleString('en')
        : row.blueprint !== row.name && shortName(row.blueprint ?? '');
    const made = element(
      'div',
      {
        class: classes(
          'tree-row',
          row.inherited && 'inherited',
          isClosed && 'closed',
          offset === this.#cursor && 'cursor',
          row.node === status?.root && 'current',
        ),
        id: `tree-row-${offset}`,
        role: 'treeitem',
        'data-offset': offset,
        'aria-label': row.name,
        title: row.node,
        'aria-level': branch.depth + 1,
        'aria-posinset': index + 1,
        'aria-setsize': branch.total,
        'aria-selected': session.selection.value.includes(row.node),
        'aria-expanded': canOpen ? this.#isOpen({branch, index, row}) : null,
      },
      element('span', 'twisty', canOpen && icon('right')),
      icon(iconOf(row)),
      element('span', 'tree-name', row.name),
      element('span', 'tree-note', note),
      session.hidden.value.includes(row.node) && icon('hidden'),
    );
    made.style.setProperty('--depth', String(branch.depth));
    return made;
  }

  #redraw = coalesced(async () => this.list.update());

  /** @param {Line} line */
  #isOpen({branch, index}) {
    return branch.open.some((child) => child.index === index);
  }

  /** @param {Line} line */
  #toggle(line) {
    const {expanded} = this.outline;
    if (!line.row?.children || this.#text) return undefined;
    if (this.#isOpen(line)) expanded.delete(line.row.node);
    else expanded.set(line.row.node, line.branch.node);
    return this.#reload();
  }

  /** @param {number} offset @param {{shiftKey?: boolean, ctrlKey?: boolean, metaKey?: boolean}} keys */
  async #choose(offset, {shiftKey, ctrlKey, metaKey}) {
    const {session} = this,
      before = session.selection.value;
    if (offset >= this.outline.size) return;
    if (!shiftKey) this.#anchor = offset;
    if (Math.abs(offset - this.#anchor) >= MOST_SELECTED) {
      notify('Too many nodes', `At most ${MOST_SELECTED} can be selected at once.`);
      return;
    }
    this.#moveCursor(offset);
    const rows = await this.outline.rows(Math.min(offset, this.#anchor), Math.max(offset, this.#anchor));
    const nodes = rows.map(({node}) => node),
      others = before.filter((node) => !nodes.includes(node));
    const isAdding = (ctrlKey || metaKey) && !shiftKey;
    session.selection.value = this.#ownSelection = isAdding
      ? others.length < before.length
        ? others
        : [...before, ...nodes]
      : nodes;
    await this.#openSceneOf(rows.length === 1 && !isAdding && !isRoot(rows[0]) ? rows[0] : undefined);
  }

  /**
   * A node can be seen and changed only while its scene is open.
   * @param {Row | undefined} row
   */
  async #openSceneOf(row) {
    const {session} = this,
      scene = row?.node.split('/')[0];
    const isScene = session.status.value?.scenes.some(({name}) => name === scene);
    if (!row || !isScene || session.mode.value !== 'editing' || scene === session.status.value?.root) return;
    if (isRoot(row) || session.status.value?.blueprint || !(await session.peek('has', {id: scene})))
      await session.call('open', {scene});
  }

  /** @param {EventTarget | null} target */
  #activate(target) {
    const line = target instanceof Element && !target.closest('.twisty') && this.lineUnder(target)?.line;
    if (line) this.#open(line);
  }

  /** @param {Line} line */
  #open({row}) {
    return row?.kind === 'scene' ? this.#openSceneOf(row) : this.commands.choice('frame').run();
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const under = this.lineUnder(press.target),
      row = under?.line.row,
      {session} = this;
    if (press.button !== 0 || !under || !row) return;
    if (/** @type {Element} */ (press.target).closest('.twisty')) {
      this.#toggle(under.line);
      return;
    }
    /** @type {RowDrag | undefined} */
    let drag;
    const rows = session.selection.value.includes(row.node) ? this.actions.targets : [row];
    followDrag(press, {
      move: (event) => !isRoot(row) && rows.length > 0 && (drag ??= new RowDrag(this, rows)).move(event),
      end: (outcome) =>
        drag ? drag.end(outcome === 'done') : outcome === 'click' && this.#choose(under.offset, press),
    });
  }

  /** @param {MouseEvent} event */
  async #showMenu(event) {
    const under = this.lineUnder(event.target),
      {session, commands} = this;
    const isByKey = event.button !== 2,
      at = {x: event.clientX, y: event.clientY};
    event.preventDefault();
    if (under?.line.row && !session.selection.value.includes(under.line.row.node)) await this.#choose(under.offset, {});
    await session.inspect();
    showMenu(
      at,
      'Node',
      under || isByKey ? nodeMenu(commands) : [commands.choice('add'), commands.choice('new-scene')],
    );
  }

  /** @param {KeyboardEvent} event */
  async #key(event) {
    const {outline} = this,
      cursor = Math.min(this.#cursor, outline.size - 1);
    const page = Math.floor(this.list.element.clientHeight / ROW_HEIGHT),
      line = outline.line(cursor);
    const goTo = (/** @type {number} */ offset) =>
      this.#choose(Math.max(0, Math.min(offset, outline.size - 1)), {shiftKey: event.shiftKey});
    const act = {
      ArrowUp: () => goTo(cursor - 1),
      ArrowDown: () => goTo(cursor + 1),
      PageUp: () => goTo(cursor - page),
      PageDown: () => goTo(cursor + page),
      Home: () => goTo(0),
      End: () => goTo(Infinity),
      ArrowRight: () => (this.#isOpen(line) ? goTo(cursor + 1) : this.#toggle(line)),
      ArrowLeft: () => (this.#isOpen(line) ? this.#toggle(line) : goTo(cursor - line.branch.offsetOf(line.index) - 1)),
      Enter: () => this.#open(line),
      ' ': () => this.#choose(cursor, {ctrlKey: true}),
    }[event.key];
    if (!act) return;
    event.preventDefault();
    await act();
  }
}
