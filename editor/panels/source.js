// A file's text, where problems and layers lead, and where a broken file can be mended.
import {classes, element, fill} from '../base/dom.js';
import {coalesced} from '../base/signal.js';
import {showDialog} from '../ui/dialogs.js';
import {icon} from '../ui/icons.js';
import {button} from '../ui/widgets.js';

/** @import {FileContents, Place} from '../model/protocol.js' */
/** @import {Session} from '../model/session.js' */
/** @import {Commands} from '../ui/commands.js' */

const LINE_HEIGHT = 18;
const LINE_END = /\r\n|\r|\n/;
const LONGEST_COLORED = 400;

const STRING = String.raw`(?<string>"(?:[^"\\]|\\.)*"|(?<!\w)'[^']*')`;
const NUMBER = String.raw`(?<number>(?<![\w.-])-?\d[\d.]*(?:deg|rad|ms|s)?(?![\w-]))`;
const DATA = new RegExp(
  String.raw`(?<comment>(?<!\S)(?:#|//).*)|(?<key>[+-]?[\w.][\w.#-]*(?=:(?:\s|$)))|${STRING}|${NUMBER}`,
  'g',
);
const KEYWORDS = 'and|break|do|else|elseif|end|for|function|if|in|local|not|or|repeat|return|then|until|while';
const LUA = new RegExp(String.raw`(?<comment>--.*)|${STRING}|${NUMBER}|(?<key>\b(?:${KEYWORDS})\b)`, 'g');

/** @param {string} line @param {RegExp} tokens */
function colored(line, tokens) {
  let end = 0;
  const parts = [...line.slice(0, LONGEST_COLORED).matchAll(tokens)].flatMap((match) => {
    const before = line.slice(end, match.index),
      kind = Object.entries(match.groups ?? {}).find(([, text]) => text)?.[0];
    end = match.index + match[0].length;
    return [before, element('span', `token-${kind}`, match[0])];
  });
  return [...parts, line.slice(end)];
}

/**
 * A text area makes every line end a line feed.
 * @param {string} typed
 * @param {string} original whose line ends stay
 */
export function withLineEnds(typed, original) {
  const lines = typed.split('\n'),
    old = original.split(LINE_END),
    ends = original.match(new RegExp(LINE_END, 'g')) ?? [];
  const firstChange = lines.findIndex((line, index) => line !== old[index]);
  return lines
    .map((line, index) => {
      const counterpart = firstChange < 0 || index <= firstChange ? index : index + old.length - lines.length;
      return index === lines.length - 1 ? line : line + (ends[counterpart] ?? ends[0] ?? '\n');
    })
    .join('');
}

export class Source {
  /** @type {(FileContents & {file: string}) | null} */
  #contents = null;
  /** @type {string[]} */
  #lines = [];
  #markedLine = 0;
  #title = element('span', 'source-title');
  #note = element('span', 'summary');
  #paint = element('div', {class: 'source-paint', 'aria-hidden': true});
  #area = element('textarea', {'aria-label': 'Source text', spellcheck: 'false', wrap: 'off', autocapitalize: 'off'});

