// No game is ever lost: not to Back, a second tab, another puzzle, a reload or a new release.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  browserTests,
  cells,
  digits,
  example,
  goHome,
  inAddress,
  named,
  open,
  press,
  see,
  seeCell,
  seeDigits,
  tap,
  toast,
  until,
  upload,
  visit,
  write,
} from "./support.js";

const scenario = browserTests();
const SMALL = "1.....2..3.....4";
const released = JSON.parse(readFileSync(new URL("released.json", import.meta.url)));

const games = (page) => page.getByRole("link", { name: /^Sudoku/ });
const text = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** Waits until the library holds as many moves as the address has seen. */
const stored = (page) =>
  until(() =>
    page.evaluate(async () => {
      const query = new URLSearchParams(location.hash.split("?")[1]);
      const game = await (await window.pageModule("sudoku/library.js")).findGame(query.get("game"));
      return game?.revision === Number(query.get("move"));
    }),
  );

scenario("Back, Forward and a reload show the latest position, with its undo", async (page) => {
  await open(page, `#/sudoku?givens=${SMALL}`);
  await write(page, 1, 2);
  await goHome(page);
  await tap(games(page));
  await write(page, 2, 4);
  const latest = "124...2..3.....4";
  for (const way of ["goBack", "goForward"]) {
    await page[way]();
    await see(page, "Carry on");
    await page[way]();
    await seeDigits(page, latest);
  }
  await page.reload();
  await press(page, "Undo");
  await press(page, "Undo");
  await seeDigits(page, SMALL);
  await press(page, "Redo");
  await seeDigits(page, "12....2..3.....4");
});

scenario("a tab that has fallen behind adds to the game", async (page) => {
  await open(page, `#/sudoku?givens=${SMALL}`);
  await see(page, "12 cells to go");
  const [stale, older] = [page.url(), await page.context().newPage()];
  // As a sleeping tab does, it hears nothing of the other.
  await older.addInitScript(() => {
    BroadcastChannel.prototype.addEventListener = () => {};
    addEventListener("focus", (event) => event.stopImmediatePropagation());
  });
  await older.goto(stale);
  await see(older, "12 cells to go");
  await write(page, 1, 2);
  await stored(page);
  assert.equal(await digits(older), SMALL);
  await write(older, 2, 4);
  for (const tab of [older, page]) await seeDigits(tab, "124...2..3.....4");
  await visit(older, new URL(stale).hash);
  await seeDigits(older, "124...2..3.....4");
});

scenario("choosing a grid again, or another one, loses no game", async (page) => {
  const others = Array.from({ length: 12 }, (_, n) => text(`${n}.txt`, "2.....1..3.....4"));
  await upload(page, [text("first.txt", SMALL), ...others]);
  const grids = page.getByRole("link", { name: "Grid 1" });
  await tap(grids.first());
  await write(page, 1, 2);
  await page.goBack();
  await see(page, "Which grid?");
  await page.reload();
  await tap(grids.nth(12));
  await seeDigits(page, "2.....1..3.....4");
  await page.goBack();
  await tap(grids.first());
  await seeDigits(page, "12....2..3.....4");
  await press(page, "Start afresh");
  await seeDigits(page, SMALL);
  await press(page, "Undo");

  await goHome(page);
  await press(page, "Sample Sudoku");
  await named(page, "Looks right").waitFor();
  await goHome(page);
  const played = games(page).filter({ hasText: "11 cells to go" });
  await played.waitFor();
  assert.equal(await games(page).count(), 3);
  await tap(named(page, "Delete Sudoku").nth(1));
  await played.waitFor({ state: "detached" });
  await press(page, "Undo");
  await played.waitFor();
});

scenario("adjusting the corners keeps digits and notes, and can be undone", async (page) => {
  await upload(page, example("sudoku.jpg"));
  await press(page, "Looks right");
  await see(page, "cells to go");
  await write(page, 3, 6);
  await press(page, "Notes");
  await press(page, "1");
  await toast(page, "Erase the digit first").waitFor();
  await tap(toast(page, "Erase the digit first"));
  await write(page, 5, 8);
  const [before, photo] = [await digits(page), await inAddress(page, "photo")];
  assert.equal(before[3], "6");

  await press(page, "More");
  await press(page, "Adjust the grid's corners");
  await page.getByRole("button", { name: "Top left corner" }).press("ArrowLeft");
  await press(page, "Read this grid");
  await named(page, "Looks right").waitFor();
  assert.equal(await digits(page), before);
  await seeCell(page, 5, /notes 8/);
  assert.notEqual(await inAddress(page, "photo"), photo);
  await press(page, "Undo");
  assert.equal(await inAddress(page, "photo"), photo);
});

scenario("the first release's addresses, saved game and photo open", async (page) => {
  const plant = async ({ slot, shot }) => {
    const file = new File([await (await fetch("samples/sudoku.jpg")).blob()], "sudoku.jpg");
    const opening = indexedDB.open("unpuzzle", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("shots", { keyPath: "key" });
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction("shots", "readwrite");
    transaction.objectStore("shots").put({ ...shot, file });
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    // Last, since the running page may take the slot over at once, and must then find its photo.
    localStorage.setItem("unpuzzle-last-sudoku", slot);
  };
  await page.evaluate(plant, released);
  await visit(page, released.reviewing);
  await see(page, "Does this match your puzzle?");
  await seeCell(page, 3, /empty/);
  await visit(page, released.corners);
  await see(page, "Mark the corners");
  await goHome(page);
  await tap(games(page).filter({ hasText: JSON.parse(released.slot).status }));
  await seeCell(page, 3, /6, your digit/);
  await seeCell(page, 5, /notes 2 8/);
  await named(page, "Photo").waitFor();
});

scenario(
  "without the engine, games are listed and play goes on",
  async (page, server) => {
    await open(page, `#/sudoku?givens=${SMALL}&entries=..1.............&notes=---2`);
    await seeCell(page, 0, /clash/);
    await server.kill();
    await goHome(page);
    await see(page, "Your jigsaws and mendings cannot be listed");
    await tap(games(page));
    await write(page, 1, 2);
    await seeCell(page, 1, /2, your digit$/);
    // The peers were kept with the game, so the digit still clears their notes.
    await seeCell(page, 3, /empty/);
  },
  { needsServer: true },
);

scenario("storage that is full or refused is reported, and play goes on", async (page) => {
  const faults = {
    "storage is full": () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    },
    "refuses to store": () => {
      indexedDB.open = () => {
        throw new DOMException("", "SecurityError");
      };
    },
  };
  for (const [words, fault] of Object.entries(faults)) {
    const tab = await page.context().newPage();
    await tab.addInitScript(fault);
    await tab.goto(`${page.url()}#/sudoku?givens=${SMALL}`);
    await toast(tab, words).waitFor();
    await write(tab, 14, 3);
    await tab.reload();
    await cells(tab).first().waitFor();
    await goHome(tab);
    await see(tab, "Not being saved");
    await games(tab).filter({ hasText: "11 cells to go" }).waitFor();
  }
});
