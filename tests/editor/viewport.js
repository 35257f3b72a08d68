import assert from 'node:assert/strict';
import {test} from 'node:test';
import {GAME} from './games.js';
import {becomes, eventually, withEditor} from './harness.js';

const BOX = 'scene:\n  box:\n    position: [2, 0]\n    sprite: {color: "#ff0000"}\n';
const HANDLE = 60;

const beside = ({x, y}, right, up) => ({x: x + right, y: y - up});

/** Waits until a handle is there. */
const grasp = (editor, point) =>
  eventually(async () => {
    await editor.page.mouse.move(point.x + 1, point.y);
    await editor.page.mouse.move(point.x, point.y);
    assert.equal(await editor.page.locator('.stage.grasping').count(), 1);
  });

test(
  'handles move, rotate and scale, and the camera pans and zooms',
  withEditor({'game.yml': GAME, 'main.yml': BOX}, async (editor) => {
    const {page} = editor,
      start = await editor.at(2, 0),
      unit = (await editor.at(3, 0)).x - start.x;
    const pull = async (from, to, beforeRelease) => {
      await grasp(editor, from);
      await editor.drag(from, to, beforeRelease);
    };
    await becomes(() => editor.colorAt(start), '#ff0000');
    await page.mouse.click(start.x, start.y);
    await editor.showing('box');
    await page.keyboard.press('h');
    await becomes(() => editor.colorAt(start), '#14161f');
    await page.keyboard.press('h');
    await becomes(() => editor.colorAt(start), '#ff0000');
    await page.keyboard.press('s');

    await pull(beside(start, 0, HANDLE), beside(start, 30, HANDLE + 2 * unit), async () => {
      await eventually(async () => assert.match(await editor.colorAt(await editor.at(2, 2)), /^#f.0.0.$/));
      assert.equal(editor.read('main.yml'), BOX);
      await page.keyboard.press('Escape');
    });
    await becomes(() => editor.colorAt(start), '#ff0000');
    await pull(beside(start, HANDLE, 0), beside(start, HANDLE + 2 * unit, 0), async () => {
      await eventually(async () => assert.match(await editor.colorAt(await editor.at(4, -0.3)), /^#f.0.0.$/));
      editor.write('main.yml', BOX.replace('[2, 0]', '[2, 3]'));
    });
    await page.getByText('changed by someone else').waitFor();
    assert.equal(editor.read('main.yml'), BOX.replace('[2, 0]', '[2, 3]'));
    editor.write('main.yml', BOX);
    await becomes(() => editor.colorAt(start), '#ff0000');
    await pull(beside(start, HANDLE, 0), beside(start, HANDLE - 2.1 * unit, 40));
    await editor.holds('main.yml', BOX.replace('[2, 0]', '[0, 0]'));

    const centre = await editor.at(0, 0);
    await page.keyboard.press('r');
    await pull(beside(centre, HANDLE, 0), beside(centre, HANDLE + 84, 0));
    await becomes(() => editor.field('Transform Scale x').inputValue(), '2');
    await page.keyboard.press('e');
    await pull(beside(centre, 47, 47), beside(centre, -47, 49));
    await editor.holds(
      'main.yml',
      `${BOX.replace('[2, 0]', '[0, 0]')}    scale: [2, 1]\n    rotation: [0, 0, 90deg]\n`,
    );

    await editor.drag(await editor.at(-4, 3), await editor.at(-1, 3));
    await becomes(async () => editor.colorAt(await editor.at(3, 0.9)), '#ff0000');
    await page.keyboard.press('f');
    await becomes(async () => editor.colorAt(await editor.at(0, 3)), '#ff0000');

    await page.keyboard.press('3');
    await page.keyboard.press('w');
    await pull(beside(centre, 0, HANDLE), beside(centre, 0, HANDLE + 100));
    await becomes(() => editor.field('Transform Position y').inputValue(), '0.5');
  }),
);
