// A server and a browser for the tests. UNPUZZLE names the binary, CHROMIUM the browser. With
// ENGINE=workers the tests run against the static site instead, and with ONLY=own as well, only
// those that the site's own code could fail.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { serveSite } from "./site/server.js";

const inCheckout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const example = (name) => inCheckout(`examples/${name}`);

export const UNPUZZLE = process.env.UNPUZZLE ?? inCheckout("target/debug/unpuzzle");
export const IS_SITE = process.env.ENGINE === "workers";
const IS_ONLY_OWN = IS_SITE && process.env.ONLY === "own";

const touch = { hasTouch: true, isMobile: true, colorScheme: "light" };

export const DEVICES = {
  phone: { viewport: { width: 390, height: 720 }, ...touch },
  // What Safari leaves of an iPhone SE's screen.
  "small phone": { viewport: { width: 375, height: 553 }, ...touch },
  "narrow phone": { viewport: { width: 360, height: 640 }, ...touch },
  desktop: { viewport: { width: 1360, height: 820 }, colorScheme: "dark" },
};

/** A server that can be killed, and started again at the same address. It ends with the test. */
export async function startServer(context) {
  const folder = mkdtempSync(join(tmpdir(), "unpuzzle-test-"));
  let child;
  const server = {
    async start() {
      const port = server.url ? new URL(server.url).port : "0";
      child = spawn(UNPUZZLE, ["serve", "--quiet", "--port", port, "--data-dir", folder], {
        stdio: ["ignore", "pipe", "inherit"],
      });
      await once(child, "spawn");
      [server.url] = await once(createInterface(child.stdout), "line");
    },
    kill: async () => child.kill("SIGKILL") && once(child, "exit"),
  };
  context.after(async () => {
    await server.kill();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });
  await server.start();
  return server;
}

/** `isWhole` asks for the browser that people use, not just its engine. */
export async function startBrowser({ flags = [], isWhole = false } = {}) {
  // The first has no windows or tabs to draw, and so takes half the time.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const onPath = names
    .slice(isWhole ? 1 : 0)
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  // Loading it takes most of a second, which a file with no test to run is spared.
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-gpu", "--disable-quic", ...flags],
  });
}

/** A new folder, deleted when the test ends. */
export function scratchFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "unpuzzle-test-"));
  context.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Only a bound on a hang: nothing waits this long unless it fails. */
const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 90_000);

/**
 * Gives a function that declares a test for each of some devices. Any console error, or request to
 * elsewhere, fails it. `needsServer` marks a test that stops the server or meddles with requests.
 * `onBothEngines` marks one that reaches what the engines do differently: storing, files, queues
 * and progress. The site's engine is tried on only the first device.
 */
export function browserTests(launch, usual = {}) {
  let browser;
  after(async () => (await browser)?.close());
  return (name, body, options = {}) => {
    const { devices = ["phone"], serviceWorkers = "block" } = options;
    const { needsServer, onBothEngines } = { ...usual, ...options };
    if ((IS_SITE && needsServer) || (IS_ONLY_OWN && !onBothEngines)) return;
    for (const device of IS_SITE ? devices.slice(0, 1) : devices) {
      test(`${name}, on a ${device}`, async (context) => {
        const server = await (IS_SITE ? serveSite() : startServer(context));
        if (IS_SITE) context.after(server.kill);
        browser ??= startBrowser(launch);
        const tabs = await (
          await browser
        ).newContext({
          ...DEVICES[device],
          reducedMotion: "reduce",
          serviceWorkers,
        });
        await tabs.addInitScript(() => {
          window.pageModule = (name) => import(new URL(name, document.querySelector("script").src));
        });
        context.after(() => tabs.close());
        tabs.setDefaultTimeout(PATIENCE_MILLISECONDS);
        const errors = watchForErrors(tabs, server.url);
        const page = await tabs.newPage();
        await page.goto(server.url);
        await body(page, server, context);
        assert.deepEqual(errors, []);
      });
    }
  };
}

