// The rows of the tree, which are fetched a page at a time as they come into sight.

/** @import {Row} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @typedef {(offset: number) => Promise<{total: number, rows: Row[]} | null>} Fetch */
/** @typedef {{branch: Branch, index: number, row: Row | undefined}} Line `row` is missing until its page is there */

const PAGE = 200;

/** The children of one node. */
class Branch {
  total = 0;
  /** @type {Map<number, Row[]>} */
  pages = new Map();
  /** @type {{index: number, branch: Branch}[]} those that are expanded, in order */
  open = [];
  /** The number of lines, with those of the expanded children. */
  size = 0;
  /** @type {Map<number, Promise<void>>} */
  #loading = new Map();
  #fetch;

  /** @param {string | undefined} node @param {number} depth @param {Fetch} fetch */
  constructor(node, depth, fetch) {
    this.node = node;
    this.depth = depth;
    this.#fetch = fetch;
  }

  /** @param {number} index of a child @returns {boolean} whether its page has come */
  has(index) {
    return this.pages.has(Math.floor(index / PAGE));
  }

  /**
   * Fetches the page that has this child.
   * @param {number} index
   */
  load(index) {
    const page = Math.floor(index / PAGE);
    if (!this.#loading.has(page)) {
      this.#loading.set(
        page,
        this.#fetch(page * PAGE).then((answer) => {
          this.pages.set(page, answer?.rows ?? []);
          if (!page) this.total = answer?.total ?? 0;
        }),
      );
    }
    return /** @type {Promise<void>} */ (this.#loading.get(page));
  }

  /** @param {number} offset among its lines @returns {Line} */
  line(offset) {
    let index = offset;
    for (const child of this.open) {
      if (index <= child.index) break;
      if (index <= child.index + child.branch.size) return child.branch.line(index - child.index - 1);
      index -= child.branch.size;
    }
    return {branch: this, index, row: this.pages.get(Math.floor(index / PAGE))?.[index % PAGE]};
  }

  /** @param {number} index of a child @returns {number} its offset among the lines */
  offsetOf(index) {
    return this.open.reduce((sum, child) => sum + (child.index < index ? child.branch.size : 0), index);
  }
}

export class Outline {
  /** @type {Map<string, string | undefined>} the parent of each node that is expanded */
  expanded = new Map();
  #root = new Branch(undefined, 0, async () => null);
  #session;
  #live;

  /** @param {Session} session @param {boolean} live */
  constructor(session, live) {
    this.#session = session;
    this.#live = live;
  }

  get size() {
    return this.#root.size;
  }

  /** @param {number} offset */
  line(offset) {
    return this.#root.line(offset);
  }

  /** @param {number} first @param {number} last @returns {Promise<Row[]>} */
  async rows(first, last) {
    const root = this.#root,
      offsets = Array.from({length: last - first + 1}, (_, index) => first + index);
    await this.#loadLines(root, offsets);
    return offsets.flatMap((offset) => root.line(offset).row ?? []);
  }

  /**
   * Asks for it all anew. The old rows stay until those in sight have come, so that nothing flickers.
   * @param {string} text to search for, or none for the whole tree
   * @param {number[]} inSight the offsets of lines
   */
  async reload(text, inSight) {
    const session = this.#session,
      live = this.#live;
    const root = text
      ? new Branch(undefined, 0, (offset) => session.peek('tree.search', {text, offset, limit: PAGE, live}))
      : this.#branch(undefined, 0);
    await this.#grow(root, !text);
    await this.#loadLines(root, inSight);
    this.#root = root;
  }

  /**
   * @param {string} node
   * @returns {Promise<{node: string, index: number}[]>} the way to it, which is empty if it is gone
   */
  async locate(node) {
    return (await this.#session.peek('tree.locate', {node, live: this.#live})) ?? [];
  }

  /** @param {{node: string}[]} way whose nodes are expanded at the next reload */
  expand(way) {
    way.forEach(({node}, depth) => this.expanded.set(node, way[depth - 1]?.node));
  }

  /** @param {{index: number}[]} way @returns {number} the offset of the line at its end, or -1 if that is hidden */
  offsetOf(way) {
    /** @type {Branch | undefined} */
    let branch = this.#root,
      offset = -1;
    for (const {index} of way) {
      if (!branch) return -1;
      offset += 1 + branch.offsetOf(index);
      branch = branch.open.find((child) => child.index === index)?.branch;
    }
    return offset;
  }

  /** @param {string | undefined} node @param {number} depth */
  #branch(node, depth) {
    return new Branch(node, depth, (offset) =>
      this.#session.peek('tree', {node, offset, limit: PAGE, live: this.#live}),
    );
  }

  /** @param {Branch} branch @param {boolean} isDeep */
  async #grow(branch, isDeep) {
    await branch.load(0);
    const wanted = isDeep ? [...this.expanded].filter(([, parent]) => parent === branch.node) : [];
    await Promise.all(
      wanted.map(async ([node]) => {
        let index = branch.pages.get(0)?.findIndex((row) => row.node === node) ?? -1;
        if (index < 0 && branch.total > PAGE) {
          const way = await this.locate(node);
          if (way.at(-2)?.node === branch.node) index = way.at(-1)?.index ?? -1;
        }
        if (index < 0) return;
        const child = this.#branch(node, branch.depth + 1);
        await this.#grow(child, true);
        branch.open.push({index, branch: child});
      }),
    );
    branch.open.sort((a, b) => a.index - b.index);
    branch.size = branch.offsetOf(branch.total);
  }

  /** @param {Branch} root @param {number[]} offsets */
  #loadLines(root, offsets) {
    const lines = offsets.filter((offset) => offset < root.size).map((offset) => root.line(offset));
    return Promise.all(lines.map(({branch, index}) => branch.load(index)));
  }
}
