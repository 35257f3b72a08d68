import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import {test} from 'node:test';
import {GAME} from './games.js';
import {COMMAND, becomes, eventually, withEditor} from './harness.js';

const JUMPER = {
  'config.yml': 'telemetry: {dev_mode: yes}\n',
  'game.yml': `${GAME}  input:\n    jump: {default: [key.space]}\n`,
  'main.yml': `scene:
  hero:
    position: [0, 0]
    behavior: {source: hero.lua, on: {action: jump}}
  ok:
    text: OK
    button: {do: [{increase: {position.x: 1}, on: entity(main/hero)}]}
`,
  'hero.lua': `function jump(event, entity)
  if event.pressed then
    entity.position.y = entity.position.y + 1
    print("hop")
  end
end
`,
  'tests/hero.lua': 'test("stands", function() expect(game.find("main/hero").position.y, 0) end)\n',
};

test(
  'play takes keys and clicks and reports; tasks run; a running game is attached to',
  withEditor(JUMPER, async (editor) => {
    const {page} = editor,
      show = (name) => page.getByRole('tab', {name}).click();
    const middle = await editor.at(0.4, 0);
    await eventually(async () => assert.doesNotMatch(await editor.colorAt(middle), /#14161f|#000000/));
    await editor.button('Show the GUI').click();
    await becomes(() => editor.colorAt(middle), '#14161f');
    await editor.select('hero');
    await page.keyboard.press('F5');
    await page.locator('.status-bar').getByText('Playing').waitFor();
    await page.keyboard.press('Space');
    await becomes(() => editor.field('Transform Position y').inputValue(), '1');
    await editor.field('Viewport').click();
    await becomes(() => editor.field('Transform Position x').inputValue(), '1');
    await show('Log');
    await page.getByRole('log').getByText('hop').waitFor();
    await show('Events');
    await page.getByRole('log').getByText('action').first().waitFor();
    await show('Timings');
    await page.getByRole('row', {name: /Whole tick [\d.]+ ms/}).waitFor();

    await page.keyboard.press('F7');
    await page.locator('.status-bar').getByText('Paused').waitFor();
    const tick = async () => Number((await page.getByText(/^tick /).innerText()).replace(/\D/g, ''));
    const before = await tick();
    await page.keyboard.press('F7');
    await becomes(tick, before + 1);
    await editor.type('Transform Position y', '9');
    await editor.button('Stop').click();
    await becomes(() => editor.field('Transform Position y').inputValue(), '0');
    assert.equal(editor.read('main.yml'), JUMPER['main.yml']);

    await editor.button('Test').click();
    await page.getByText('The tests passed').waitFor();
    await page.getByRole('log').getByText('1 passed').waitFor();
    // The engine ends each of these after some seconds.
    editor.write('tests/long.lua', 'for n = 1, 1000 do test("goes on " .. n, function() while true do end end) end\n');
    await editor.button('Test').click();
    await page.getByRole('button', {name: /^Cancel/}).click();
    await page.getByText('Cancelled').waitFor();
    await editor.button('Pack').click();
    await editor.answer('trial.zip');
    await page.getByText('The game is packed').waitFor();
    assert.ok(fs.existsSync(`${editor.folder}/trial.zip`));

    const run = spawn(COMMAND, ['run', editor.folder, '--headless'], {env: editor.environment});
    try {
      await eventually(async () => {
        await page.keyboard.press('Escape');
        await page.getByRole('dialog').waitFor({state: 'hidden'});
        await editor.button('Attach').click();
        await page.getByRole('dialog').waitFor();
        assert.equal(await page.getByRole('menuitem', {name: 'Trial'}).count(), 1);
      });
      await page.keyboard.press('Enter');
      await page.getByText(`attached to process ${run.pid}`).waitFor();
      await eventually(async () => assert.ok((await tick()) > 0));
      await editor.button('Detach').click();
      await page.locator('.status-bar').getByText('Editing').waitFor();
      assert.equal(run.exitCode, null);
    } finally {
      if (run.kill()) await once(run, 'exit');
    }
  }),
);
