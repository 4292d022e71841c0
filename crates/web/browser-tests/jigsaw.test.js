// Jigsaws: adding photos, correcting the result, and building.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openSample, pathOf, sample, saved } from "./jigsaws.js";
import {
  ask,
  assertWithinReach,
  audit,
  browserTests,
  doubleTap,
  example,
  goHome,
  inAddress,
  IS_SITE,
  named,
  paintedOver,
  press,
  see,
  startServer,
  tap,
  toast,
  until,
  upload,
  visit,
} from "./support.js";

const scenario = browserTests();
const photo = readFileSync(example("jigsaw.jpg"));

const seeTally = (page, count) => page.getByText(new RegExp(`^${count} of \\d+$`)).waitFor();
const inHand = async (page) =>
  Number((await page.getByRole("heading", { name: "Pick up" }).textContent()).match(/\d+/)[0]);

/** Ticks steps behind the page's back, and opens Build. */
async function buildUpTo(page, end) {
  const pieces = (await saved(page)).steps.slice(0, end).map(({ piece }) => piece);
  await ask(page, `${await pathOf(page)}/built`, { body: { pieces, built: true } });
  await visit(page, `#/jigsaw?id=${await inAddress(page, "id")}&tab=build`);
  return pieces;
}

/** The sample's photo without some of its pieces. */
async function photoWithout(page, isLeftOut, name) {
  const outlines = (await sample(page)).project.pieces.filter(isLeftOut).map((p) => p.outline);
  return paintedOver(page, "jigsaw", outlines, name);
}

/** The sample's pieces, shared out among several photos. */
async function batches(page, count) {
  const files = [];
  for (let batch = 0; batch < count; batch++)
    files.push(await photoWithout(page, ({ id }) => id % count !== batch, `${batch}.jpg`));
  return files;
}

/** Lets so many uploads through, and holds the others back. Gives a promise of the first held. */
function holdUploads(page, passing) {
  return new Promise((resolve) =>
    page.route("**/photos?*", (route) => (passing-- > 0 ? route.continue() : resolve())),
  );
}

function areNeighbours(project, pair) {
  const [a, b] = pair.map((id) => project.pieces.find((piece) => piece.id === id).placement);
  return (
    Boolean(a && b) &&
    a.group === b.group &&
    Math.abs(a.row - b.row) + Math.abs(a.col - b.col) === 1
  );
}

scenario(
  "upload, assemble, reject, undo and delete",
  async (page) => {
    await upload(page, { name: "<img src=x>.jpg", mimeType: "image/jpeg", buffer: photo });
    await see(page, /\d+ pieces found/);
    await audit(page);
    await press(page, "Remove this photo");
    await page.getByText("“<img src=x>.jpg”").waitFor();
    await press(page, "Keep it");
    await press(page, "Assemble");
    await see(page, /All \d+ pieces fit/);
    const first = await saved(page);

    await tap(page.getByRole("img", { name: "The assembled puzzle" }));
    const title = page.getByRole("heading", { name: /Piece \d+: row/ });
    const piece = Number((await title.textContent()).match(/\d+/)[0]);
    await audit(page);
    await press(page, "Does not fit");
    const neighbour = page.getByRole("button", { name: /Piece \d+, above/ });
    const pair = [piece, Number((await neighbour.textContent()).match(/\d+/)[0])];
    assert.ok(areNeighbours(first, pair));
    await tap(neighbour);
    await toast(page, "are kept apart").waitFor();
    await assertWithinReach(named(page, "Undo the last decision"));

    await page.reload();
    assert.ok(!areNeighbours(await saved(page), pair));
    await press(page, "Undo the last decision");
    await see(page, /All \d+ pieces fit/);
    assert.deepEqual((await saved(page)).pieces, first.pieces);

    await goHome(page);
    const row = page.getByRole("link", { name: /^Jigsaw of 54/ });
    await press(page, "Delete Jigsaw of 54 pieces");
    await press(page, "Delete");
    await row.waitFor({ state: "detached" });
    await press(page, "Undo");
    await row.waitFor();
    await press(page, "Delete Jigsaw of 54 pieces");
    await press(page, "Delete");
    await row.waitFor({ state: "detached" });
    // The deletion is carried out by the next visit, if this one ends first.
    await page.clock.setSystemTime(Date.now() + 60_000);
    await page.reload();
    await until(async () => !(await ask(page, "jigsaw/projects")).projects.length);
  },
  { devices: ["small phone", "desktop"], onBothEngines: true },
);

