// What `check` finds, each leading to its place.
import {element, fill} from '../base/dom.js';
import {icon} from '../ui/icons.js';
import {emptyState, placeLink} from '../ui/widgets.js';

/** @import {Place, Problem} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */

const MOST_SHOWN = 500;

/** @param {Problem} problem @param {(place: Place) => unknown} open */
function entry(problem, open) {
  const {file, line, column, severity, message, hint, text, related, chain} = problem;
  const notes = [...(related ?? []), ...(chain ?? [])];
  return element(
    'li',
    `problem ${severity}`,
    element(
      'button',
      {class: 'problem-head', disabled: !file, click: () => open({file, line, column})},
      icon(severity === 'error' || severity === 'warning' ? severity : 'info'),
      element('span', 'problem-message', message, !!hint && element('span', 'summary', ` — ${hint}`)),
      !!text && element('code', {}, text.trim()),
      !!file && element('span', 'link', line ? `${file}:${line}` : file),
    ),
    notes.map((note) => element('div', 'problem-note', note.message, ' ', placeLink(note, open))),
  );
}

/** @param {Session} session */
export function makeProblems(session) {
  const panel = element('div', 'scrolling'),
    badge = element('span');
  session.problems.watch((problems) => {
    const count = problems.filter(({severity}) => severity !== 'note').length;
    badge.className = `badge ${problems.some(({severity}) => severity === 'error') ? 'error' : 'warning'}`;
    badge.textContent = count ? String(count) : '';
    fill(
      panel,
      !problems.length
        ? emptyState('check', 'No problems')
        : element(
            'ul',
            'problems',
            problems.slice(0, MOST_SHOWN).map((problem) => entry(problem, (place) => (session.place.value = place))),
            problems.length > MOST_SHOWN && element('li', 'hint', `And ${problems.length - MOST_SHOWN} more.`),
          ),
    );
  });
  return {panel, badge};
}
