// Lines that keep coming: the log, the events, and what a task prints.
import {element} from '../base/dom.js';
import {VirtualList} from '../ui/virtual-list.js';
import {emptyState, iconButton, placeLink, searchBox} from '../ui/widgets.js';

/** @import {Session} from '../model/session.js' */
/** @import {IconName} from '../ui/icons.js' */
/** @typedef {{text: string, tick?: number, tone?: string}} Entry */

const MOST_KEPT = 5000;
const PLACE = /([\w./-]+\.(?:ya?ml|json|lua|ecs|tm[xj])):(\d+)(?::(\d+))?/;

export class Feed {
  /** @type {Entry[]} */
  #all = [];
  /** @type {Entry[]} */
  #shown = [];
  #query = '';
  #list;
  #blank;

  /**
   * @param {Session} session
   * @param {string} name
   * @param {[IconName, string]} blank what stands in it while it is empty
   * @param {Node[]} [tools]
   */
  constructor(session, name, blank, tools = []) {
    this.session = session;
    this.#blank = emptyState(...blank);
    this.#list = new VirtualList(
      {class: 'feed', role: 'log', 'aria-live': 'off', 'aria-label': name, tabindex: 0},
      (index) => this.#row(this.#shown[index]),
    );
    const {box} = searchBox('Filter', (text) => {
      this.#query = text.toLowerCase();
      this.add([]);
    });
    this.element = element(
      'div',
      'column',
      element(
        'div',
        'pane-tools',
        box,
        tools,
        element('span', 'spacer'),
        iconButton('trash', 'Clear', () => this.clear()),
      ),
      this.#blank,
      this.#list.element,
    );
    this.add([]);
  }

  /** @param {Entry[]} entries */
  add(entries) {
    const lines = entries.flatMap((entry) =>
      entry.text
        .trimEnd()
        .split('\n')
        .map((text, index) => ({...entry, text, tick: index ? undefined : entry.tick})),
    );
    this.#all = [...this.#all, ...lines].slice(-MOST_KEPT);
    this.#shown = this.#all.filter(({text}) => text.toLowerCase().includes(this.#query));
    this.#blank.hidden = this.#all.length > 0;
    this.#list.element.hidden = !this.#all.length;
    this.#list.grow(this.#shown.length);
  }

  clear() {
    this.#all = [];
    this.add([]);
  }

  /** @param {Entry} entry */
  #row({text, tick, tone}) {
    const found = PLACE.exec(text);
    const link =
      found &&
      placeLink(
        {file: found[1], line: +found[2], column: +found[3] || 1},
        (place) => (this.session.place.value = place),
      );
    return element(
      'div',
      {class: `feed-row ${tone ?? ''}`, title: text},
      element('span', 'tick', tick),
      element('span', {}, found ? [text.slice(0, found.index), link, text.slice(found.index + found[0].length)] : text),
    );
  }
}

/** @param {Session} session */
export function makeLog(session) {
  const feed = new Feed(session, 'Log', ['log', 'The game has logged nothing']);
  /** @param {{lines: {level: string, text: string, tick: number}[]}} news */
  const take = ({lines}) => feed.add(lines.map(({level, text, tick}) => ({text, tick, tone: level})));
  session.connection.on('log', take);
  session.connection.status.on((status) => status === 'open' && feed.clear());
  return feed.element;
}

/** @param {Session} session */
export function makeEvents(session) {
  const feed = new Feed(session, 'Events', ['event', 'Events show here as the game plays']);
  session.telemetry.on((telemetry) =>
    feed.add(
      (telemetry?.events ?? []).map(({tick, type, to}) => ({tick, text: `${type.padEnd(24)} to ${to ?? 'all'}`})),
    ),
  );
  session.mode.on((mode) => mode === 'playing' && !session.status.value?.tick && feed.clear());
  return feed.element;
}
