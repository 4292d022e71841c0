// What only the static site does: loading on demand, working offline, new versions, sharing, and a
// phone's limits.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SITE } from "./server.js";
import {
  ask,
  browserTests,
  example,
  goHome,
  inAddress,
  named,
  press,
  scratchFolder,
  see,
  toast,
  until,
  upload,
  visit,
} from "../support.js";

const scenario = browserTests({ isWhole: true }, { onBothEngines: true });
const installing = { serviceWorkers: "allow" };

const isInstalled = (page) => until(() => page.evaluate(() => navigator.serviceWorker.controller));
const folderOf = (page) =>
  page.evaluate(() => /v-\w+/.exec(document.querySelector("script").src)[0]);

scenario("only the modules in use are downloaded", async (page, site) => {
  await see(page, "Stuck on a puzzle?");
  assert.deepEqual(site.modules(), []);
  await visit(page, "#/sudoku?givens=1.....2..3.....4");
  await press(page, "Hint");
  await named(page, "Tell me more").waitFor();
  assert.deepEqual(site.modules(), ["sudoku"]);
  await goHome(page);
  await upload(page, example("sudoku.jpg"));
  await named(page, "Looks right").waitFor();
  assert.deepEqual(site.modules(), ["sudoku", "picture"]);
});

scenario(
  "after one visit, Sudoku, jigsaws and mending work with the network cut",
  async (page, site) => {
    await isInstalled(page);
    assert.deepEqual(site.modules().sort(), ["jigsaw", "mend", "picture", "raster", "sudoku"]);
    site.kill();
    await page.reload();
    await press(page, "Sample Sudoku");
    await press(page, "Looks right");
    await see(page, "cells to go");
    await press(page, "Solve");
    await see(page, "Solved");
    await visit(page, "");
    await press(page, "Sample Jigsaw");
    await press(page, "Assemble");
    await see(page, "All 54 pieces fit");
    assert.match((await ask(page, "mend/projects", { method: "POST" })).summary[0], /^0 photos/);
  },
  installing,
);

scenario(
  "a new version is taken whole or not at all, and an open tab keeps its own",
  async (page, site, context) => {
    await isInstalled(page);
    const old = await folderOf(page);
    site.folder = scratchFolder(context);
    cpSync(SITE, site.folder, { recursive: true });
    const inSite = (name) => join(site.folder, name);
    for (const file of ["index.html", "service-worker.js"].map(inSite))
      writeFileSync(file, readFileSync(file, "utf8").replaceAll(old, "v-next"));
    renameSync(inSite(old), inSite("v-next"));
    const update = () =>
      page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (/ing$|installed/.test(installing?.state)) await new Promise(requestAnimationFrame);
      });

    // The upload of the new version is not finished.
    rmSync(inSite("v-next/modules/picture.wasm"));
    await update();
    await page.reload();
    assert.equal(await folderOf(page), old);

    cpSync(join(SITE, old), inSite("v-next"), { recursive: true });
    assert.ok(!readdirSync(site.folder).includes(old));
    await update();
    const offer = toast(page, "A new version is ready");
    await offer.waitFor();
    assert.equal((await ask(page, "sudoku/generate", { body: { size: 4 } })).givens.length, 16);
    await page.reload();
    assert.equal(await folderOf(page), "v-next");
  },
  installing,
);

scenario(
  "it can be installed, and takes a picture that another app shares",
  async (page, site) => {
    await isInstalled(page);
    const devtools = await page.context().newCDPSession(page);
    const { errors, data } = await devtools.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );
    const { action, method, enctype, params } = JSON.parse(data).share_target;
    await page.goto("about:blank");
    await page.setContent(`<form action="${site.url}${action}" method=${method} enctype=${enctype}>
      <input type=file name=${params.files[0].name}><button>Share</button></form>`);
    await page.locator("input").setInputFiles(example("sudoku.jpg"));
    await page.locator("button").click();
    await named(page, "Looks right").waitFor();
    assert.ok(!page.url().includes("shared"));
  },
  installing,
);

scenario("a solve that is cancelled or killed loses nothing", async (page) => {
  await upload(page, example("jigsaw.jpg"));
  await see(page, "54 pieces found");
  const path = `jigsaw/projects/${await inAddress(page, "id")}`;
  const before = await ask(page, path);
  // The workers' answers are held back, so that each solve is stopped in its midst on any machine.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (task) {
      const hear = this.onmessage;
      if (task.request.path.endsWith("/solve"))
        this.onmessage = (event) => event.data.progress && hear(event);
      post.call(this, task);
    };
  });
  const startSolving = async () => {
    await press(page, "Assemble");
    await until(async () =>
      /^(?!waiting)./.test((await ask(page, `${path}/progress`)).job?.stage ?? ""),
    );
  };
  await startSolving();
  await press(page, "Cancel");
  await named(page, "Assemble").waitFor();
  assert.deepEqual(await ask(page, path), before);

  await startSolving();
  const [address, again] = [page.url(), await page.context().newPage()];
  await page.close();
  await again.goto(address);
  assert.deepEqual(await ask(again, path), before);
  await press(again, "Assemble");
  await see(again, "All 54 pieces fit");
});

scenario("a full storage is told, and the jigsaw can still be solved", async (page, site) => {
  const devtools = await page.context().newCDPSession(page);
  const quota = { origin: new URL(site.url).origin, quotaSize: 100_000 };
  await devtools.send("Storage.overrideQuotaForOrigin", quota);
  await visit(page, "");
  await upload(page, example("jigsaw.jpg"));
  await press(page, "Assemble");
  await see(page, "All 54 pieces fit");
  await goHome(page);
  await page.getByText("storage is full").first().waitFor();
});
