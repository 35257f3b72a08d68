// The sections for what a node has besides components: imports, parameters, states, threads, triggers and scripts.
import {element} from '../base/dom.js';
import {shortName} from '../base/text.js';
import {bodyRows, fieldRow, layoutOf} from '../controls/rows.js';
import {WrittenSlot} from '../controls/slots.js';
import {findKey, isMap, partOf} from '../model/values.js';
import {iconButton, placeLink} from '../ui/widgets.js';
import {field} from './grammar.js';

/** @import {Section} from '../controls/form.js' */
/** @import {Context} from '../controls/slots.js' */
/** @import {Edit, Field, Inspection} from '../model/protocol.js' */

/** @type {Record<string, string[] | undefined>} */
const ALIASES = {
  import: ['imports', 'modules', 'merge', 'archetypes', 'extends', 'exemplar'],
  threads: ['do', 'execute'],
};

/** @param {Context} context @param {Inspection} target @param {Field} wanted */
function slotFor(context, {node, keys}, wanted) {
  const names = [wanted.name, ...(partOf(ALIASES, wanted.name) ?? [])];
  // `state` is short for `states` or for `default-state`, by what it holds.
  const stateKey = findKey(keys, 'state'),
    stateMeans = isMap(partOf(keys, stateKey ?? '')) ? 'states' : 'default-state';
  const key = findKey(keys, ...names) ?? (wanted.name === stateMeans && stateKey ? stateKey : wanted.name);
  /** @param {Edit[]} edits */
  const send = (edits) => context.session.edit('node.edit', {node, edits});
  return new WrittenSlot(context, wanted, partOf(keys, key), [key], send);
}

/** @param {Context['session']} session @param {string} blueprint */
const blueprintLink = (session, blueprint) =>
  element('button', {class: 'link', click: () => session.call('open', {blueprint})}, shortName(blueprint));

/** @param {WrittenSlot} slot */
function remover(slot) {
  const made = iconButton('close', `Remove ${slot.name}`, () => slot.send([{op: 'remove', path: slot.path}]));
  made.classList.add('on-hover');
  return !slot.isUnset && made;
}

/** @param {Context} context @param {Inspection} target */
function nodeSection(context, target) {
  const {kind, keys} = target,
    isPlain = kind !== 'group' && kind !== 'instance';
  const isTemplate = kind === 'template' || partOf(keys, 'type') === 'template';
  const imports = slotFor(context, target, field('import', '@import', 'The blueprints that it builds on.'));
  const isBuiltElsewhere = target.inherited && !!target.blueprint && imports.isUnset;
  const fields = [
    isTemplate && field('source', '@blueprint', 'The blueprint of its instances.'),
    isPlain &&
      !isTemplate && {...field('type', '?text', 'What `attach-to` asks for.', target.type ?? ''), display_name: 'Kind'},
    kind !== 'instance' && field('comment', '?text'),
  ];
  const slots = [
    isPlain && (imports.isUnset ? imports.as('@blueprint') : imports),
    ...fields.map((each) => each && slotFor(context, target, each)),
  ];
  return context.form.section(
    {id: '@node', title: 'Node', startsOpen: !!target.blueprint || !target.entity},
    [],
    () => [
      isBuiltElsewhere &&
        element('p', 'hint', 'It is built on ', blueprintLink(context.session, target.blueprint ?? ''), '.'),
      ...slots.map((slot) => slot && fieldRow(slot)),
    ],
  );
}

/** @param {Context} context @param {Inspection} target */
function parameterSection(context, target) {
  return context.form.section({id: '@parameters', title: 'Parameters'}, [], () =>
    target.parameters.map((parameter) => {
      const given = partOf(target.keys, findKey(target.keys, parameter.name) ?? '') ?? parameter.default;
      const isVector = Array.isArray(given) && given.every((each) => typeof each === 'number') && `vec${given.length}`;
      const type =
        [typeof given === 'number' && '?number', isVector, /^#[\da-f]{6}(..)?$/i.test(given) && 'color'].find(
          (name) => name && context.types[name],
        ) || '?';
      const usual = type === 'color' ? undefined : parameter.default;
      const slot = slotFor(context, target, {
        ...field(parameter.name, type, undefined, usual),
        display_name: parameter.name,
      });
      const shown =
        slot.isUnset && type === 'color' ? slotFor(context, target, {...slot.field, type: '?', default: given}) : slot;
      return fieldRow(shown, 'default' in parameter && remover(slot));
    }),
  );
}

