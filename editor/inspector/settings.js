// The pane of the game's settings: game.yml with its scenes and input actions, and config.yml.
import {element} from '../base/dom.js';
import {coalesced} from '../base/signal.js';
import {Form} from '../controls/form.js';
import {bodyRows, fieldRow, layoutOf} from '../controls/rows.js';
import {WrittenSlot} from '../controls/slots.js';
import {findKey, isMap} from '../model/values.js';
import {emptyState, iconButton} from '../ui/widgets.js';
import {CONTROLS} from '../viewport/devices.js';
import {allTypes, either, field, oneLike} from './grammar.js';

/** @import {Context} from '../controls/slots.js' */
/** @import {Actions} from '../model/actions.js' */
/** @import {Field, FileContents, Type, Value} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Types} from '../model/values.js' */

const CONFIG_FILE = 'config.yml';

/** @param {Field[]} fields @returns {Type} */
const struct = (...fields) => ({kind: 'struct', fields});

/** @type {Types} */
const CONFIG_TYPES = {
  '@config': struct(field('graphics', '@graphics'), field('telemetry', '@telemetry')),
  '@graphics': struct(
    field('resolution', '?', '720p, 1080p or [width, height].', '720p'),
    field('fullscreen', '?bool'),
    field('vsync', '?bool', undefined, true),
    field('fsaa', '@fsaa'),
    field('debug', '?bool'),
  ),
  '@fsaa': {kind: 'enum', values: ['no', '2x', '4x', '8x', '16x']},
  '@telemetry': struct(
    field('dev_mode', '?bool', 'Lets the editor attach to the game while `diorama run` plays it.'),
    field('logging', '@logging', undefined, 'info'),
    field('profiling', '?bool'),
  ),
  '@logging': {kind: 'enum', values: ['no', 'trace', 'debug', 'info', 'warn', 'error']},
};

/**
 * The declarations leave some fields as documents, though more is known of them.
 * @param {Session} session
 * @returns {Types}
 */
function settingTypes(session) {
  const types = allTypes(session);
  /** @param {string} name @param {Record<string, string>} better @returns {Type} */
  const refined = (name, better) =>
    struct(...(types[name]?.fields ?? []).map((each) => ({...each, type: better[each.name] ?? each.type})));
  return {
    ...types,
    ...CONFIG_TYPES,
    '@game': refined('game-settings', {
      start: '@scene-name',
      input: '@actions',
      scenes: '@scenes',
      kits: '@names',
      blueprints: '@names',
      plugins: '@names',
    }),
    '@names': {kind: 'list', element: '@name'},
    '@scenes': {kind: 'list', element: '@scene', noun: 'scene'},
    '@scene': either({other: '?text', map: '@scene-settings'}),
    '@scene-settings': refined('scene-settings', {}),
    '@actions': {kind: 'map', element: '@action', noun: 'action', starter: {}},
    '@action': refined('input-action', {default: '@bindings'}),
    '@bindings': {kind: 'list', element: '@binding', noun: 'control'},
    '@binding': either({other: '@control'}),
    '@control': oneLike('a control, or a list such as [key.a, key.d]', CONTROLS),
  };
}

/** @param {Session} session @param {string} file */
const sourceButton = (session, file) =>
  iconButton('source', `Open ${file}`, () => (session.place.value = {file, line: 1}));

/** @param {Context} context @param {Actions} actions @param {string} file @param {Value} document */
function gameSections(context, actions, file, document) {
  const {session, form} = context,
    key = findKey(document, 'game');
  const root = new WrittenSlot(
    context,
    field('game', '@game'),
    key ? document[key] : document,
    key ? [key] : [],
    (edits) => session.edit('file.edit', {file, edits}),
  );
  const slots = (root.type.fields ?? []).map((each) => root.part(each.name, each));
  const [scenes, input] = ['scenes', 'input'].map((name) => slots.filter((slot) => slot.field.name === name)[0]);
  const selectRoot = () => (session.selection.value = ['game']);
  return [
    form.section({id: 'game', title: 'Game'}, [sourceButton(session, file)], () => [
      ...slots.filter((slot) => slot !== scenes && slot !== input).map((slot) => fieldRow(slot)),
      element(
        'p',
        'hint',
        'Its components are those of the node ',
        element('button', {class: 'link', click: selectRoot}, 'game'),
        '.',
      ),
    ]),
    form.section({id: scenes.id, title: 'Scenes'}, [iconButton('add', 'New scene', () => actions.askForScene())], () =>
      bodyRows(scenes),
    ),
    form.section({id: input.id, title: 'Input actions'}, [layoutOf(input).adder], () => bodyRows(input)),
  ];
}

/** @param {Context} context @param {FileContents | null} config null if the first edit is to make the file */
function configSection(context, config) {
  const {session, form} = context,
    file = CONFIG_FILE;
  const make = config ? [] : [{method: 'file.write', params: {file, text: 'graphics:\n  resolution: 720p\n'}}];
  const slot = new WrittenSlot(context, field('config', '@config'), config?.value ?? undefined, [], (edits) =>
    session.editAll([...make, {method: 'file.edit', params: {file, edits}}], `Edit ${file}`),
  );
  return form.section({id: 'config', title: 'What players may change'}, [!!config && sourceButton(session, file)], () =>
    bodyRows(slot),
  );
}

/** @param {Session} session @param {Actions} actions */
export function makeSettings(session, actions) {
  /** @type {(FileContents | null)[]} */
  let [game, config] = [null, null];
  const build = () => {
    const file = session.status.value?.game_file,
      context = {session, form, types: settingTypes(session)};
    if (!file || !isMap(game?.value) || !context.types['game-settings'])
      return emptyState('game', 'There are no settings yet');
    return element('div', {}, gameSections(context, actions, file, game.value), configSection(context, config));
  };
  /** @type {Form} */
  const form = new Form(session, () => [{shows: [game?.version, config?.version], build}]);
  const read = coalesced(async () => {
    const file = session.status.value?.game_file;
    [game, config] = await Promise.all(
      [file, CONFIG_FILE].map((name) => name && session.peek('file.read', {file: name})),
    );
    form.update();
  });
  session.revision.on(read);
  session.turns.views.push(read);
  return form.element;
}
