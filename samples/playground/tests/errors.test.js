import assert from "node:assert/strict";
import {
  clickButton,
  dropFile,
  getField,
  openLink,
  PHONE,
  readExportedRecipe,
  setField,
  testPage,
} from "./harness.js";

function listErrorPaths(page) {
  return page
    .locator(".error:not(:empty)")
    .evaluateAll((errors) => errors.map((error) => error.parentElement.dataset.path));
}

testPage("an error is displayed at its cause until that is fixed", {}, async (page) => {
  for (const [path, bad, good] of [
    ["width", "0", "80"],
    ["height", "", "50"],
    ["passes.0.steps", "2.5", "5"],
    ["passes.0.rule", "B9/S", "B5678/S45678"],
    ["pins", "  x", ""],
    ["wall_fraction", "1", "0.45"],
  ]) {
    await setField(page, path, bad);
    assert.deepEqual(await listErrorPaths(page), [path]);
    assert.ok(await page.isVisible("#failure"));
    await setField(page, path, good);
    assert.deepEqual(await listErrorPaths(page), []);
  }

  await openLink(page, { width: 16384, height: 16384 });
  assert.match(await getField(page, "width").textContent(), /this page draws at most/);
});

testPage("an error does not move to other edited controls", {}, async (page) => {
  for (const [path, bad, good] of [
    ["wall_fraction", "1", "0.45"],
    ["passes.0.rule", "B012345678/S012345678", "B5678/S45678"],
    ["height", "0", "50"],
  ]) {
    await setField(page, path, bad);
    for (const [other, value] of [
      ["loops", "0.7"],
      ["width", "81"],
      ["loops", "0.2"],
      ["width", "80"],
    ]) {
      await setField(page, other, value);
      assert.deepEqual(await listErrorPaths(page), [path], other);
    }
    await setField(page, path, good);
  }
});

testPage(
  "an unbuildable recipe is not handed out, and the notice ends with it",
  {},
  async (page) => {
    let downloadCount = 0;
    page.on("download", () => downloadCount++);
    await page.evaluate(() => navigator.clipboard.writeText("unchanged"));
    await setField(page, "min_floor", "1");
    for (const button of ["Export", "Copy link", "Get the code"]) {
      await clickButton(page, button);
      assert.match(await page.textContent("#notice"), /cannot be.*min_floor/, button);
    }
    assert.equal(downloadCount, 0);
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "unchanged");
    assert.ok(!(await page.isVisible("#code-dialog")));
    assert.doesNotMatch(page.url(), /min_floor=1&/);

    await setField(page, "min_floor", "0.2");
    assert.equal(await page.textContent("#notice"), "");
    assert.equal((await readExportedRecipe(page)).min_floor, 0.2);
  },
);

/** Whether the top and the bottom of the field's error are on screen and uncovered. */
function isErrorUnclipped(page, path) {
  return getField(page, path)
    .locator("> .error")
    .evaluate((error) => {
      const { left, top, bottom } = error.getBoundingClientRect();
      const helps = [...document.querySelectorAll(".help")].map((help) =>
        help.getBoundingClientRect(),
      );
      const isUnderHelp = helps.some((help) => help.top < bottom && help.bottom > top);
      return (
        !isUnderHelp &&
        [top + 2, bottom - 2].every((y) => error.contains(document.elementFromPoint(left + 9, y)))
      );
    });
}

for (const [device, options] of [
  ["desktop", undefined],
  ["phone", PHONE],
]) {
  testPage(
    `an error is not clipped on a ${device}`,
    {},
    async (page) => {
      await getField(page, "min_floor").evaluate((field) => field.scrollIntoView({ block: "end" }));
      await setField(page, "min_floor", "1");
      assert.ok(await isErrorUnclipped(page, "min_floor"));
      const [message, map] = await Promise.all(
        ["#failure", "#map"].map((id) => page.locator(id).boundingBox()),
      );
      assert.ok(message.y >= map.y && message.y + message.height <= map.y + map.height);

      await setField(page, "min_floor", "0.15");
      await setField(page, "passes.0.steps", "999");
      await getField(page, "passes").locator("summary").click();
      await clickButton(page, "Undo");
      await clickButton(page, "Redo");
      assert.ok(await isErrorUnclipped(page, "passes.0.steps"));
    },
    options,
  );
}

testPage("a dropped recipe replaces the text of the focused control", {}, async (page) => {
  for (const [path, typed, value, expected] of [
    ["width", "61", 44, "44"],
    ["pins", "?", ["", " ."], "\n ."],
    ["passes.0.rule", "B3/S23", [{ rule: "B678/S345678" }], "B678/S345678"],
  ]) {
    await setField(page, path, typed);
    const recipe = JSON.stringify({ preset: "cave", [path.split(".")[0]]: value });
    await dropFile(page, Buffer.from(recipe), `${path}.json`, "application/json");
    assert.equal(await page.evaluate(() => document.activeElement.value), expected);
  }
  await setField(page, "wall_fraction", "");
  await page.keyboard.type("0.405", { delay: 30 });
  assert.equal(await page.evaluate(() => document.activeElement.value), "0.405");
});
