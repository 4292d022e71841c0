// Carrying a jigsaw to another device as a file.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openSample, saved } from "./jigsaws.js";
import {
  ask,
  browserTests,
  goHome,
  press,
  scratchFolder,
  see,
  toast,
  UNPUZZLE,
  upload,
} from "./support.js";

const scenario = browserTests({}, { onBothEngines: true });

scenario("a jigsaw goes to the command line and back", async (page, _, context) => {
  const first = await openSample(page);
  await press(page, "More");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Export it for another device"),
  ]);
  const cwd = scratchFolder(context);
  await download.saveAs(join(cwd, download.suggestedFilename()));
  const jigsaw = (...flags) => spawnSync(UNPUZZLE, ["jigsaw", ...flags], { cwd }).status;
  assert.equal(jigsaw("import", "jigsaw.unpuzzle.zip"), 0);
  assert.equal(jigsaw("export", "jigsaw", "--out", "back.zip"), 0);

  await goHome(page);
  const buffer = readFileSync(join(cwd, "back.zip"));
  await upload(page, { name: "cut.zip", mimeType: "", buffer: buffer.subarray(0, 9999) });
  await toast(page, "cut off").waitFor();
  assert.equal((await ask(page, "jigsaw/projects")).projects.length, 1);
  await upload(page, join(cwd, "back.zip"));
  await see(page, "All 54 pieces fit");
  const second = await saved(page);
  assert.notEqual(second.id, first.id);
  assert.deepEqual(second.steps, first.steps);
});
