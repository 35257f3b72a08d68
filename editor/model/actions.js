// What can be done to nodes, whether from the tree, the viewport, the assets or a key.
import {plural, shortName, stem} from '../base/text.js';
import {ask, notify} from '../ui/dialogs.js';
import {showPicker} from '../ui/popup.js';

/** @import {Asset, Inspection, Row} from './protocol.js' */
/** @import {Session} from './session.js' */
/** @import {Anchor, Choice} from '../ui/popup.js' */
/** @import {Commands} from '../ui/commands.js' */
/** @import {IconName} from '../ui/icons.js' */

/** @type {Record<Row['kind'], IconName>} */
const NODE_ICONS = {
  game: 'game',
  scene: 'scene',
  blueprint: 'blueprint',
  entity: 'entity',
  group: 'folder',
  template: 'template',
  instance: 'instance',
};

/** @type {Record<string, (name: string) => object>} the keys of a node that shows an asset, by its kind */
const SHOWN_BY = {
  blueprint: (name) => ({import: name}),
  map: (name) => ({import: name}),
  image: (name) => ({sprite: {image: name}}),
  model: (name) => ({model: name}),
};

/** @type {{label: string, icon: IconName, name: string, keys: object}[]} */
const STARTERS = [
  {label: 'Empty entity', icon: 'entity', name: 'entity', keys: {}},
  {label: 'Sprite', icon: 'image', name: 'sprite', keys: {sprite: {}}},
  {label: 'Camera', icon: 'camera', name: 'camera', keys: {camera: {}}},
  {label: 'Text', icon: 'text', name: 'text', keys: {text: {value: 'Text'}}},
  {label: 'Group', icon: 'folder', name: 'group', keys: {type: 'group'}},
];

/** @param {Row} row */
export const iconOf = (row) => (row.kind === 'entity' && row.blueprint ? 'instance' : NODE_ICONS[row.kind]);

/** @param {Row} row */
export const isRoot = (row) => ['game', 'scene', 'blueprint'].includes(row.kind);

/** @param {string} kind of asset */
export const canPlace = (kind) => Object.hasOwn(SHOWN_BY, kind);

/** @param {Asset} asset */
const nodeName = (asset) => stem(shortName(asset.name)).replaceAll('@', '-');

export class Actions {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @returns {Inspection[]} what is selected, but for roots and for what goes along with a selected parent */
  get targets() {
    const rows = this.session.inspected.value.filter((row) => !isRoot(row));
    return rows.filter(({node}) => !rows.some((other) => node.startsWith(`${other.node}/`)));
  }

  /** @param {string} parent @param {string} name @param {object} keys */
  async add(parent, name, keys) {
    this.session.selection.value = [await this.session.edit('node.add', {parent, name, keys})];
  }

  /** @param {Asset} asset @param {string} parent @param {number[]} [position] */
  place(asset, parent, position) {
    return this.add(parent, nodeName(asset), {...SHOWN_BY[asset.kind](asset.name), position});
  }

  /** @param {Anchor} anchor @param {string} parent */
  offerToAdd(anchor, parent) {
    const blueprints = this.session.assets.value.filter(({kind}) => kind === 'blueprint');
    /** @param {(asset: Asset) => unknown} use @returns {Choice[]} */
    const forEach = (use) =>
      blueprints.map((asset) => ({label: asset.name, icon: 'blueprint', hint: 'blueprint', run: () => use(asset)}));
    const addTemplate = () =>
      showPicker(
        anchor,
        'Template of…',
        forEach((asset) => this.add(parent, `${nodeName(asset)}-template`, {type: 'template', source: asset.name})),
      );
    showPicker(anchor, `Add to ${parent}…`, [
      ...STARTERS.map(({label, icon, name, keys}) => ({label, icon, run: () => this.add(parent, name, keys)})),
      {label: 'Template', icon: 'template', disabled: !blueprints.length, run: addTemplate},
      ...forEach((asset) => this.place(asset, parent)),
    ]);
  }

  /**
   * Its parameters start as its last sibling's, since some may have no default.
   * @param {Row} template
   */
  async addInstance(template) {
    const {rows} = await this.session.call('tree', {node: template.node, offset: Math.max(0, template.children - 1)});
    if (!rows.length) return this.add(template.node, stem(template.blueprint ?? 'instance'), {});
    this.session.selection.value = [await this.session.edit('node.duplicate', {node: rows[0].node})];
  }

  /** @param {Anchor} anchor */
  addChild(anchor) {
    const [parent] = this.session.inspected.value;
    return parent.kind === 'template' ? this.addInstance(parent) : this.offerToAdd(anchor, parent.node);
  }

  async duplicate() {
    this.session.selection.value = await this.#forTargets('Duplicate', 'node.duplicate', 'clone');
  }

  async remove() {
    await this.#forTargets('Delete', 'node.delete', 'destroy');
    this.session.selection.value = [];
  }

  /** @param {string} node @param {string} name */
  async rename(node, name) {
    this.session.selection.value = [await this.session.edit('node.rename', {node, name})];
  }