function watchForErrors(tabs, home) {
  const errors = [];
  // The browser logs each refusal of the engine, and each request while it is away.
  const isOfTheEngine = (message) => message.location().url.startsWith(`${home}api/`);
  tabs.on("console", (message) => {
    if (message.type() === "error" && !isOfTheEngine(message) && !/ERR_CONN/.test(message.text()))
      errors.push(message.text());
  });
  tabs.on("weberror", (failure) => errors.push(failure.error().stack));
  tabs.on("request", (request) => {
    const url = request.url();
    if (!/^(data|blob):/.test(url) && !url.startsWith(home)) errors.push(url);
  });
  return errors;
}

/** Longer than the page takes two taps on one spot for a double tap. */
const SEPARATE_TAPS_MILLISECONDS = 400;
const lastTaps = new WeakMap();

const hasTouch = (page) => page.viewportSize().width < 600;

async function spotOf(locator, position) {
  const box = await until(() =>
    locator.evaluate((element) => {
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      return element.checkVisibility() && element.getBoundingClientRect().toJSON();
    }),
  );
  return { x: box.x + (position?.x ?? box.width / 2), y: box.y + (position?.y ?? box.height / 2) };
}

/** A slow machine only makes the pause longer, so the outcome does not depend on it. */
async function pauseIfRepeated(page, spot) {
  const last = lastTaps.get(page);
  if (last && Math.hypot(last.x - spot.x, last.y - spot.y) < 32)
    await sleep(Math.max(0, last.time + SEPARATE_TAPS_MILLISECONDS - Date.now()));
}

/** One deliberate tap of a finger, or a click where there is a mouse. */
export async function tap(locator, position) {
  const page = locator.page();
  if (!hasTouch(page)) return locator.click({ position });
  const spot = await spotOf(locator, position);
  await pauseIfRepeated(page, spot);
  await locator.tap({ position });
  return lastTaps.set(page, { ...spot, time: Date.now() });
}

/**
 * Two taps on one spot, stamped a tenth of a second apart. The second is held back until `between`
 * has seen the effect of the first, which is the worst case, and the same on any machine.
 */
export async function doubleTap(locator, between) {
  const page = locator.page();
  const spot = await spotOf(locator);
  await pauseIfRepeated(page, spot);
  const devtools = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const touchAt = async (seconds) => {
    const send = (type, touchPoints, timestamp) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
    // Sent together: a wait between them could make a long press.
    await Promise.all([
      send("touchStart", [spot], start + seconds),
      send("touchEnd", [], start + seconds + 0.03),
    ]);
  };
  await touchAt(0);
  await between();
  const landed = await page.evaluateHandle(() => ({
    promise: new Promise((resolve) => addEventListener("mouseup", () => setTimeout(resolve), true)),
  }));
  await touchAt(0.13);
  await landed.evaluate(({ promise }) => promise);
  lastTaps.set(page, { ...spot, time: Date.now() });
}

/** Asks again until the answer is truthy, and gives it. */
export async function until(question) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    const answer = await question();
    if (answer) return answer;
    assert.ok(Date.now() < deadline, `never true: ${question}`);
    await sleep(30);
  }
}

export const named = (page, name) => page.getByRole("button", { name, exact: true });

export const press = (page, name) => tap(named(page, name));

export const goHome = (page) => tap(page.getByRole("link", { name: "Home" }));

export const toast = (page, text) => page.locator(".toast", { hasText: text });

export const inAddress = (page, name) =>
  page.evaluate((name) => new URLSearchParams(location.hash.split("?")[1]).get(name), name);

/** Calls the engine as the screens do. */
export const ask = (page, path, call) =>
  page.evaluate(
    async ([path, call]) => (await window.pageModule("api.js")).ask(path, call),
    [path, call],
  );

export const cells = (page) => page.getByRole("gridcell");

/** The digits on the board, with a dot for each blank. */
export const digits = (page) =>
  cells(page).evaluateAll((all) => all.map((cell) => cell.firstChild?.nodeValue || ".").join(""));

