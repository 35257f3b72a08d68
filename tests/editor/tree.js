import assert from 'node:assert/strict';
import {test} from 'node:test';
import {GAME, KNIGHTS} from './games.js';
import {becomes, pointIn, withSmallView} from './harness.js';

const YARD = KNIGHTS['main.yml'];

test(
  'nodes are duplicated, renamed, dragged, changed together and deleted',
  withSmallView(KNIGHTS, async (editor) => {
    const {page} = editor,
      names = () => page.locator('.tree-name').allInnerTexts();
    await editor.select('chest');
    await page.keyboard.press('Control+d');
    await editor.showing('chest-2');
    await page.keyboard.press('F2');
    await editor.answer('a/b');
    await page.locator('.dialog .reason:not(:empty)').waitFor();
    await editor.answer('crate');
    await editor.holds('main.yml', `${YARD}  crate:\n    type: Prop\n`);

    await editor.drag(await pointIn(editor.row('crate')), await pointIn(editor.row('boss'), 0.1));
    await becomes(names, ['game', 'main', 'crate', 'boss', 'guard', 'chest']);
    await editor.drag(await pointIn(editor.row('crate')), await pointIn(editor.row('chest')));
    await editor.holds('main.yml', `${YARD}    children:\n      crate:\n        type: Prop\n`);
    await becomes(() => editor.row('crate').getAttribute('aria-selected'), 'true');
    await page.keyboard.press('Delete');
    await editor.holds('main.yml', YARD);

    await editor.select('boss');
    await page.keyboard.press('Shift+ArrowDown');
    await editor.showing('2 nodes');
    assert.equal(await editor.field('Transform Position x').getAttribute('placeholder'), 'mixed');
    await editor.type('Transform Position y', '4');
    await editor.holds('main.yml', YARD.replaceAll(', 0]', ', 4]'));
    await editor.button('Undo').click();
    await editor.holds('main.yml', YARD);

    await page.keyboard.press('Control+k');
    await editor.pick('main/guard/horse');
    await editor.showing('horse');
    await editor.row('horse').waitFor();
  }),
);

const CROWD = {
  'game.yml': GAME,
  'main.yml': `scene:\n${Array.from({length: 100_000}, (_, index) => `  e${index}: {}\n`).join('')}`,
};

test(
  'the tree asks for, and shows, only what is in sight of 100,000 entities',
  withSmallView(CROWD, async (editor) => {
    const {page} = editor;
    await editor.row('e0').waitFor();
    await page.evaluate(() => {
      const {send} = WebSocket.prototype;
      window.rowsAsked = 0;
      WebSocket.prototype.send = function (text) {
        window.rowsAsked += JSON.parse(text).params.limit ?? 0;
        send.call(this, text);
      };
    });
    for (const tab of ['Files', 'Live']) {
      await page.getByRole('tab', {name: tab}).click();
      await page.getByRole('tree').evaluate((tree) => (tree.scrollTop = 24 * 50_000));
      await editor.select('e50005');
      await page.keyboard.press('End');
      await editor.showing('e99999');
      assert.ok((await page.getByRole('treeitem').count()) < 60);
      await page.keyboard.press('Escape');
      await editor.settled();
    }
    await editor.field('Search nodes').fill('e7777');
    await page.getByText('11 matches').waitFor();
    await editor.select('e77775');
    await editor.field('Search nodes').fill('');
    await editor.row('e77774').waitFor();
    await editor.row('e77780').waitFor();
    assert.ok((await page.evaluate(() => window.rowsAsked)) < 10_000);
  }),
);