  /** @param {string[]} nodes @param {string} parent @param {string} [before] */
  async move(nodes, parent, before) {
    const {session} = this;
    if (session.changesWorld) return session.setLive(nodes.map((node) => ({node, property: 'parent', value: parent})));
    const calls = nodes.map((node) => ({method: 'node.move', params: {node, parent, before}}));
    session.selection.value = await session.editAll(calls, `Move ${plural(nodes.length, 'node')}`);
  }

  askToExtract() {
    const {session, targets} = this;
    ask(
      {
        title: 'Make a blueprint',
        label: 'Name',
        value: targets[0].name,
        action: 'Make blueprint',
        hint: 'The selection moves into a file of its own, and an import of it takes its place.',
      },
      async (name) => {
        const {node, file} = await session.edit('node.extract', {nodes: targets.map((row) => row.node), name});
        session.selection.value = [node];
        notify(`Made ${file}`);
      },
    );
  }

  askForScene() {
    const {session} = this;
    const value = session.status.value?.scenes.length ? '' : 'main';
    ask({title: 'New scene', label: 'Name', value, action: 'Create'}, async (name) => {
      const scene = await session.edit('scene.add', {name});
      await session.call('open', {scene});
    });
  }

  /** @param {Commands} commands @param {() => Anchor} anchor where lists of things to add open */
  register(commands, anchor) {
    const {session} = this;
    const one = () => (session.inspected.value.length === 1 ? session.inspected.value[0] : undefined);
    const canChange = () => (session.changesWorld || session.canEdit) && this.targets.length > 0;
    const ownsAll = () => session.canEdit && session.inspected.value.every((row) => row.authored && !row.inherited);
    commands.add('Nodes', {
      add: {
        title: 'Add to the scene…',
        icon: 'add',
        keys: ['A'],
        enabled: () => session.canEdit,
        run: () => this.offerToAdd(anchor(), session.status.value?.root ?? 'game'),
      },
      'add-child': {
        title: 'Add a child…',
        icon: 'add',
        keys: ['Shift+A'],
        enabled: () => session.canEdit && !!one()?.authored,
        run: () => this.addChild(anchor()),
      },
      duplicate: {
        title: 'Duplicate',
        icon: 'duplicate',
        keys: ['Ctrl+D'],
        enabled: canChange,
        run: () => this.duplicate(),
      },
      rename: {
        title: 'Rename…',
        icon: 'rename',
        keys: ['F2'],
        enabled: () => !!one() && canChange() && ownsAll(),
        run: () => {
          const [{node, name}] = this.targets;
          ask({title: 'Rename', label: 'Name', value: name, action: 'Rename'}, (answer) => this.rename(node, answer));
        },
      },
      delete: {
        title: 'Delete',
        icon: 'trash',
        keys: ['Delete', 'Backspace'],
        enabled: canChange,
        run: () => this.remove(),
      },
      extract: {
        title: 'Make a blueprint…',
        icon: 'blueprint',
        keys: ['B'],
        enabled: () => canChange() && ownsAll(),
        run: () => this.askToExtract(),
      },
    });
    this.#registerLeaps(commands, one);
  }

  /** @param {Commands} commands @param {() => Inspection | undefined} one the node that is selected alone */
  #registerLeaps(commands, one) {
    const {session} = this;
    commands.add('Nodes', {
      'open-blueprint': {
        title: 'Open its blueprint',
        icon: 'blueprint',
        keys: ['O'],
        enabled: () => !!one()?.blueprint,
        run: () => session.call('open', {blueprint: one()?.blueprint}),
      },
      'show-source': {
        title: 'Show in its file',
        icon: 'source',
        keys: ['U'],
        enabled: () => !!one()?.place,
        run: () => (session.place.value = structuredClone(one()?.place ?? null)),
      },
      deselect: {
        title: 'Select nothing',
        keys: ['Escape'],
        enabled: () => session.selection.value.length > 0,
        run: () => (session.selection.value = []),
      },
      'new-scene': {title: 'New scene…', icon: 'scene', run: () => this.askForScene()},
    });
  }

  /** @param {string} verb @param {string} method for the files @param {string} liveMethod for the world */
  #forTargets(verb, method, liveMethod) {
    const {session, targets} = this;
    if (session.changesWorld) return Promise.all(targets.map(({node}) => session.edit(liveMethod, {id: node})));
    // From the last, since the numbers of namesakes shift when an earlier one goes.
    const nodes = targets.map(({node}) => node).sort((a, b) => b.localeCompare(a, 'en', {numeric: true}));
    return session.editAll(
      nodes.map((node) => ({method, params: {node}})),
      `${verb} ${plural(nodes.length, 'node')}`,
    );
  }
}

/** @param {Commands} commands */
export const nodeMenu = (commands) =>
  ['add-child', 'duplicate', 'rename', 'delete', '-', 'extract', 'open-blueprint', 'show-source', 'frame', 'hide'].map(
    (id) => (id === '-' ? id : commands.choice(id)),
  );
