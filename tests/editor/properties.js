import assert from 'node:assert/strict';
import {test} from 'node:test';
import {GAME, KNIGHTS} from './games.js';
import {becomes, pointIn, withSmallView} from './harness.js';

const YARD = KNIGHTS['main.yml'];

/** Which of these components may be added to the selection. */
async function offered({page}, components) {
  await page.getByRole('button', {name: 'Add component'}).click();
  await page.locator('.picker').waitFor();
  const labels = await page.locator('.choice-text > span').allInnerTexts();
  await page.keyboard.press('Escape');
  return components.filter((component) => labels.includes(component));
}

test(
  'a value shows its layer, and is overridden, edited at its source and reverted',
  withSmallView(KNIGHTS, async (editor) => {
    const {page} = editor;
    await editor.row('boss').locator('.twisty').click();
    await editor.select('horse');
    await editor.button('Origin of Health Max: knight').click();
    await editor.button('Override here').click();
    await editor.holds('main.yml', YARD.replace('[-2, 0]\n', '$&    children: {+horse: {+health: {max: 20}}}\n'));

    await editor.button('Origin of Health Max: here').click();
    await editor.type('Health Max in blueprints/knight.yml', '25');
    await editor.holds('blueprints/knight.yml', KNIGHTS['blueprints/knight.yml'].replace('max: 20', 'max: 25'));
    await editor.button('Revert').click();
    await editor.holds('main.yml', YARD);
    await becomes(() => editor.field('Health Max').inputValue(), '25');

    await editor.type('Health Hp', '100');
    await page.getByRole('alert').getByText('100 is outside the range 0 to 99').waitFor();
    await becomes(() => editor.field('Health Hp').inputValue(), '20');
    assert.equal(editor.read('main.yml'), YARD);

    await editor.select('guard');
    assert.deepEqual(await offered(editor, ['lock', 'sprite']), []);
    await editor.select('chest');
    assert.deepEqual(await offered(editor, ['lock', 'sprite']), ['lock', 'sprite']);
  }),
);

const WRITTEN = `      ready: yes
      word: "no"
      spread: 90deg
      time: 0.25
      target: entity(main/first)
      summons: imp
      area: {circle: {r: 1}}
      damage: {element: ice}
      chain: 3
      steps: [7]
      costs: {mana: 4}
      power: 1.5
`;

const SPELLS = {
  'game.yml': GAME,
  'ecs/spells.yml': `type: {name: element, values: [fire, ice]}
---
type: {name: damage, members: [amount: int, element: element]}
---
component:
  name: spell
  members: {ready: bool, word: string, spread: angle, time: duration, target: entity, summons: blueprint, area: shape,
            damage: damage, chain: optional<int>, steps: list<int>, costs: map<int>, power: float}
`,
  'blueprints/imp.yml': 'display-name: $(name: Imp)\nposition: $(at)\n',
  'main.yml': `scene:
  wizard:
    spell:
      ready: no
  imps:
    type: template
    source: imp
    instances:
      first: {at: [1, 2]}
`,
};

test(
  'each type has a control, which writes what a person would',
  withSmallView(SPELLS, async (editor) => {
    const {page} = editor;
    const gains = (text) => becomes(() => editor.read('main.yml').includes(text) || editor.read('main.yml'), true);
    await editor.select('wizard');
    await editor.field('Spell Ready').check();
    await editor.type('Spell Word', 'no');
    await editor.type('Spell Spread', '90');
    await editor.type('Spell Time', '250ms');
    await editor.field('Spell Target').click();
    await editor.pick('main/first');
    await editor.field('Spell Summons').click();
    await editor.pick('imp');
    await editor.field('Spell Area').selectOption('circle');
    await editor.button('Damage').click();
    await editor.field('Spell Damage Element').selectOption('ice');
    await editor.field('Spell Chain is given').check();
    await editor.type('Spell Chain', '3');
    await editor.button('Add an item to Spell Steps').click();
    await editor.type('Spell Steps 1', '7');
    await editor.button('Add a key to Spell Costs').click();
    await editor.answer('mana');
    await editor.type('Spell Costs mana', '4');
    await gains('mana: 4');
    await editor.settled();
    const {x, y} = await pointIn(editor.field('Spell Power'));
    await editor.drag({x, y}, {x: x + 75, y});
    await editor.holds('main.yml', SPELLS['main.yml'].replace('      ready: no\n', WRITTEN));

    await editor.row('imps').locator('.twisty').click();
    await editor.select('first');
    await editor.type('name', 'Ash');
    await editor.type('Transform Position x', '5');
    await gains('      first: {at: [5, 2], name: Ash}\n');

    await editor.select('wizard');
    await editor.button('Add component').click();
    await editor.pick('spawner');
    await editor.type('Spawner Event', 'cast');
    await editor.field('Spawner Template').click();
    await editor.pick('imp');
    await editor.button('Add').click();
    await gains('    spawner: {event: cast, template: imp}\n');
    assert.equal(await page.locator('.notice').count(), 0);
  }),
);

const GAUGES = {
  'game.yml': GAME,
  'ecs/gauges.yml': `component: {name: gauge, members: [level: int, peak: {type: int, canEdit: no}]}
---
component: {name: seal, canEdit: no, members: [code: int]}
`,
  'main.yml': 'scene:\n  pump: {gauge: {}, seal: {}}\n  pipe: {}\n',
};

test(
  'what cannot be edited is left out, and can only be read in play',
  withSmallView(GAUGES, async (editor) => {
    const {page} = editor,
      fixed = [editor.field('Gauge Peak'), editor.field('Seal Code')];
    await editor.select('pipe');
    assert.deepEqual(await offered(editor, ['gauge', 'seal']), ['gauge']);
    await editor.select('pump');
    await editor.field('Gauge Level').waitFor();
    for (const field of fixed) assert.equal(await field.count(), 0);
    await page.keyboard.press('F7');
    await editor.type('Gauge Level', '3');
    for (const field of fixed) await field.and(page.locator(':disabled')).waitFor();
    await editor.button('Actions for Seal').click();
    assert.ok(await page.getByRole('menuitem', {name: 'Remove component'}).isDisabled());
  }),
);

const LOGIC = `    states:
      open: {}
    default-state: open
    threads:
      - {wait: 2}
      - {state: open}
`;

test(
  "states, threads, input actions and the game's settings are edited",
  withSmallView(KNIGHTS, async (editor) => {
    const {page} = editor;
    await editor.select('chest');
    await editor.button('Add a state to States').click();
    await editor.answer('open');
    await editor.field('Default state').fill('open');
    await page.keyboard.press('Enter');
    await editor.button('Add a step to Threads').click();
    await editor.pick('wait');
    await editor.type('Threads 1 wait', '2');
    await editor.button('Add a step to Threads').click();
    await editor.pick('Enters a state');
    await editor.pick('open');
    await editor.holds('main.yml', YARD + LOGIC);

    await page.getByRole('tab', {name: 'Settings'}).click();
    await editor.type('Game Name', 'Siege');
    await editor.button('Add an action to Game Input').click();
    await editor.answer('jump');
    await editor.button('jump').click();
    await editor.button('Add a control to Game Input jump Default').click();
    await editor.pick('key.space');
    await editor.holds('game.yml', `${GAME.replace('Trial', 'Siege')}  input:\n    jump: {default: [key.space]}\n`);
    await page.getByRole('heading', {name: 'Siege'}).waitFor();
  }),
);
