// The pane of the game's settings: game.yml with its scenes and input actions, and config.yml.
import {element} from '../base/dom.js';
import {coalesced} from '../base/signal.js';
import {Form} from '../controls/form.js';
import {bodyRows, fieldRow, layoutOf} from '../controls/rows.js';
import {WrittenSlot} from '../controls/slots.js';
import {findKey, isMap} from '../model/values.js';
import {button, emptyState, iconButton} from '../ui/widgets.js';
import {CONTROLS} from '../viewport/devices.js';
import {allTypes, either, field, oneLike} from './grammar.js';

/** @import {Section} from '../controls/form.js' */
/** @import {Actions} from '../model/actions.js' */
/** @import {Field, FileContents, Type} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Types} from '../model/values.js' */

const CONFIG_FILE = 'config.yml';

/** @param {Field[]} fields @returns {Type} */
const struct = (...fields) => ({kind: 'struct', fields});

/** @type {Types} */
const CONFIG_TYPES = {
  '@config': struct(field('graphics', '@graphics'), field('telemetry', '@telemetry')),
  '@graphics': struct(field('resolution', '?', '720p, 1080p or [width, height].', '720p'), field('fullscreen', '?bool'),
    field('vsync', '?bool', undefined, true), field('fsaa', '@fsaa'), field('debug', '?bool')),
  '@fsaa': {kind: 'enum', values: ['no', '2x', '4x', '8x', '16x']},
  '@telemetry': struct(field('dev_mode', '?bool', 'Lets the editor attach to the game while `diorama run` plays it.'),
    field('logging', '@logging', undefined, 'info'), field('profiling', '?bool')),
  '@logging': {kind: 'enum', values: ['no', 'trace', 'debug', 'info', 'warn', 'error']},
};

/** The declarations leave some fields as documents, though more is known of them. @param {Session} session */
function settingTypes(session) {
  const types = allTypes(session);
  /** @param {string} name @param {Record<string, string>} better @returns {Type} */
  const refined = (name, better) =>
    struct(...(types[name]?.fields ?? []).map((each) => ({...each, type: better[each.name] ?? each.type})));
  return {
    ...types, ...CONFIG_TYPES,
    '@game': refined('game-settings', {start: '@scene-name', input: '@actions', scenes: '@scenes'}),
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

/** @param {Session} session @param {Actions} actions */
export function makeSettings(session, actions) {
  /** @type {(FileContents | null)[]} */
  let [game, config] = [null, null];
  /** @returns {Section[]} */
  const sections = () => {
    const file = session.status.value?.game_file;
    if (!file || !isMap(game?.value)) return [{shows: null, build: () => emptyState('game', 'There are no settings yet')}];
    const context = {session, form, types: settingTypes(session)};
    const key = findKey(game.value, 'game');
    const root = new WrittenSlot(context, field('game', '@game'), key ? game.value[key] : game.value, key ? [key] : [],
      (edits) => session.edit('file.edit', {file, edits}));
    const fields = root.type.fields ?? [], apart = ['scenes', 'input'];
    const [scenes, input] = apart.map((name) => root.part(name, fields.find((each) => each.name === name) ?? field(name, '?')));
    const source = (/** @type {string} */ name) =>
      iconButton('source', `Open ${name}`, () => (session.place.value = {file: name, line: 1}));
    const player = new WrittenSlot(context, field('config', '@config'), config?.value ?? undefined, [], async (edits) => {
      const make = config ? [] : [{method: 'file.write', params: {file: CONFIG_FILE, text: 'graphics:\n  resolution: 720p\n'}}];
      return session.editAll([...make, {method: 'file.edit', params: {file: CONFIG_FILE, edits}}], `Edit ${CONFIG_FILE}`);
    });
    return [
      () => form.section({id: 'game', title: 'Game'}, [source(file)], () => [
        ...fields.filter(({name}) => !apart.includes(name)).map((each) => fieldRow(root.part(each.name, each))),
        element('div', 'row', button("The game's own components", () => (session.selection.value = ['game']), {icon: 'game'}))]),
      () => form.section({id: 'scenes', title: 'Scenes'}, [iconButton('add', 'New scene', () => actions.askForScene())],
        () => bodyRows(scenes)),
      () => form.section({id: input.id, title: 'Input actions'}, [layoutOf(input).adder], () => bodyRows(input)),
      () => form.section({id: 'config', title: 'What players may change'}, [!!config && source(CONFIG_FILE)],
        () => bodyRows(player)),
    ].map((build, index) => ({shows: [index, game?.version, config?.version], build}));
  };
  const form = new Form(session, sections);
  const read = coalesced(async () => {
    const file = session.status.value?.game_file;
    [game, config] = await Promise.all([file, CONFIG_FILE].map((name) => name && session.peek('file.read', {file: name})));
    form.update();
  });
  session.revision.on(read);
  return form.element;
}
