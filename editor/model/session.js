// What the page knows of the game, kept up to date, and the way that edits are sent.
import {Refusal} from '../base/connection.js';
import {Signal, coalesced} from '../base/signal.js';
import {Turns} from '../base/turns.js';

/** @import {Connection} from '../base/connection.js' */
/** @import {Asset, Call, Change, Declarations, Inspection, Place, Problem} from './protocol.js' */
/** @import {Row, Status, Telemetry} from './protocol.js' */

// The lists that cost a pass over all the files wait for a pause between edits.
const SURVEY_DELAY_MS = 200;

/** @template T @param {Signal<T>} signal @param {T} value which is ignored if it only looks new */
function renew(signal, value) {
  if (JSON.stringify(value) !== JSON.stringify(signal.value)) signal.value = value;
}

export class Session {
  turns = new Turns();
  status = new Signal(/** @type {Status | null} */ (null));
  mode = new Signal(/** @type {Status['mode']} */ ('editing'));
  /** Changes when all that is shown should be asked for again. */
  revision = new Signal('');
  /** Grows when only the picture is stale. */
  previews = new Signal(0);
  /** Grows with each edit that is sent. */
  attempts = new Signal(0);
  /** Grows when an edit is turned down, so that controls show the true value again. */
  refusals = new Signal(0);
  declarations = new Signal(/** @type {Declarations} */ ({components: [], types: {}, messages: [], steps: []}));
  assets = new Signal(/** @type {Asset[]} */ ([]));
  problems = new Signal(/** @type {Problem[]} */ ([]));
  telemetry = new Signal(/** @type {Telemetry | null} */ (null));
  /** Whether the tree and the properties are those of the world, rather than of the files. */
  live = new Signal(false);
  selection = new Signal(/** @type {string[]} */ ([]));
  inspected = new Signal(/** @type {Inspection[]} */ ([]));
  /** The entities that the editor's camera leaves out. */
  hidden = new Signal(/** @type {string[]} */ ([]));
  /** The line of a file that the user was last sent to. */
  place = new Signal(/** @type {Place | null} */ (null));

  #token;
  #connections = 0;
  #surveyTimer = 0;
  #isPreviewing = false;
  /** @type {Change[] | null} */
  #unsentPreview = null;
  /** @type {number | undefined} the revision from which the values of the present drag come */
  #dragRevision;

