// How the site's engine spreads photos over its workers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  ask,
  browserTests,
  EVERYWHERE,
  example,
  give,
  open,
  paintedOver,
  see,
  toast,
} from "../support.js";

const scenario = browserTests({}, { onBothEngines: true });

/** Runs in the page: adds pictures that were traced ahead, and notes what the workers are given. */
async function addTracedAhead(sides) {
  Object.defineProperties(navigator, {
    hardwareConcurrency: { value: 4 },
    deviceMemory: { value: 8 },
  });
  const { ask, lookAhead } = await window.pageModule("api.js");
  const canvas = new OffscreenCanvas(64, 64);
  canvas.getContext("2d");
  const jpeg = new Uint8Array(
    await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer(),
  );
  const frame = jpeg.findIndex((byte, at) => byte === 0xff && jpeg[at + 1] === 0xc0);
  // Only the header claims the size. Those that lie are refused, and so cost no time.
  const files = sides.map((side, index) => {
    const claim = [side >> 8, side & 255, side >> 8, side & 255];
    const copy = jpeg.slice(0, side === 64 ? undefined : frame + 19);
    copy.set(claim, frame + 5);
    return new File([copy], `${side} ${index}`);
  });

  const seen = { paths: [], most: 0 };
  const { postMessage } = Worker.prototype;
  let busy = 0;
  Worker.prototype.postMessage = function (task) {
    seen.paths.push(task.request.path.split("/").at(-1));
    if (task.request.path === "jigsaw/trace") {
      seen.most = Math.max(seen.most, ++busy);
      const hear = this.onmessage;
      // Long enough for any other to start beside it.
      this.onmessage = (event) =>
        event.data.progress ||
        setTimeout(() => (busy--, (this.onmessage = hear), hear(event)), 300);
    }
    postMessage.call(this, task);
  };
  const { id } = await ask("jigsaw/projects", { method: "POST" });
  await lookAhead(files);
  const add = (body) => ask(`jigsaw/projects/${id}/photos`, { body, query: { name: body.name } });
  const answers = await Promise.allSettled(files.map(add));
  Worker.prototype.postMessage = postMessage;
  return { ...seen, photos: answers[0].value?.photos.map(({ image, width }) => [image, width]) };
}

scenario("small pictures are traced side by side, and full photos one at a time", async (page) => {
  const small = await page.evaluate(addTracedAhead, [64, 2000, 2000]);
  assert.deepEqual([small.most, small.photos], [3, [["64 0", 64]]]);
  assert.ok(small.paths.includes("traced-photos") && !small.paths.includes("photos"));
  assert.equal((await page.evaluate(addTracedAhead, [3500, 3500])).most, 1);
});

scenario(
  "several photos are added by one change, and a bad one among them is named",
  async (page) => {
    const bare = await paintedOver(page, "jigsaw", [EVERYWHERE]);
    const buffer = readFileSync(example("jigsaw.jpg"));
    const broken = { ...bare, name: "broken.jpg", buffer: buffer.subarray(0, 5000) };
    const { id } = await ask(page, "jigsaw/projects", { method: "POST" });
    await open(page, `#/jigsaw?id=${id}`);
    await see(page, "Photograph the loose pieces");
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      window.changes = [];
      Worker.prototype.postMessage = function (task) {
        if (task.request.path.endsWith("photos")) window.changes.push(task.body.length / 2);
        postMessage.call(this, task);
      };
    });
    await give(
      page,
      ["Add a photo", "Choose photos"],
      [bare, broken, { ...bare, name: "all.jpg", buffer }],
    );
    await toast(page, "left out broken.jpg").waitFor();
    await see(page, "54 pieces in 2 photos");
    assert.deepEqual(await page.evaluate(() => window.changes), [3]);
  },
);

scenario(
  "the search tells early that pieces are no Sudoku, and never that one is",
  async (page) => {
    await page.evaluate(async () => {
      const { ask } = await window.pageModule("api.js");
      window.told = [];
      for (const name of ["sudoku", "jigsaw"]) {
        const body = await (await fetch(`samples/${name}.jpg`)).blob();
        await ask("identify", { body, onNoGridYet: () => window.told.push(name) });
      }
    });
    await page.waitForFunction(() => window.told.length);
    assert.deepEqual(await page.evaluate(() => [...new Set(window.told)]), ["jigsaw"]);
  },
);

scenario("deleting one jigsaw does not cost another the photo that it is adding", async (page) => {
  const pieces = await page.evaluate(async () => {
    const { ask, lookAhead } = await window.pageModule("api.js");
    const start = async () =>
      `jigsaw/projects/${(await ask("jigsaw/projects", { method: "POST" })).id}`;
    const [kept, doomed] = [await start(), await start()];
    const body = new File([await (await fetch("samples/jigsaw.jpg")).blob()], "table.jpg");
    // The tracing never ends, so the deletion finds the addition waiting for it.
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (task) {
      if (task.request.path !== "jigsaw/trace") postMessage.call(this, task);
    };
    await lookAhead([body]);
    const adding = ask(`${kept}/photos`, { body, query: { name: body.name } });
    while (!(await navigator.locks.query()).held.some(({ name }) => name.includes("jigsaw-")));
    await ask(doomed, { method: "DELETE" });
    return (await adding).pieces.length;
  });
  assert.equal(pieces, 54);
});
