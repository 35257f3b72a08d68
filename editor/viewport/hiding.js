// What the editor's camera leaves out. It is no part of the game, and lasts as long as the page.
import {coalesced} from '../base/signal.js';

/** @import {Session} from '../model/session.js' */
/** @import {Commands} from '../ui/commands.js' */

const MOST_ASKED = 50;

/**
 * A fade or a vignette would follow the editor's camera, and cover whatever it looked at.
 * @param {Session} session
 * @returns {Promise<string[]>}
 */
async function findCovers(session) {
  /** @type {string[]} */
  const ids = ((await session.peek('find', {component: 'std.parallax'})) ?? []).slice(0, MOST_ASKED);
  const verdicts = await Promise.all(
    ids.map(async (id) => {
      const [factor, layer] = await Promise.all(
        ['std.parallax.factor', 'std.sprite.layer'].map((property) => session.peek('get', {id, property})),
      );
      return layer > 0 && factor?.[0] === 0 && factor[1] === 0;
    }),
  );
  return ids.filter((_, index) => verdicts[index]);
}

/** @param {Session} session @param {Commands} commands */
export function registerHiding(session, commands) {
  const {hidden, selection} = session;
  /** @type {Set<string | null | undefined>} */
  const searched = new Set();
  session.revision.on(
    coalesced(async () => {
      const root = session.status.value?.root;
      if (!session.isLoaded || searched.has(root)) return;
      searched.add(root);
      const covers = await findCovers(session);
      if (covers.length) hidden.value = [...hidden.value, ...covers];
    }),
  );
  const toggle = () => {
    const others = hidden.value.filter((node) => !selection.value.includes(node));
    hidden.value = others.length < hidden.value.length ? others : [...others, ...selection.value];
  };
  commands.add('Viewport', {
    hide: {
      title: 'Hide or show in the editor',
      icon: 'hidden',
      keys: ['H'],
      enabled: () => session.inspected.value.some(({entity}) => entity),
      run: toggle,
    },
    unhide: {title: 'Show all that is hidden', enabled: () => hidden.value.length > 0, run: () => (hidden.value = [])},
  });
}