  /** @param {Connection} connection @param {string} token */
  constructor(connection, token) {
    this.connection = connection;
    this.#token = token;
    this.turns.views.push(this.#inspect, this.#survey);
    connection.status.on((status) => {
      if (status !== 'open') return;
      this.#connections++;
      this.#catchUp();
    });
    connection.on('status', (status) => this.#takeStatus(status));
    connection.on('telemetry', (telemetry) => (this.telemetry.value = telemetry));
    for (const signal of [this.revision, this.selection, this.telemetry]) signal.on(this.#inspect);
    this.selection.on(() => this.turns.disturb());
    this.revision.on(() => {
      clearTimeout(this.#surveyTimer);
      if (this.declarations.value.components.length) this.#surveyTimer = setTimeout(this.#survey, SURVEY_DELAY_MS);
      else this.#survey();
    });
  }

  get isLoaded() {
    return this.connection.status.value === 'open' && !!this.status.value?.loaded;
  }

  get canEdit() {
    return this.isLoaded && !this.status.value?.broken;
  }

  /** Whether changes go to the running game alone, and end with it. */
  get changesWorld() {
    return this.live.value && this.mode.value !== 'editing';
  }

  /**
   * Does what the user has asked for. Later turns wait until the page has heard what came of it.
   * @param {string} method
   * @param {object} [params]
   */
  call(method, params) {
    const answer = this.connection.call(method, params);
    this.#catchUp();
    return answer;
  }

  /**
   * Asks about something that may be gone, and gives null if it is.
   * @param {string} method
   * @param {object} [params]
   */
  peek(method, params) {
    return this.connection
      .call(method, params)
      .catch((error) => (error instanceof Refusal ? null : Promise.reject(error)));
  }

  /** @param {string} method @param {object} [params] */
  async edit(method, params) {
    const revision = this.changesWorld ? undefined : this.#dragRevision;
    this.#endPreview();
    this.attempts.value++;
    try {
      if (revision === undefined) return await this.call(method, params);
      return (await this.call('history.group', {calls: [{method, params}], revision}))[0];
    } catch (error) {
      this.refusals.value++;
      throw error;
    }
  }

  /**
   * Makes the calls as one step of the history.
   * @param {Call[]} calls
   * @param {string} label
   * @returns {Promise<any[]>}
   */
  async editAll(calls, label) {
    if (calls.length === 1) return [await this.edit(calls[0].method, calls[0].params)];
    return calls.length ? this.edit('history.group', {calls, label}) : [];
  }

  /**
   * @param {string} text part of a name, or of an id
   * @param {boolean} live
   * @returns {Promise<Row[]>} the first that match
   */
  async findNodes(text, live) {
    const found = await this.peek('tree.search', {text: text.slice(text.lastIndexOf('/') + 1), live});
    return (found?.rows ?? []).filter((/** @type {Row} */ {node}) => node.toLowerCase().includes(text.toLowerCase()));
  }

  /**
   * Changes the world alone.
   * @param {Change[]} changes
   */
  async setLive(changes) {
    await Promise.all(changes.map(({node, property, value}) => this.edit('set', {id: node, property, value})));
  }

  /**
   * Shows changes in the picture until the next edit. With none, it takes them back.
   * @param {Change[]} changes
   */
  preview(changes) {
    if (changes.length) this.#isPreviewing = true;
    else this.#endPreview();
    this.#unsentPreview = changes;
    return this.#sendPreview();
  }

  /** @param {string} name of an image */
  address(name) {
    const path = name.replace(/^\//, '').split('/').map(encodeURIComponent).join('/');
    return `/asset/${path}?token=${encodeURIComponent(this.#token)}`;
  }

  #endPreview() {
    this.#isPreviewing = false;
    this.#unsentPreview = null;
    this.#dragRevision = undefined;
    this.#takeRevision();
  }

  #sendPreview = coalesced(async () => {
    const changes = this.#unsentPreview;
    this.#unsentPreview = null;
    if (changes) await this.peek('value.preview', {changes});
    if (this.#isPreviewing) this.#dragRevision ??= this.status.value?.revision;
    this.previews.value++;
  });

  /** The server answers in order, so this status comes after all that has been sent. */
  #catchUp() {
    this.turns.hold(this.connection.call('status').then((status) => this.#takeStatus(status)));
  }

  /** @param {Status} status */
  #takeStatus(status) {
    const before = this.status.value;
    renew(this.status, status);
    if ((this.mode.value === 'editing') !== (status.mode === 'editing')) this.live.value = status.mode !== 'editing';
    this.mode.value = status.mode;
    if (status.mode === 'editing') this.telemetry.value = null;
    if (before && status.root !== before.root && status.mode === 'editing') this.#followRoot(status);
    this.#takeRevision();
  }

  /** What a drag started from stays until it ends. */
  #takeRevision() {
    const status = this.status.value;
    if (status && !this.#isPreviewing)
      this.revision.value = `${this.#connections}.${status.revision}.${status.connected}`;
  }

  /** @param {Status} status */
  #followRoot({root, blueprint}) {
    this.selection.value =
      blueprint && root ? [root] : this.selection.value.filter((node) => `${node}/`.startsWith(`${root}/`));
  }

  #inspect = coalesced(async () => {
    if (this.#isPreviewing) return;
    const nodes = this.isLoaded ? this.selection.value : [];
    const found = (await Promise.all(nodes.map((node) => this.peek('inspect', {node})))).filter(Boolean);
    if (nodes !== this.selection.value && this.isLoaded) return;
    renew(this.inspected, found);
  });

  #survey = coalesced(async () => {
    if (this.isLoaded) renew(this.declarations, (await this.peek('declarations')) ?? this.declarations.value);
    renew(this.assets, (await this.peek('file.list')) ?? []);
    this.#check();
  });

  #check = coalesced(async () => renew(this.problems, await this.connection.call('problems')));
}
