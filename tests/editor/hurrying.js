import assert from 'node:assert/strict';
import {test} from 'node:test';
import {GAME} from './games.js';
import {becomes, pointIn, withEditor} from './harness.js';

const box = (name, x, y = 0) => `  ${name}:\n    position: [${x}, ${y}]\n    sprite: {color: "#ff0000"}\n`;
const scene = (...boxes) => `scene:\n${boxes.join('')}`;
const nameOf = (text) => text.trim().split(':')[0];
const [A, B, C] = [box('a', -3), box('b', 0), box('c', 3)];

test(
  'what is done faster than the server answers is done in order, and to the right node',
  withEditor({'game.yml': GAME, 'main.yml': scene(A, B, C)}, async (editor) => {
    const {page} = editor,
      {keyboard, mouse} = page;
    const press = async (...keys) => {
      for (const key of keys) await keyboard.press(key);
    };
    const click = ({x, y}) => mouse.click(x, y);
    const leaves = async (act, ...boxes) => {
      await editor.hurry(act);
      await editor.settled();
      assert.deepEqual(await page.locator('.tree-name').allTextContents(), ['game', 'main', ...boxes.map(nameOf)]);
      assert.equal(editor.read('main.yml'), scene(...boxes));
    };
    await editor.select('a');
    const [first, second] = [await pointIn(editor.row('a')), await pointIn(editor.row('b'))];

    await leaves(() => click(second).then(() => press('Delete')), A, C);
    await leaves(() => press('Control+z', 'Control+Shift+z', 'Control+z'), A, B, C);
    await leaves(() => click(first).then(() => press('Control+d', 'ArrowDown', 'Delete')), A, box('a-2', -3), C);
    await leaves(() => press('Control+z', 'Control+z'), A, B, C);
    await leaves(() => editor.drag(second, first).then(() => press('Delete')), A, C);

    // Keys that were meant for the dialog are no commands.
    await leaves(() => click(first).then(() => press('F2', 'Backspace')), A, C);
    await leaves(() => editor.answer('d').then(() => press('Enter')), A.replace('a:', 'd:') + '    was: [a]\n', C);
    await leaves(() => press('Control+z'), A, C);

    // The properties that are still shown are another node's.
    await editor.select('a');
    const field = await pointIn(editor.field('Transform Position x'));
    await leaves(() => click(second).then(() => editor.drag(field, {x: field.x + 50, y: field.y})), A, C);
    await editor.showing('c');
    const typeBoth = async () => {
      await editor.type('Transform Position x', '2');
      await press('Tab', '1', 'Enter');
    };
    await leaves(typeBoth, A, box('c', 2, 1));
    await leaves(() => editor.type('Transform Position y', '4').then(() => press('Control+z')), A, box('c', 2, 1));

    const carryTwiceAndNudge = async () => {
      await click(await editor.at(-3, 0));
      await press('s');
      await editor.drag(await editor.at(-3, 0), await editor.at(-3, 2));
      await editor.drag(await editor.at(-3, 2), await editor.at(-1, 2));
      await press('ArrowUp', 'ArrowUp');
    };
    await leaves(carryTwiceAndNudge, box('a', -1, 3), box('c', 2, 1));
    await becomes(() => editor.field('Transform Position y').inputValue(), '3');
  }),
);