  /** @param {Session} session @param {Commands} commands */
  constructor(session, commands) {
    this.session = session;
    this.commands = commands;
    commands.add('Files', {
      save: {
        title: 'Save the text',
        icon: 'check',
        keys: ['Ctrl+S'],
        anywhere: true,
        enabled: () => this.#isChanged,
        run: () => this.#save(),
      },
      'close-source': {
        title: 'Close the text',
        icon: 'close',
        enabled: () => !!this.#contents,
        run: () => this.#leave(async () => this.#show(null)),
      },
    });
    this.element = element(
      'section',
      {class: 'source column', 'aria-label': 'Source', hidden: true},
      element(
        'header',
        'pane-tools',
        icon('file'),
        this.#title,
        this.#note,
        element('span', 'spacer'),
        commands.button('save', 'Save'),
        commands.button('close-source'),
      ),
      element('div', 'source-body', this.#paint, this.#area),
    );
    this.#area.addEventListener('input', () => this.#takeText());
    this.#area.addEventListener('scroll', () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.#area);
    addEventListener('beforeunload', (event) => this.#isChanged && event.preventDefault());
    session.place.on((place) => place && this.#open(place));
    session.problems.on(() => this.#draw());
    session.revision.on(
      coalesced(async () => {
        const file = this.#contents?.file,
          fresh = file && (await session.peek('file.read', {file}));
        if (!fresh || file !== this.#contents?.file || fresh.version === this.#contents?.version) return;
        if (this.#isChanged) fill(this.#note, 'changed by someone else meanwhile');
        else this.#show({...fresh, file});
      }),
    );
  }

  get #isChanged() {
    return !!this.#contents && withLineEnds(this.#area.value, this.#contents.text) !== this.#contents.text;
  }

  /** @param {() => Promise<unknown>} go what to do once nothing would be lost */
  #leave(go) {
    if (!this.#isChanged) return go();
    const answer = (/** @type {boolean} */ saves) => async () => {
      box.close();
      if (saves) await this.#save();
      await go();
    };
    const box = showDialog(
      `Save ${this.#contents?.file}?`,
      element(
        'div',
        'dialog-body',
        element(
          'footer',
          {},
          button('Discard the changes', answer(false)),
          button('Save', answer(true), {kind: 'primary'}),
        ),
      ),
    );
    return undefined;
  }

  /** @param {Place} place */
  #open({file, line, column = 1}) {
    const isOpen = file === this.#contents?.file,
      area = this.#area;
    const go = async () => {
      if (!isOpen) this.#show({...(await this.session.call('file.read', {file})), file});
      const offset = this.#lines
        .slice(0, Math.max(0, line - 1))
        .reduce((sum, text) => sum + text.length + 1, column - 1);
      this.#markedLine = line;
      area.setSelectionRange(offset, offset);
      area.focus();
      area.scrollTop = (line - 1) * LINE_HEIGHT - area.clientHeight / 3;
      this.#draw();
    };
    return isOpen ? go() : this.#leave(go);
  }

  async #save() {
    if (!this.#contents) return;
    const {file, version} = this.#contents,
      text = withLineEnds(this.#area.value, this.#contents.text);
    await this.session.edit('file.write', {file, text, version});
    this.#contents = {...(await this.session.call('file.read', {file})), file};
    this.#takeText();
  }

  /** @param {(FileContents & {file: string}) | null} contents */
  #show(contents) {
    const {scrollTop, selectionStart} = this.#area;
    this.#contents = contents;
    this.element.hidden = !contents;
    Object.assign(this.#area, {value: contents?.text ?? '', readOnly: !contents?.writable});
    this.#area.setSelectionRange(selectionStart, selectionStart);
    this.#area.scrollTop = scrollTop;
    fill(this.#title, contents?.file);
    this.#takeText();
  }

  #takeText() {
    this.#lines = this.#area.value.split('\n');
    fill(this.#note, this.#area.readOnly ? 'read-only' : this.#isChanged && 'not saved');
    this.commands.refresh();
    this.#draw();
  }

  /** The text area's own letters are clear, and the lines in sight are painted under them. */
  #draw() {
    const {scrollTop, scrollLeft, clientHeight} = this.#area,
      file = this.#contents?.file ?? '';
    const first = Math.floor(scrollTop / LINE_HEIGHT),
      tokens = file.endsWith('.lua') ? LUA : DATA;
    const problems = this.session.problems.value.filter((problem) => problem.file === file);
    this.#paint.style.top = `${first * LINE_HEIGHT - scrollTop}px`;
    this.#paint.style.setProperty('--scrolled', `${-scrollLeft}px`);
    fill(
      this.#paint,
      this.#lines.slice(first, first + clientHeight / LINE_HEIGHT + 2).map((text, offset) => {
        const number = first + offset + 1,
          problem = problems.find(({line}) => line === number);
        return element(
          'div',
          classes('source-line', number === this.#markedLine && 'marked', problem?.severity),
          element('span', 'line-number', number),
          element('span', 'line-text', colored(text, tokens), problem && element('em', {}, problem.message)),
        );
      }),
    );
  }
}
