// The keys of a blueprint that are no component, described as types so that the same controls can edit them.
import {LOOSE_TYPES} from '../controls/slots.js';
import {LOGIC} from './components.js';

/** @import {Field, Inspection, Type, Value} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Types} from '../model/values.js' */

const EVENTS = ['start', 'tick', 'action', 'state-changed', 'collided', 'region-entered', 'region-exited'];

/** @param {string} name @param {string} type @param {string} [description] @param {Value} [start] @returns {Field} */
export const field = (name, type, description, start) => ({name, type, description, default: start});

/** @param {Field[]} fields @returns {Type} */
const keys = (...fields) => ({kind: 'struct', fields, isSparse: true});

/** @param {string} noun @param {string[]} values @returns {Type} */
export const oneLike = (noun, values) => ({kind: 'string', noun, values});

/** @param {Type['forms']} forms @returns {Type} */
export const either = (forms) => ({kind: 'any', forms});

// Those with no description go beside a step.
const STEPS = [
  field('wait', '@wait', 'Waits for a time, or for an event.', 1),
  field('set', '?map', 'Writes properties.', {visible: true}),
  field('increase', '?map', 'Adds to numbers, vectors or colours.', {'vars.count': 1}),
  field('tween', '@tween', 'Moves a property over time.', {property: 'position.y', by: 1, time: 1}),
  field('send', '@send', 'Sends an event.'),
  field('state', '@state-name', 'Enters a state.'),
  field('spawn', '@blueprint', 'Makes an entity.'),
  field('attach', '@blueprint', 'Lays a blueprint over the entity.'),
  field('detach', '@blueprint', 'Takes an attached blueprint off.'),
  field('destroy', '@entity', 'Destroys an entity.', 'self'),
  field('scene', '@scene-name', 'Changes the scene.'),
  field('call', '@function', 'Calls a function of a script.'),
  field('if', '?text', 'Chooses by a Lua expression.', {if: 'true', do: [{wait: 1}]}),
  field('while', '?text', 'Loops while a Lua expression holds.', {while: 'true', do: [{wait: 1}]}),
  field('repeat', '?', 'Loops so many times, or forever.', {repeat: 'forever', do: [{wait: 1}]}),
  field('start', '@name', 'Starts one of the threads.'),
  field('stop', '@name', 'Stops one of the threads.'),
  field('label', '@name', 'Marks where to go on from if the steps change.'),
  field('save', '@name', 'Saves to a slot.'),
  field('load', '@name', 'Loads a slot.'),
  field('quit', '?bool', 'Ends the game.', true),
  field('do', '@do'),
  field('else', '@do'),
  field('on', '@entity', undefined, 'parent'),
];

/** @type {Types} */
const FIXED = {
  '@duration': {kind: 'duration'},
  '@entity': {kind: 'entity'},
  '@blueprint': {kind: 'blueprint'},
  '@script': {kind: 'asset'},
  '@name': oneLike('a name', []),
  '@import': either({other: '@blueprint', list: '@imports'}),
  '@imports': {kind: 'list', element: '@blueprint', noun: 'blueprint'},
  '@wait': either({other: '@duration', map: '@wait-for'}),
  '@wait-for': keys(field('event', '@event'), field('time', '@duration', undefined, 1)),
  '@send': either({other: '@event', map: '?map'}),
  '@tween': keys(
    field('property', '?text'),
    field('to', '?', undefined, 0),
    field('by', '?', undefined, 1),
    field('from', '?', undefined, 0),
    field('time', '@duration', undefined, 1),
    field('ease', '@ease'),
  ),
  '@steps': {kind: 'list', element: '@step', noun: 'step'},
  '@do': either({list: '@steps', map: '@step'}),
  '@threads': either({list: '@steps', map: '@named-threads'}),
  '@named-threads': {kind: 'map', element: '@do', noun: 'thread'},
  '@triggers': either({list: '@trigger-list', map: '@trigger-map'}),
  '@trigger-list': {kind: 'list', element: '@trigger', noun: 'trigger', starter: {on: 'start', do: [{wait: 1}]}},
  '@trigger-map': {kind: 'map', element: '@reaction', noun: 'event'},
  '@reaction': either({other: '@state-name', list: '@steps', map: '@trigger'}),
  '@trigger': keys(
    field('on', '@event', 'The event.'),
    field('if', '?text', 'A Lua expression.', 'true'),
    field('state', '@state-name', 'The state to enter.'),
    field('do', '@do', 'Steps to start.'),
  ),
  '@behavior': keys(
    field('source', '@script', 'A Lua file.'),
    field('on', '@handlers', 'The function for each event.'),
  ),
  '@handlers': {kind: 'map', element: '@name', noun: 'event'},
  '@behaviors': {kind: 'map', element: '@behavior', noun: 'behaviour'},
  '@states': {kind: 'map', element: '@state', noun: 'state'},
};

/** @param {Session} session @param {Inspection} [target] @returns {Types} those that are declared, and these */
export function allTypes(session, target) {
  const {components, types, messages, steps} = session.declarations.value;
  const plain = components.filter(({name, can_edit}) => can_edit !== false && !LOGIC.includes(name));
  const patches = plain.map((component) => ({
    ...component,
    name: types[component.type].kind === 'struct' ? `+${component.name}` : component.name,
  }));
  const scripts = session.assets.value.filter(({kind}) => kind === 'script');
  const declaredSteps = steps.map((step) => field(step.name, step.type, step.description ?? 'A step of this game.'));
  return {
    ...types,
    ...LOOSE_TYPES,
    ...FIXED,
    '@ease': types.easing ?? LOOSE_TYPES['?text'],
    '@event': oneLike('an event', [...new Set([...EVENTS, ...messages.map(({name}) => name)])]),
    '@state-name': oneLike('a state', target?.states ?? []),
    '@scene-name': oneLike('a scene', session.status.value?.scenes.map(({name}) => name) ?? []),
    '@function': oneLike(
      'FILE#FUNCTION',
      scripts.map(({name}) => `${name}#`),
    ),
    '@component-name': oneLike(
      'a component',
      plain.map(({name}) => name),
    ),
    '@component-names': {kind: 'list', element: '@component-name', noun: 'component'},
    '@components': keys(...plain),
    '@patches': keys(...patches),
    '@step': {kind: 'step', isSparse: true, fields: [...STEPS, ...declaredSteps]},
    '@state': keys(
      field('threads', '@threads', 'Steps that run while it lasts.'),
      field('triggers', '@triggers', 'What events do while it lasts.'),
      field('exit', '@do', 'Steps that run as it is left.'),
      field('add', '@patches', 'Components that it brings.'),
      field('remove', '@component-names', 'Components that it takes away.'),
      field('persist', '@patches', 'Components that stay when it is left.'),
      field('behaviors', '@behaviors', 'Scripts that run while it lasts.'),
      field('import', '@import', 'Blueprints to start from.'),
      ...patches,
    ),
  };
}
