// A section of the property grid for each component, and the chooser of those that may be added.
import {Refusal} from '../base/connection.js';
import {element, fill} from '../base/dom.js';
import {caption} from '../base/text.js';
import {Form} from '../controls/form.js';
import {bodyRows, layoutOf} from '../controls/rows.js';
import {LOOSE_TYPES, Slot} from '../controls/slots.js';
import {fold, partOf, toWritten} from '../model/values.js';
import {showDialog} from '../ui/dialogs.js';
import {showMenu, showPicker} from '../ui/popup.js';
import {button, iconButton} from '../ui/widgets.js';
import {PropertySlot} from './properties.js';

/** @import {Section} from '../controls/form.js' */
/** @import {Context} from '../controls/slots.js' */
/** @import {Component, Inspection} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Anchor} from '../ui/popup.js' */

/** Files write these as keys of their own, so they have sections of their own. */
export const LOGIC = ['threads', 'triggers', 'behaviors'];

/** @param {Inspection} target @param {string} name */
const componentOf = (target, name) => target.components.find((component) => component.name === name);

/** @param {Session} session @param {Inspection[]} targets */
const areLive = (session, targets) => session.changesWorld || !targets.every(({authored}) => authored);

/**
 * Some components cannot stand with their defaults, as a spawner needs something to spawn. This asks for the rest.
 * @param {Session} session
 * @param {Inspection[]} targets
 * @param {Component} component
 * @param {string} why
 */
function askForValues(session, targets, component, why) {
  const types = {...session.declarations.value.types, ...LOOSE_TYPES},
    property = component.name;
  let value = component.default;
  const build = () =>
    element(
      'div',
      {},
      bodyRows(
        new Slot({session, form, types}, property, component, [value], async ([changed]) => {
          value = changed;
          setTimeout(() => form.update());
        }),
      ),
    );
  /** @type {Form} */
  const form = new Form(session, () => [{shows: value, build}]);
  const reason = element('pre', {class: 'reason', role: 'alert'}, why);
  const submit = () => {
    const written = toWritten(value, types[component.type], types);
    const calls = targets.map(({node}) => ({method: 'value.override', params: {node, property, value: written}}));
    session.editAll(calls, `Add ${property}`).then(
      () => box.close(),
      (error) => fill(reason, error.message),
    );
  };
  const box = showDialog(
    `Add ${property}`,
    element(
      'div',
      'dialog-body',
      form.element,
      reason,
      element(
        'footer',
        {},
        button('Cancel', () => box.close()),
        button('Add', submit, {kind: 'primary'}),
      ),
    ),
  );
  form.update();
}

/** @param {Session} session @param {Inspection[]} targets @param {Component} component */
function add(session, targets, component) {
  const {name, default: value} = component;
  const lacking = targets.filter((target) => !componentOf(target, name));
  if (areLive(session, targets)) return session.setLive(lacking.map(({node}) => ({node, property: name, value})));
  const calls = lacking.map(({node}) => ({method: 'component.add', params: {node, component: name}}));
  return session
    .editAll(calls, `Add ${name}`)
    .catch((error) =>
      error instanceof Refusal && session.canEdit
        ? askForValues(session, lacking, component, error.message)
        : Promise.reject(error),
    );
}

/** @param {Session} session @param {Inspection[]} targets @param {string} component */
function remove(session, targets, component) {
  if (areLive(session, targets))
    return Promise.all(targets.map(({node}) => session.edit('remove', {id: node, component})));
  const calls = targets.map(({node}) => ({method: 'component.remove', params: {node, component}}));
  return session.editAll(calls, `Remove ${component}`);
}

/**
 * Offers the components that all of the selection may have, the game's own first.
 * @param {Session} session
 * @param {Anchor} anchor
 */
export function offerComponents(session, anchor) {
  const targets = session.inspected.value;
  const mayHave = (/** @type {Component} */ {attach_to: kinds}) =>
    !kinds.length || targets.every(({type}) => kinds.some((kind) => fold(kind) === fold(type ?? '')));
  const offered = session.declarations.value.components
    .filter((component) => component.can_edit !== false && !LOGIC.includes(component.name) && mayHave(component))
    .filter(({name}) => !targets.every((target) => componentOf(target, name)))
    .sort((a, b) => Number(a.package === 'std') - Number(b.package === 'std') || a.name.localeCompare(b.name));
  showPicker(
    anchor,
    'Add a component…',
    offered.map((component) => ({
      label: component.display_name ?? component.name,
      detail: component.description ?? '',
      icon: 'component',
      hint: component.category ?? (component.package === 'std' ? '' : component.package || 'this game'),
      run: () => add(session, targets, component),
    })),
  );
}

/** @param {Context} context @param {Inspection[]} targets @param {Component} component */
function componentSection(context, targets, component) {
  const {session, form} = context,
    {name, description} = component;
  const slot = new PropertySlot(
    context,
    targets,
    name,
    component,
    targets.map((each) => componentOf(each, name)?.value),
  );
  const isStruct = slot.type.kind === 'struct',
    isGroup = isStruct || ['list', 'map'].includes(slot.type.kind);
  const menu = iconButton('more', `Actions for ${slot.name}`, () =>
    showMenu(menu, slot.name, [
      {label: 'Revert what is set here', icon: 'undo', disabled: !slot.overriding.length, run: () => slot.revert()},
      {label: 'Remove component', icon: 'trash', disabled: slot.isReadOnly, run: () => remove(session, targets, name)},
    ]),
  );
  const heading = {id: name, title: component.display_name ?? caption(name), description};
  return form.section(heading, [isGroup && layoutOf(slot).adder, menu, isGroup && slot.origin()], () => {
    const rows = bodyRows(slot);
    return rows.some(Boolean) ? rows : element('p', 'hint', description ?? (isStruct ? 'It has no fields.' : 'Empty.'));
  });
}

/**
 * @param {Context} context
 * @param {Inspection[]} targets
 * @returns {Section[]} for the components that all of them have
 */
export function componentSections(context, targets) {
  const {session} = context,
    isLive = areLive(session, targets);
  // What a hook works out from other components is changed by changing those.
  const derived = ['derived', ...targets.flatMap((target) => componentOf(target, 'derived')?.value ?? [])].map((name) =>
    name.replace(/^std\./, ''),
  );
  return session.declarations.value.components
    .filter(
      ({name, can_edit}) =>
        targets.every((target) => componentOf(target, name)) &&
        (isLive || (can_edit !== false && !LOGIC.includes(name) && !derived.includes(name))),
    )
    .sort(
      (a, b) =>
        Number(b.name === 'transform') - Number(a.name === 'transform') ||
        Number(a.package === 'std') - Number(b.package === 'std'),
    )
    .map((component) => ({
      shows: [
        component.name,
        isLive,
        targets.map((target) => [
          target.node,
          componentOf(target, component.name),
          Object.keys(target.layers)
            .filter((property) => `${property}.`.startsWith(`${component.name}.`))
            .map((property) => partOf(target.layers, property)),
        ]),
      ],
      build: () => componentSection(context, targets, component),
    }));
}