scenario("Build takes one tap at a time, and all of it can be taken back", async (page) => {
  await openSample(page);
  await press(page, "Build it");
  const first = await inHand(page);
  await doubleTap(named(page, "Placed"), () => seeTally(page, 1));
  const second = await inHand(page);
  await press(page, "Placed");
  await seeTally(page, 2);
  await audit(page);

  await press(page, "More");
  await press(page, "Turn the picture");
  await until(async () => (await saved(page)).view.quarter_turns);
  await seeTally(page, 2);
  assert.deepEqual(new Set((await saved(page)).built), new Set([first, second]));
  assert.doesNotMatch(await page.locator(".card p").textContent(), /Start with it/);
  await press(page, "Previous step");
  await seeTally(page, 1);
  assert.equal(await inHand(page), second);
  await until(async () => `${(await saved(page)).built}` === `${first}`);

  await buildUpTo(page, -1);
  await doubleTap(named(page, "Placed"), () => see(page, "All done"));
  await until(async () => (await saved(page)).built.length === 54);
  await press(page, "Start over");
  await seeTally(page, 0);
  await press(page, "Undo");
  await see(page, "All done");
});

scenario("built pieces move only with consent, and Build says what to lift", async (page) => {
  await openSample(page);
  await buildUpTo(page, -1);
  const rejectFirstNeighbour = async () => {
    await press(page, "Does not fit");
    await tap(page.getByRole("button", { name: /Piece \d+, above/ }));
  };
  const { steps } = await saved(page);
  const inner = steps.find(({ cell }) => cell === "r3c4");
  await press(page, "More");
  await press(page, "Find a piece by number");
  await page.getByRole("spinbutton").fill(String(inner.piece));
  await press(page, "Find");
  await rejectFirstNeighbour();
  await see(page, /^Move \d+ pieces? that you have built/);
  await press(page, "Leave as it is");
  assert.equal((await saved(page)).decisions, 0);
  await rejectFirstNeighbour();
  await press(page, "Go ahead");
  await toast(page, "are kept apart").waitFor();
  const { lift } = await saved(page);
  await press(page, "Build");
  await see(page, new RegExp(`^Lift pieces? ${lift[0]}\\b`));
  await press(page, "Lifted");
  await until(async () => !(await saved(page)).built.includes(lift[0]));
});

scenario("Choose offers no laid piece, and undoing a choice unticks only it", async (page) => {
  await openSample(page);
  const laid = await buildUpTo(page, 12);
  await press(page, "Choose");
  await see(page, "Which piece fits row 2, column 4?");
  await page.locator(".candidate.current").waitFor();
  await audit(page);
  const offered = await page.locator(".candidate span").allTextContents();
  assert.deepEqual(
    offered.filter((name) => laid.includes(Number(name.match(/\d+/)))),
    [],
  );
  await tap(page.locator(".candidate.current"));
  await see(page, "Which piece fits row 2, column 5?");
  await press(page, "Undo the last choice");
  await until(async () => !(await saved(page)).decisions);
  await see(page, "Which piece fits row 2, column 4?");

  // Confirming a piece that was built before, and undoing that, leaves it built.
  const body = { piece: laid[10], at: "r2c2" };
  await ask(page, `${await pathOf(page)}/place`, { body });
  await page.reload();
  await press(page, "Undo the last decision");
  await until(async () => !(await saved(page)).decisions);
  await press(page, "Build");
  await seeTally(page, 12);
  assert.deepEqual(new Set((await saved(page)).built), new Set(laid));
});

scenario(
  "a hole takes one tap, and is not called done",
  async (page) => {
    await upload(page, await photoWithout(page, (piece) => piece.placement.cell === "r3c5"));
    await press(page, "Assemble");
    await named(page, "Build it").waitFor();
    const { layout } = await saved(page);
    const canvas = page.getByRole("img", { name: "The assembled puzzle" });
    const box = await canvas.boundingBox();
    const scale = Math.min((box.width - 12) / layout.width, (box.height - 12) / layout.height);
    const [x, y] = layout.holes[0].centre;
    await page.evaluate(() => {
      window.clicked = [];
      addEventListener("click", ({ target }) => window.clicked.push(target.tagName));
    });
    await tap(canvas, {
      x: box.width / 2 + (x - layout.width / 2) * scale,
      y: box.height / 2 + (y - layout.height / 2) * scale,
    });
    await see(page, "Row 3, column 5");
    assert.deepEqual(await page.evaluate(() => window.clicked), ["CANVAS"]);

    await buildUpTo(page, Infinity);
    await see(page, "That is as far as it goes");
    await page.getByText("1 hole is left").waitFor();
    await assertWithinReach(page.locator(".card button"));
  },
  { devices: ["small phone"] },
);

