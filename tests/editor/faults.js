import assert from 'node:assert/strict';
import {test} from 'node:test';
import {GAME} from './games.js';
import {becomes, withEditor} from './harness.js';

const MARKUP = '<img src=x onerror=alert(1)><b id=planted>';

const HOSTILE = {
  'game.yml': GAME.replace('Trial', MARKUP),
  'ecs/notes.yml': `component:
  name: note
  description: ${MARKUP}
  members: [words: {type: string, displayName: "${MARKUP}"}]
`,
  [`blueprints/${MARKUP}.yml`]: `sprite: {image: "${MARKUP}.png"}\n`,
  'main.yml': `scene:
  ${MARKUP}:
    import: ${MARKUP}
    note: {words: ${MARKUP}}
    vars: {${MARKUP}: 1, __proto__: 2, constructor: 3}
    states: {${MARKUP}: {}}
`,
};

test(
  'names and values from files stay text',
  withEditor(HOSTILE, async (editor) => {
    const {page} = editor;
    await editor.select(MARKUP);
    assert.equal(await page.getByRole('heading', {level: 1}).innerText(), MARKUP);
    assert.equal(await editor.field(`Note ${MARKUP}`).inputValue(), MARKUP);
    assert.equal(await editor.field('Vars __proto__').inputValue(), '2');
    assert.equal(await page.locator('.tile-name').first().innerText(), MARKUP);
    await editor.type(`Vars ${MARKUP}`, '5');
    await editor.holds('main.yml', HOSTILE['main.yml'].replace(': 1,', ': 5,'));
    await page.getByRole('tab', {name: 'Problems'}).click();
    await page
      .locator('.problem-head', {hasText: `${MARKUP}.png`})
      .first()
      .click();
    await page.locator('.source-line', {hasText: MARKUP}).waitFor();
    await page.keyboard.press('Control+k');
    await page.getByRole('option', {name: MARKUP}).waitFor();
    assert.equal(await page.locator('#planted, [onerror]').count(), 0);
  }),
);

const GOOD = 'scene:\r\n  hero:\r\n    position: [1, 2]\r\n    sprite: {}\r\n';

test(
  'errors lead to their place and are mended there; preferences last; a lost connection shows',
  withEditor({'game.yml': GAME, 'main.yml': GOOD.replace('sprite', 'sprit')}, async (editor) => {
    const {page} = editor,
      text = editor.field('Source text');
    await editor.button('Show the first one').click();
    await becomes(() => page.locator('.source-line.marked .line-number').innerText(), '4');
    await page.keyboard.press('End');
    for (let step = 0; step < ': {}'.length; step++) await page.keyboard.press('ArrowLeft');
    await page.keyboard.type('e');
    await page.keyboard.press('Control+s');
    await editor.holds('main.yml', GOOD);
    await editor.select('hero');

    editor.write('main.yml', GOOD.replace('2]', '2'));
    await page.getByText('The files have errors.').waitFor();
    await text.fill('scene: {}\n');
    editor.write('main.yml', GOOD.replace('1,', '7,'));
    await becomes(() => editor.field('Transform Position x').inputValue(), '7');
    await editor.button('Save').click();
    await page.getByText('Nothing was changed').waitFor();
    assert.equal(editor.read('main.yml'), GOOD.replace('1,', '7,'));
    await editor.button('Close the text').click();
    await editor.button('Discard the changes').click();

    await editor.field('Width of the tree').press('ArrowRight');
    await editor.button('Light or dark…').click();
    await page.getByRole('menuitem', {name: 'Dark'}).click();
    await page.reload();
    assert.equal((await page.getByRole('region', {name: 'Tree'}).boundingBox()).width, 256);
    assert.equal(await page.locator('html').evaluate((root) => getComputedStyle(root).colorScheme), 'dark');

    await editor.row('hero').waitFor();
    await editor.stopServer();
    await page.getByText('The connection is lost.').waitFor();
    assert.ok(await editor.button('Play').isDisabled());
  }),
);
