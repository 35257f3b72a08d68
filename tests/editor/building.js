import assert from 'node:assert/strict';
import {test} from 'node:test';
import {becomes, eventually, withEditor} from './harness.js';

const CART = `sprite: {color: "#00ff00"}
motion: {velocity: [6, 0]}
children:
  sprite:
    sprite: {}
    position: [0, 1]
`;

const LEVEL = `scene:
  cart:
    import: cart
    position: [-3, 1]
  cart-2:
    import: cart
    position: [2, -2]
`;

async function buildCart(editor) {
  const {page} = editor;
  await editor.button('Add to the scene…').click();
  await editor.pick('Sprite');
  await editor.showing('sprite');
  await editor.type('Node name', 'cart');
  await editor.row('cart').waitFor();
  await editor.type('Sprite Color', '#00ff00');
  await editor.button('Add component').click();
  await editor.pick('motion');
  await editor.type('Motion Velocity x', '2 * 3');
  await editor.row('cart').click({button: 'right'});
  await page.getByRole('menuitem', {name: 'Add a child…'}).click();
  await editor.pick('Sprite');
  await editor.showing('sprite');
  await editor.type('Transform Position y', '1');
  await editor.select('cart');
  await page.keyboard.press('b');
  await editor.answer('cart');
  await page.getByRole('listitem', {name: 'cart'}).waitFor();
}

test(
  'a level is built from nothing, overridden, undone and played',
  withEditor({}, async (editor) => {
    const {page} = editor;
    await editor.button('Create the first scene').click();
    await editor.answer('main');
    await editor.holds('game.yml', 'game:\n  name: game\n  scenes:\n    - source: main.yml\n');
    await buildCart(editor);
    await editor.holds('blueprints/cart.yml', CART);
    await editor.drag(await editor.at(0, 0), await editor.at(-3, 1));

    await editor.button('Snap').click();
    const stage = await editor.field('Viewport').boundingBox(),
      spot = await editor.at(2.1, -1.9);
    await page
      .getByRole('listitem', {name: 'cart'})
      .dragTo(editor.field('Viewport'), {targetPosition: {x: spot.x - stage.x, y: spot.y - stage.y}});
    await editor.holds('main.yml', LEVEL);
    await becomes(async () => editor.colorAt(await editor.at(2, -2)), '#00ff00');

    await editor.row('cart-2').locator('.twisty').click();
    await page.locator('[title="main/cart-2/sprite"]').click();
    await editor.type('Sprite Color', '#0000ff');
    const overridden = `${LEVEL}    children: {+sprite: {+sprite: {color: "#0000ff"}}}\n`;
    await editor.holds('main.yml', overridden);
    await becomes(async () => editor.colorAt(await editor.at(2, -1)), '#0000ff');
    assert.equal(await editor.colorAt(await editor.at(-3, 2)), '#ffffff');
    await page.keyboard.press('Control+z');
    await editor.holds('main.yml', LEVEL);
    await page.keyboard.press('Control+Shift+z');
    await editor.holds('main.yml', overridden);

    await editor.select('cart');
    await editor.button('Play').click();
    await eventually(async () => assert.ok(Number(await editor.field('Transform Position x').inputValue()) > -2.5));
    await editor.button('Stop').click();
    await becomes(() => editor.field('Transform Position x').inputValue(), '-3');
    assert.equal(editor.read('main.yml'), overridden);
  }),
);