/**
 * @param {Context} context
 * @param {Inspection} target
 * @param {string} name of a component
 * @returns {HTMLElement | false}
 */
function inheritedNote({session}, target, name) {
  /** @type {import('../model/protocol.js').Layer[]} */
  const layers = (partOf(target.layers, name === 'states' ? 'state' : name) ?? []).filter(
    (/** @type {{here: boolean}} */ {here}) => !here,
  );
  const own = Object.keys(partOf(target.keys, name) ?? {});
  const names =
    name === 'states'
      ? target.states.filter((state) => !own.includes(state))
      : layers.length
        ? Object.keys(target.components.find((component) => component.name === name)?.value ?? {})
        : [];
  const {blueprint} = target;
  return (
    names.length > 0 &&
    element(
      'p',
      'hint inherited-note',
      `It has ${names.join(', ')} from `,
      layers.length
        ? layers
            .filter((layer, index) => layers.findIndex(({file}) => file === layer.file) === index)
            .map((layer) => placeLink(layer, (place) => (session.place.value = place)))
        : !blueprint && 'a blueprint',
      !!blueprint && !layers.length && blueprintLink(session, blueprint),
    )
  );
}

/**
 * @param {Context} context
 * @param {Inspection} target
 * @param {Field} wanted
 * @param {Field[]} [companions] rows before its own
 */
function groupSection(context, target, wanted, companions = []) {
  const slot = slotFor(context, target, wanted),
    note = inheritedNote(context, target, wanted.name);
  const before = companions
    .map((each) => slotFor(context, target, each))
    .filter((each) => !each.isUnset || (each.field.name === 'default-state' && target.states.length));
  const isEmpty = slot.isUnset && !note && !before.length;
  const heading = {id: slot.id, title: slot.label, description: wanted.description};
  const made = context.form.section(heading, [remover(slot), layoutOf(slot).adder], () => [
    note,
    ...before.map((each) => fieldRow(each, remover(each))),
    ...(slot.isUnset ? [] : bodyRows(slot)),
  ]);
  made.classList.toggle('vacant', isEmpty);
  return made;
}

/**
 * @param {Context} context
 * @param {Inspection} target
 * @returns {{above: Section[], below: Section[]}} the components
 */
export function keySections(context, target) {
  const {node, kind, keys, states, parameters, layers} = target;
  /** @param {string} name @param {() => HTMLElement} build @returns {Section} */
  const section = (name, build) => ({shows: [name, node, keys, states, parameters, partOf(layers, name)], build});
  /** @param {Field} wanted @param {Field[]} [companions] */
  const group = (wanted, companions) => section(wanted.name, () => groupSection(context, target, wanted, companions));
  const above = [
    ...(kind === 'instance' ? [] : [section('node', () => nodeSection(context, target))]),
    ...(parameters.length && kind === 'instance' && !target.inherited
      ? [section('parameters', () => parameterSection(context, target))]
      : []),
  ];
  if (kind === 'group') return {above, below: [group(field('defaults', '@components', 'Components for its members.'))]};
  if (kind === 'instance') return {above, below: []};
  const shared =
    kind === 'template'
      ? [
          group(
            field('components', '@patches', 'Laid over each instance.'),
            (context.types['@patches'].fields ?? []).flatMap((each) => [
              each,
              ...(each.name[0] === '+' ? [{...each, name: each.name.slice(1)}] : []),
            ]),
          ),
        ]
      : [];
  return {
    above,
    below: [
      ...shared,
      group(field('states', '@states', 'Layers of which it has one at a time.'), [
        field('default-state', '@state-name'),
      ]),
      group(field('threads', '@threads', 'Steps that run over time.')),
      group(field('triggers', '@triggers', 'What events do to it.')),
      group({...field('behaviors', '@behaviors', 'Its scripts.'), display_name: 'Behaviours'}, [
        {...field('behavior', '@behavior'), display_name: 'main'},
      ]),
    ],
  };
}
