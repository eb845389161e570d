import assert from "node:assert/strict";
import { test } from "node:test";
import { address, browser } from "./chromium.js";

test("a game in a browser rolls as in node, and downloads no analyser", async () => {
  const play = async (folder) => {
    const { Game, init, Rules } = await import(`${folder}/node_modules/dryspell/dist/index.js`);
    await init();
    const game = new Game(Rules.make("crit", "prd", "25%"), 42);
    return [game.hits("crit", 1000), game.saveJson()];
  };
  const [page, modules] = [await browser.newPage(), []];
  page.on("request", (request) => modules.push(...(request.url().match(/\w+\.wasm|odds/g) ?? [])));
  await page.goto(address);
  assert.deepEqual(await page.evaluate(play, ""), await play(process.cwd()));
  assert.deepEqual(modules, ["roll_bg.wasm"]);
});
