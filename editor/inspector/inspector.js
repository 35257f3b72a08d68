// The pane of properties, for whatever is selected.
import {element} from '../base/dom.js';
import {watchAll} from '../base/signal.js';
import {plural} from '../base/text.js';
import {Form} from '../controls/form.js';
import {dropDown} from '../controls/references.js';
import {Slot} from '../controls/slots.js';
import {textBox} from '../controls/text.js';
import {iconOf, isRoot} from '../model/actions.js';
import {icon} from '../ui/icons.js';
import {button, emptyState, placeLink} from '../ui/widgets.js';
import {componentSections, offerComponents} from './components.js';
import {allTypes, field} from './grammar.js';
import {keySections} from './keys.js';

/** @import {Section} from '../controls/form.js' */
/** @import {Context} from '../controls/slots.js' */
/** @import {Actions} from '../model/actions.js' */
/** @import {Inspection} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Commands} from '../ui/commands.js' */

/** @param {Context} context @param {Actions} actions @param {Inspection} target */
function nameBox(context, actions, target) {
  const canRename = target.authored && !target.inherited && !isRoot(target) && !context.session.changesWorld;
  const slot = new Slot(context, '@name', field('name', '?text'), [target.name], ([name]) =>
    context.session.turns.take(() => actions.rename(target.node, name)),
  );
  slot.name = 'Node name';
  return canRename ? textBox(slot, target.name, (name) => slot.set(name.trim())) : element('h2', {}, target.name);
}

/** @param {Context} context @param {Inspection} target */
function stateRow(context, {node, state, states}) {
  const slot = new Slot(context, '@state', field('state', '?text'), [state], ([value]) =>
    context.session.setLive([{node, property: 'state', value}]),
  );
  return element(
    'div',
    'row',
    element('div', 'label', 'State'),
    element(
      'div',
      'control',
      dropDown(slot, states, state, (name) => slot.set(name)),
    ),
  );
}

/** @param {Context} context @param {Actions} actions @param {Inspection[]} targets */
function heading(context, actions, targets) {
  const {session} = context,
    [target] = targets,
    {node, kind, place} = target;
  if (targets.length > 1) {
    return element(
      'div',
      'subject',
      element('div', 'subject-name', icon('layers'), element('h2', {}, plural(targets.length, 'node'))),
      element('p', 'hint', 'These are the components that all of them have.'),
    );
  }
  const scene = session.status.value?.scenes.find(({name}) => `${node}/`.startsWith(`${name}/`))?.name;
  const isElsewhere = !target.entity && kind !== 'group' && kind !== 'template';
  return element(
    'div',
    'subject',
    element(
      'div',
      'subject-name',
      icon(iconOf(target)),
      nameBox(context, actions, target),
      element('span', 'tag', kind),
    ),
    element(
      'div',
      'subject-place',
      element('code', {title: node}, node),
      place && placeLink(place, (wanted) => (session.place.value = wanted)),
    ),
    session.changesWorld && element('p', 'callout', 'Changes made here last until you stop.'),
    session.changesWorld && target.states.length > 0 && stateRow(context, target),
    isElsewhere && !!scene && button(`Open ${scene} to see its components`, () => session.call('open', {scene})),
    kind === 'template' && button('Add an instance', () => actions.addInstance(target), {icon: 'add'}),
  );
}

/** @param {Session} session @param {Commands} commands @param {Actions} actions */
export function makeInspector(session, commands, actions) {
  const canAdd = () => session.inspected.value.length > 0 && session.inspected.value.every(({entity}) => entity);
  const adder = button('Add component', () => session.turns.take(() => offerComponents(session, adder)), {
    icon: 'add',
    kind: 'wide',
  });
  /** @returns {Section[]} */
  const sections = () => {
    const targets = session.inspected.value,
      [first] = targets;
    if (!first) {
      return [
        {
          shows: null,
          build: () =>
            emptyState(
              'component',
              'Nothing is selected',
              element('p', {}, 'Click something in the viewport or the tree to see its properties.'),
            ),
        },
      ];
    }
    const context = {session, form, types: allTypes(session, first)};
    const {above, below} =
      targets.length === 1 && first.authored && !session.changesWorld
        ? keySections(context, first)
        : {above: [], below: []};
    const subject = targets.map(({node, name, kind, place, entity, state, children}) => [
      node,
      name,
      kind,
      place,
      entity,
      state,
      children,
    ]);
    return [
      {shows: [subject, session.changesWorld], build: () => heading(context, actions, targets)},
      ...above,
      ...(canAdd() ? [...componentSections(context, targets), {shows: 'add', build: () => adder}] : []),
      ...below,
    ];
  };
  const form = new Form(session, sections);
  commands.add('Nodes', {
    'add-component': {
      title: 'Add a component…',
      icon: 'component',
      keys: ['Shift+C'],
      enabled: canAdd,
      run: () => offerComponents(session, null),
    },
  });
  watchAll([session.inspected, session.live, session.mode], () => form.update());
  return form.element;
}
