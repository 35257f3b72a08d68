// Starts `diorama edit` on a game in a folder of its own, and drives its page in Chromium.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {chromium} from 'playwright-core';
import {addLatency} from './latency.js';

const SOURCE = fileURLToPath(new URL('../..', import.meta.url));
export const COMMAND = process.env.DIORAMA ?? path.join(SOURCE, 'build/diorama');
// Only a test that fails waits this long, and the machine may be very busy.
const PATIENCE_MS = 90_000;

let launching;
const closing = [];
/** What the page has thrown since the editor started. */
const faults = [];

/** The page is laid out and takes input as ever, but nobody looks at the screen: `colorAt` reads the canvas itself. */
function leaveScreenBlank() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('body, dialog, ::backdrop {opacity: 0} * {caret-color: transparent}');
  document.adoptedStyleSheets = [sheet];
}

async function launch() {
  const found = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)))
    .find((candidate) => fs.existsSync(candidate));
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  const browser = await chromium.launch({executablePath: process.env.CHROMIUM ?? found, args});
  const page = await browser.newPage({viewport: {width: 1280, height: 800}});
  await page.addInitScript(addLatency, Number(process.env.DIORAMA_LATENCY_SEED ?? 0));
  await page.addInitScript(leaveScreenBlank);
  // Or Chromium would send a copy of each picture on the socket to Playwright, which has no public switch for that.
  await page._connection.toImpl(page).delegate._mainFrameSession._client.send('Network.disable');
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  page.on('dialog', (dialog) => {
    if (dialog.type() !== 'beforeunload') faults.push(`a script opened a dialog: ${dialog.message()}`);
    return dialog.accept();
  });
  return page;
}

/** One tab serves all the tests, since a new one takes longer than most of them. */
const sharedPage = () => (launching ??= launch());

export async function closeAll() {
  await (await launching)?.context().browser().close();
  await Promise.all(closing);
}

/** Tries the check until it passes: ever less often, so that a busy machine is not made busier. */
export async function eventually(check) {
  for (const start = Date.now(); ; await sleep(30 + Math.min((Date.now() - start) / 2, 500))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > start + PATIENCE_MS) throw error;
    }
  }
}

export const becomes = (read, expected) => eventually(async () => assert.deepEqual(await read(), expected));

/** The page may be making the element anew just then. */
export const pointIn = (locator, share = 0.5) =>
  eventually(async () => {
    const {x, y, width, height} = await locator.boundingBox();
    return {x: x + width / 2, y: y + height * share};
  });

/** Much cheaper than asking by role or label, which works out the name of every element. */
const labelled = (name) => `[aria-label=${JSON.stringify(name)}]`;

/** Runs in the page, where waiting costs nothing. Gives the titles once they are this one, or else after a while. */
const awaitTitle = (name) =>
  new Promise((resolve) => {
    const titles = () =>
      [...document.querySelectorAll('.subject-name :is(input, h2)')].map((each) => each.value ?? each.textContent);
    const finish = () => {
      observer.disconnect();
      resolve(titles());
    };
    const look = () => titles()[0] === name && finish();
    const observer = new MutationObserver(look);
    observer.observe(document.body, {childList: true, subtree: true});
    setTimeout(finish, 2000);
    look();
  });

