// Testing and packing the game, with what they print.
import {element, fill} from '../base/dom.js';
import {baseName} from '../base/text.js';
import {ask, notify} from '../ui/dialogs.js';
import {Feed} from './feed.js';

/** @import {Session} from '../model/session.js' */
/** @import {Commands} from '../ui/commands.js' */

const WORDS = {
  test: {running: 'Testing', done: 'The tests passed', failed: 'The tests failed'},
  pack: {running: 'Packing', done: 'The game is packed', failed: 'Packing failed'},
};

/** @param {HTMLProgressElement} progress @param {string} [line] which may end in a percentage */
function showShare(progress, line) {
  const percent = line?.match(/ (\d+)%$/)?.[1];
  if (percent) progress.value = Number(percent) / 100;
  else progress.removeAttribute('value');
}

/** @param {Session} session @param {(out: string) => Promise<void>} pack */
function askToPack(session, pack) {
  const value = `${baseName(session.status.value?.folder ?? '') || 'game'}.zip`;
  ask(
    {title: 'Pack the game', label: 'File', action: 'Pack', value, hint: "It is written in the game's folder."},
    pack,
  );
}

/** @param {Session} session @param {Commands} commands @param {() => void} reveal shows this panel */
export function makeTasks(session, commands, reveal) {
  const progress = element('progress', {'aria-label': 'Progress', hidden: true});
  const outcome = element('span', {role: 'status'});
  const isIdle = () => session.isLoaded && !session.status.value?.task;
  let passed = 0,
    failed = 0,
    isCancelled = false;
  /** @param {keyof typeof WORDS} name @param {string} [out] */
  const start = async (name, out) => {
    feed.clear();
    passed = failed = 0;
    isCancelled = false;
    outcome.className = '';
    fill(outcome, `${WORDS[name].running}…`);
    reveal();
    await session.call('task.start', {name, out}).catch((error) => {
      fill(outcome);
      throw error;
    });
  };
  commands.add('Game', {
    test: {title: 'Run the tests', icon: 'test', keys: ['T'], enabled: isIdle, run: () => start('test')},
    pack: {
      title: 'Pack the game…',
      icon: 'pack',
      enabled: isIdle,
      run: () => askToPack(session, (out) => start('pack', out)),
    },
    'cancel-task': {
      title: 'Cancel the task',
      icon: 'close',
      enabled: () => !!session.status.value?.task,
      run: () => {
        isCancelled = true;
        return session.call('task.cancel');
      },
    },
  });
  const cancel = commands.button('cancel-task', 'Cancel');
  const feed = new Feed(
    session,
    'Output',
    ['test', 'What testing and packing print shows here'],
    [progress, cancel, outcome],
  );
  session.status.watch((status) => (progress.hidden = cancel.hidden = !status?.task));
  session.connection.on('task', (/** @type {{name: keyof typeof WORDS, line?: string, status?: number}} */ news) => {
    const {name, line, status} = news;
    showShare(progress, line);
    if (line !== undefined) {
      const tone = line.startsWith('ok ') ? 'good' : /^FAIL |error:/.test(line) ? 'error' : '';
      passed += Number(tone === 'good');
      failed += Number(line.startsWith('FAIL '));
      feed.add([{text: line, tone}]);
      if (name === 'test') fill(outcome, `Testing… ${passed} passed, ${failed} failed`);
      return;
    }
    if (status && isCancelled) {
      fill(outcome, 'Cancelled');
      return;
    }
    outcome.className = status ? 'error' : 'good';
    fill(outcome, WORDS[name][status ? 'failed' : 'done']);
    if (!feed.element.offsetParent) notify(WORDS[name][status ? 'failed' : 'done'], status ? 'See Output.' : undefined);
  });
  return feed.element;
}