scenario(
  "a long summary leaves the pictures their room, and an empty result is not done",
  async (page) => {
    await openSample(page);
    const project = await saved(page);
    const summary = Array(12).fill("This line of the summary runs on for quite a while.");
    const json = { ...project, complete: false, summary, steps: [] };
    await page.route(`**/${project.id}`, (route) => route.fulfill({ json }));
    await page.reload();
    await see(page, "This line");
    for (const canvas of await page.locator("canvas").all())
      assert.ok((await canvas.boundingBox()).height >= 120);
    await press(page, "Build");
    await see(page, "Nothing to build");
  },
  { devices: ["small phone"], needsServer: true },
);

scenario(
  "ticks outlive a lost connection, and a picture can be tried again",
  async (page, server) => {
    await openSample(page);
    await press(page, "Build it");
    await server.kill();
    for (const count of [1, 2]) {
      await press(page, "Placed");
      await seeTally(page, count);
    }
    await page.getByText("kept here for now").waitFor();
    const address = page.url();
    await page.goto("about:blank");

    await server.start();
    await page.route("**/assembled.jpg", (route) => route.abort(), { times: 1 });
    await page.goto(address);
    await seeTally(page, 2);
    await until(async () => (await saved(page)).built.length === 2);
    await press(page, "Try again");
    await until(async () => !(await page.locator(".viewer[aria-busy=true]").count()));
    assert.equal(await named(page, "Try again").count(), 0);
  },
  { needsServer: true },
);

scenario(
  "photos are kept through Cancel and a reload, and the strip stays put",
  async (page) => {
    const files = await batches(page, 4);
    let held = holdUploads(page, 2);
    await upload(page, files);
    await held;
    await see(page, "Adding 3 photos");
    await page.getByText("Photo 2 of 3").waitFor();
    await press(page, "Cancel");
    await toast(page, "2 photos left out").waitFor();
    await page.unrouteAll();
    held = holdUploads(page, 0);
    await press(page, "Undo");
    await held;
    await page.unrouteAll();
    await page.reload();
    await see(page, "54 pieces in 4 photos");

    const strip = page.locator(".strip-photos");
    const scrolled = () => strip.evaluate((row) => row.scrollLeft);
    await strip.evaluate((row) => (row.scrollLeft = row.scrollWidth));
    const before = await scrolled();
    await tap(page.getByRole("button", { name: /^Photo 3/ }));
    await page.getByRole("button", { name: /^Photo 3/, pressed: true }).waitFor();
    assert.ok(before > 0 && (await scrolled()) === before);
  },
  { devices: ["narrow phone"], needsServer: true },
);

scenario(
  "an abandoned start leaves nothing, and interrupted files wait",
  async (page, server) => {
    await press(page, "Start a jigsaw");
    await press(page, "Close");
    const held = holdUploads(page, 0);
    await upload(page, example("jigsaw.jpg"));
    await held;
    await press(page, "Cancel");
    await until(async () => !(await ask(page, "jigsaw/projects")).projects.length);
    await page.unrouteAll();

    await server.kill();
    await upload(page, example("sudoku.jpg"));
    await see(page, "1 file is waiting");
    await server.start();
    await page.reload();
    await press(page, "Open now");
    await named(page, "Looks right").waitFor();
  },
  { needsServer: true },
);

test("a project survives kill -9 among its writes", { skip: IS_SITE }, async (context) => {
  const server = await startServer(context);
  const call = async (path, body) =>
    (
      await fetch(`${server.url}api/jigsaw/projects${path}`, {
        method: body ? "POST" : "GET",
        body,
      })
    ).json();
  const { id } = await call("", "{}");
  const { pieces } = await call(`/${id}/photos`, photo);
  for (let round = 0; round < 5; round++) {
    // Few enough that the server queues them all, and refuses none as too many.
    const some = pieces.slice(0, 12);
    const ticks = some.map((piece) =>
      call(`/${id}/built`, JSON.stringify({ pieces: [piece.id], built: round % 2 === 0 })),
    );
    const { revision } = await Promise.any(ticks);
    await server.kill();
    await server.start();
    const project = await call(`/${id}`);
    assert.ok(project.revision >= revision);
    assert.deepEqual(project.pieces, pieces);
  }
});