class Editor {
  /** `files` maps paths to their text, and `preferences` the page's own names for those to values. */
  static async start(files, preferences) {
    const editor = new Editor();
    editor.home = fs.mkdtempSync(path.join(os.tmpdir(), 'diorama-page-'));
    editor.folder = path.join(editor.home, 'game');
    editor.environment = {
      ...process.env,
      // Software GL would spend longer on optimising its shaders than on these few frames.
      GALLIVM_PERF: 'nopt',
      XDG_RUNTIME_DIR: editor.home,
      XDG_CONFIG_HOME: editor.home,
      XDG_DATA_HOME: editor.home,
    };
    fs.mkdirSync(editor.folder);
    for (const [name, text] of Object.entries(files)) editor.write(name, text);
    await editor.#open(preferences).catch((error) => {
      editor.close();
      throw error;
    });
    return editor;
  }

  async #open(preferences) {
    this.server = spawn(COMMAND, ['edit', this.folder, '--port', '0', '--no-browser'], {
      env: this.environment,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const printed = once(readline.createInterface(this.server.stdout), 'line', {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    this.page = await sharedPage();
    await this.page.context().clearCookies();
    faults.length = 0;
    [this.address] = await printed;
    for (const [key, value] of Object.entries(preferences)) {
      const cookie = {name: `diorama-${key}`, value: encodeURIComponent(JSON.stringify(value)), url: this.address};
      await this.page.context().addCookies([cookie]);
    }
    await this.page.goto(this.address);
    await this.page.locator('.status-bar').getByText('Editing').waitFor();
  }

  /** Waits until the page has caught up with all that was done in it. */
  settled() {
    return this.page.locator('main[aria-busy=false]').waitFor();
  }

  /** Acts before the page can hear from the server again. */
  async hurry(act) {
    await this.settled();
    await this.page.evaluate(() => window.holdAnswers(true));
    await act();
    await this.page.evaluate(() => window.holdAnswers(false));
  }

  async stopServer() {
    if (this.server.exitCode === null && this.server.kill()) await once(this.server, 'exit');
  }

  /** A server takes up to two seconds to stop, which the next test need not wait for. */
  close() {
    closing.push(this.stopServer().then(() => fs.rmSync(this.home, {recursive: true})));
  }

  write(name, text) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), {recursive: true});
    // The server must never see half of it.
    fs.writeFileSync(path.join(this.home, 'draft'), text);
    fs.renameSync(path.join(this.home, 'draft'), file);
  }

  read(name) {
    return fs.readFileSync(path.join(this.folder, name), 'utf8');
  }

  /** Waits until the file has just these bytes. */
  holds(name, text) {
    return becomes(() => this.read(name), text);
  }

  row(name) {
    return this.page.locator(`[role=treeitem]${labelled(name)}`);
  }

  button(name) {
    return this.page.getByRole('button', {name, exact: true});
  }

  field(name) {
    return this.page.locator(labelled(name));
  }

  async select(name) {
    await this.row(name).click();
    await this.showing(name);
  }

  /** Waits until the properties are those of this node. */
  showing(name) {
    return becomes(() => this.page.evaluate(awaitTitle, name), [name]);
  }

  async type(name, text) {
    await this.field(name).fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Takes the first of the open picker's choices that match. */
  async pick(text) {
    await this.page.locator('.picker input').fill(text);
    await this.page.getByRole('option').filter({hasText: text}).first().click();
  }

  async answer(text) {
    await this.page.locator('.dialog input').fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Where a point of a flat world is on the page, while the view is this many units high and centred on the origin. */
  async at(x, y, height = 10) {
    const box = await this.field('Viewport').boundingBox();
    return {
      x: box.x + box.width / 2 + (x * box.height) / height,
      y: box.y + box.height / 2 - (y * box.height) / height,
    };
  }

  async drag(from, to, beforeRelease) {
    const {mouse} = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, {steps: 3});
    await beforeRelease?.();
    await mouse.up();
  }

  /** The colour of the engine's picture there, as `#rrggbb`. */
  colorAt({x, y}) {
    return this.page.evaluate(
      ([x, y]) => {
        const canvas = document.querySelector('.picture');
        const {left, top} = canvas.getBoundingClientRect();
        const channels = [...canvas.getContext('2d').getImageData(x - left, y - top, 1, 1).data].slice(0, 3);
        return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
      },
      [x, y],
    );
  }
}

/** Makes the body of a test, which also fails if the page throws. */
const withPreferences = (preferences) => (files, use) => async () => {
  const editor = await Editor.start(files, preferences);
  try {
    await use(editor);
    assert.deepEqual(faults, []);
  } catch (error) {
    console.error(await editor.page.locator('.notice, .reason').allInnerTexts(), faults);
    throw error;
  } finally {
    editor.close();
  }
};

export const withEditor = withPreferences({});
/** For a test that looks at neither the picture nor the assets, which cost much to draw in software. */
export const withSmallView = withPreferences({panel: 'log', 'dock-height': 600, 'inspector-width': 560});