/** Waits for the board to show these digits. */
export const seeDigits = (page, line) => until(async () => (await digits(page)) === line);

/** Waits for a cell to be described so to a screen reader. */
export const seeCell = (page, cell, label) =>
  until(async () => label.test(await cells(page).nth(cell).getAttribute("aria-label")));

export async function write(page, cell, digit) {
  await tap(cells(page).nth(cell));
  await press(page, String(digit));
}

/** Opens an address as a link on the page would, which spares loading the page again. */
export const open = (page, hash) => page.evaluate((hash) => void (location.hash = hash), hash);

/** Opens an address as if from a bookmark. */
export async function visit(page, hash) {
  const home = page.url().split("#")[0];
  await page.goto("about:blank");
  await page.goto(home + hash);
}

/** A polygon that covers any example. */
export const EVERYWHERE = [
  [0, 0],
  [9999, 0],
  [0, 9999],
];

/** A photo for {@link upload}: an example, with the polygons painted in the colour beside them. */
export async function paintedOver(page, kind, polygons, name = "painted.jpg") {
  const paint = async ([kind, polygons]) => {
    const image = await createImageBitmap(await (await fetch(`samples/${kind}.jpg`)).blob());
    const canvas = Object.assign(document.createElement("canvas"), {
      width: image.width,
      height: image.height,
    });
    const context = canvas.getContext("2d");
    context.drawImage(image, 0, 0);
    const colourAt = ([x, y]) => `rgb(${context.getImageData(x, y, 1, 1).data.slice(0, 3)})`;
    for (const points of polygons) {
      const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
      const beside = [Math.max(0, Math.min(...xs) - 4), Math.max(0, Math.min(...ys) - 4)];
      context.fillStyle = context.strokeStyle = colourAt(beside);
      context.lineWidth = 16;
      context.lineJoin = "round";
      const path = new Path2D(`M${points.join("L")}z`);
      context.fill(path);
      context.stroke(path);
    }
    return canvas.toDataURL("image/jpeg", 0.92).split(",")[1];
  };
  const buffer = Buffer.from(await page.evaluate(paint, [kind, polygons]), "base64");
  return { name, mimeType: "image/jpeg", buffer };
}

/** Every button is whole in the window with nothing over it, and no label breaks within a word. */
export async function assertWithinReach(locator) {
  // The page may redraw between finding the buttons and measuring them.
  const faults = await until(() =>
    locator.evaluateAll(
      (buttons) =>
        buttons.length &&
        buttons.every((button) => button.isConnected) &&
        buttons.flatMap((button) => {
          const { left, right, top, bottom } = button.getBoundingClientRect();
          const isFree = [top + 3, bottom - 3].every((y) =>
            button.contains(document.elementFromPoint((left + right) / 2, y)),
          );
          const label = document.createRange();
          label.selectNodeContents(button.querySelector("span")?.firstChild ?? button);
          const isBroken = /^\S+$/.test(button.textContent) && label.getClientRects().length > 1;
          const isInside = left >= 0 && right <= innerWidth;
          return isFree && isInside && !isBroken ? [] : [button.ariaLabel ?? button.textContent];
        }),
    ),
  );
  assert.deepEqual(faults, []);
}

export const see = (page, name) => page.getByRole("heading", { name }).waitFor();

/** Presses buttons, the last of which asks for files. */
export async function give(page, names, files) {
  for (const name of names.slice(0, -1)) await press(page, name);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, names.at(-1)),
  ]);
  await chooser.setFiles(files);
}

export const upload = (page, files) => give(page, ["Choose photos"], files);

/** Presses a button, and gives the path of the file that it downloads. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return download.path();
}

/** No serious or critical finding of axe-core, and nothing wider than the window. */
export async function audit(page) {
  if (!(await page.evaluate(() => "axe" in window)))
    await page.evaluate((await import("axe-core")).default.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  assert.ok(
    (await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width,
  );
}
