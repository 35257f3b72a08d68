// The slots of entities' properties, and the layers that their values come from.
import {classes, element} from '../base/dom.js';
import {stem} from '../base/text.js';
import {fieldRow} from '../controls/rows.js';
import {Slot} from '../controls/slots.js';
import {summary} from '../controls/text.js';
import {partOf, toWritten} from '../model/values.js';
import {showPopup} from '../ui/popup.js';
import {button, placeLink} from '../ui/widgets.js';

/** @import {Context} from '../controls/slots.js' */
/** @import {Field, Inspection, Layer, Value} from '../model/protocol.js' */

/** One property of each of the selected entities. */
export class PropertySlot extends Slot {
  /**
   * @param {Context} context
   * @param {Inspection[]} targets
   * @param {string} property
   * @param {Field} field
   * @param {Value[]} values
   */
  constructor(context, targets, property, field, values) {
    super(context, property, field, values, (changed, isPreview) => this.#send(changed, isPreview));
    this.targets = targets;
    this.canPreview = true;
  }

  /** @override @param {string | number} key @param {Field} field @returns {Slot} */
  part(key, field) {
    if (!['struct', 'map'].includes(this.type.kind)) return super.part(key, field);
    const property = this.id + (/^[\w-]+$/.test(String(key)) ? `.${key}` : `[${JSON.stringify(key)}]`);
    const values = this.values.map((value) => partOf(value, key));
    return this.adopt(new PropertySlot(this.context, this.targets, property, this.inherit(field), values));
  }

  /** @returns {Layer[] | undefined} those of the first entity, or none inside a value that counts as one */
  get layers() {
    return partOf(this.targets[0].layers, this.id);
  }

  /** @returns {Inspection[]} those for which something is written here */
  get overriding() {
    return this.targets.filter(({layers}) =>
      Object.entries(layers).some(
        ([property, list]) => `${property}.`.startsWith(`${this.id}.`) && list.some(({here}) => here),
      ),
    );
  }

  /** @param {Value} value */
  spell(value) {
    return toWritten(value, this.type, this.context.types, this.field.default);
  }

  revert() {
    const calls = this.overriding.map(({node}) => ({method: 'value.revert', params: {node, property: this.id}}));
    return this.context.session.editAll(calls, `Revert ${this.id}`);
  }

  /** @override */
  origin() {
    const {layers} = this;
    if (!layers || this.#isLive) return null;
    const winners = this.targets.map((target) => partOf(target.layers, this.id)?.at(-1));
    const names = new Set(winners.map((layer) => (layer ? (layer.here ? 'here' : stem(layer.file)) : 'default')));
    const [winner] = winners,
      text = names.size > 1 ? 'mixed' : [...names][0];
    const chip = element(
      'button',
      {
        class: classes('origin', winner && (winner.here ? 'here' : 'inherited')),
        'data-id': `origin ${this.id}`,
        'aria-label': `Origin of ${this.name}: ${text}`,
        'aria-haspopup': 'dialog',
        tabindex: winner ? 0 : -1,
        title: winner ? `From ${winner.file}:${winner.line}` : 'The declared default',
        click: () => showLayers(chip, this),
      },
      element('span', {}, text),
    );
    return chip;
  }

  get #isLive() {
    return this.context.session.changesWorld || !this.targets.every(({authored}) => authored);
  }

  /** @param {Value[]} values @param {boolean} isPreview */
  #send(values, isPreview) {
    const {session} = this.context,
      property = this.id;
    const changes = this.targets.map(({node}, index) => ({node, property, value: this.spell(values[index])}));
    if (isPreview) return session.preview(changes);
    if (this.#isLive) return session.setLive(changes);
    return session.editAll(
      changes.map((params) => ({method: 'value.override', params})),
      `Set ${property}`,
    );
  }
}

/** @param {PropertySlot} slot @param {Layer} layer @param {number} index @param {() => void} close */
function layerEntry(slot, layer, index, close) {
  const {
      context,
      id: property,
      targets: [{node}],
    } = slot,
    {session} = context;
  const source = new Slot(context, `layer ${index} ${property}`, slot.field, [layer.value], ([value]) =>
    session.edit('value.edit', {node, property, value: slot.spell(value), layer: index}).catch((error) => {
      close();
      throw error;
    }),
  );
  source.label = slot.label;
  source.name = `${slot.name} in ${layer.file}`;
  return element(
    'li',
    {class: layer.here ? 'here' : 'inherited'},
    element(
      'div',
      'layer-title',
      placeLink(layer, (place) => {
        close();
        session.place.value = place;
      }),
      element('span', 'summary', layer.here ? 'here' : 'edits reach all that use it'),
    ),
    slot.type.kind !== 'struct' && fieldRow(source),
  );
}

/**
 * Lists the layers, the winner first, each with a control that edits the value there.
 * @param {HTMLElement} anchor
 * @param {PropertySlot} slot
 */
function showLayers(anchor, slot) {
  const close = () => box.close();
  const closing = (/** @type {() => unknown} */ act) => () => {
    close();
    return act();
  };
  const layers = slot.targets.length === 1 ? (slot.layers ?? []) : [];
  const isHere = slot.overriding.length === slot.targets.length;
  const actions = [
    !isHere &&
      button(
        'Override here',
        closing(() => slot.change((value) => value)),
        {icon: 'rename'},
      ),
    slot.overriding.length > 0 &&
      button(
        'Revert',
        closing(() => slot.revert()),
        {icon: 'undo'},
      ),
  ];
  const box = showPopup(
    anchor,
    `Layers of ${slot.name}`,
    element(
      'div',
      'layers',
      element('header', {}, element('code', {}, slot.id), actions),
      element(
        'ol',
        {},
        layers.map((layer, index) => layerEntry(slot, layer, index, close)).reverse(),
        element(
          'li',
          {},
          element(
            'div',
            'layer-title',
            'Declared default',
            element('span', 'summary', summary(slot.spell(slot.field.default))),
          ),
        ),
      ),
    ),
  );
}
