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
/** @typedef {{shiftKey?: boolean, ctrlKey?: boolean, metaKey?: boolean}} Modifiers */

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
    /** The one whose rows are shown. */
    this.outline = this.#outlines[0];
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
      find: {title: 'Search nodes', icon: 'search', keys: ['Ctrl+F', '/'], takesKeys: true, run: () => input.select()},
    });
    this.header = element('div', 'pane-tools', box, commands.button('add'));
    this.element = element('div', 'column', this.header, this.list.element, this.#count);
    acceptAssets(
      this.list.element,
      (kind) => canPlace(kind) && session.canEdit,
      (asset, {target}) => {
        const parent = this.lineUnder(target)?.line.row?.node;
        return session.turns.take(() => actions.place(asset, parent ?? session.status.value?.root ?? 'game'));
      },
    );

    session.selection.on((nodes) => {
      this.list.update();
      if (nodes !== this.#ownSelection) this.#reveal(nodes.at(-1));
    });
    // The page has not caught up while it shows rows that are gone.
    session.turns.views.push(this.#reload);
    session.hidden.on(this.#redraw);
    session.live.on(() => this.#reveal(session.selection.value.at(-1)));
    session.telemetry.on(() => session.live.value && this.#reload());
    watchAll([session.revision], this.#reload);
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

  /** @param {() => unknown} act which reads the rows, and need not wait for the properties */
  #inTurn(act) {
    return this.session.turns.take(act, [this.#reload]);
  }

  #enter() {
    this.list.element.focus();
    return this.#inTurn(() => this.#choose(this.#cursor, {}));
  }

  /** @param {string | undefined} node */
  #reveal(node) {
    this.#toReveal = node;
    return this.#reload();
  }

  #reload = coalesced(async () => {
    const {session} = this,
      outline = this.#outlines[Number(session.live.value)],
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
    this.outline = outline;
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

  /** @param {number} offset @param {Modifiers} keys */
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
   * Chooses the row that the user saw, wherever it is by now.
   * @param {Row} row
   * @param {Modifiers} keys
   */
  async #chooseRow({node}, keys) {
    const {outline} = this;
    const offset =
      this.list.inSight.find((each) => each < outline.size && outline.line(each).row?.node === node) ??
      outline.offsetOf(await outline.locate(node));
    if (offset >= 0 && !(this.#text && outline.line(offset).row?.node !== node)) await this.#choose(offset, keys);
    else this.session.selection.value = [];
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
    if (line) this.#inTurn(() => this.#open(line));
  }

  /** @param {Line} line */
  #open({row}) {
    return row?.kind === 'scene' ? this.#openSceneOf(row) : this.commands.run('frame');
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const under = this.lineUnder(press.target),
      row = under?.line.row;
    if (press.button !== 0 || !under || !row) return;
    if (/** @type {Element} */ (press.target).closest('.twisty')) {
      this.#toggle(under.line);
      return;
    }
    /** @type {RowDrag | undefined} */
    let drag;
    followDrag(press, {
      move: (event) => !isRoot(row) && (drag ??= new RowDrag(this, row)).move(event),
      end: (outcome) =>
        drag ? drag.end(outcome === 'done') : outcome === 'click' && this.#inTurn(() => this.#chooseRow(row, press)),
    });
  }

  /** @param {MouseEvent} event */
  #showMenu(event) {
    const row = this.lineUnder(event.target)?.line.row,
      {session, commands} = this;
    const isByKey = event.button !== 2,
      at = {x: event.clientX, y: event.clientY};
    event.preventDefault();
    if (row) this.#inTurn(() => session.selection.value.includes(row.node) || this.#chooseRow(row, {}));
    session.turns.take(() =>
      showMenu(
        at,
        'Node',
        row || isByKey ? nodeMenu(commands) : [commands.choice('add'), commands.choice('new-scene')],
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const page = Math.floor(this.list.element.clientHeight / ROW_HEIGHT);
    const goTo = (/** @type {number} */ offset) =>
      this.#choose(Math.max(0, Math.min(offset, this.outline.size - 1)), {shiftKey: event.shiftKey});
    /** @type {Record<string, ((cursor: number, line: Line) => unknown) | undefined>} */
    const acts = {
      ArrowUp: (cursor) => goTo(cursor - 1),
      ArrowDown: (cursor) => goTo(cursor + 1),
      PageUp: (cursor) => goTo(cursor - page),
      PageDown: (cursor) => goTo(cursor + page),
      Home: () => goTo(0),
      End: () => goTo(Infinity),
      ArrowRight: (cursor, line) => (this.#isOpen(line) ? goTo(cursor + 1) : this.#toggle(line)),
      ArrowLeft: (cursor, line) =>
        this.#isOpen(line) ? this.#toggle(line) : goTo(cursor - line.branch.offsetOf(line.index) - 1),
      Enter: (_, line) => this.#open(line),
      ' ': (cursor) => this.#choose(cursor, {ctrlKey: true}),
    };
    const act = acts[event.key];
    const atCursor = () => {
      const cursor = Math.min(this.#cursor, this.outline.size - 1);
      return act?.(cursor, this.outline.line(cursor));
    };
    if (act) this.session.turns.takeKey(event, atCursor, [this.#reload]);
  }
}
