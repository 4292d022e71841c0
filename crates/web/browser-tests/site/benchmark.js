// Times the site's engine in Chromium, and weighs a first visit: `cargo xtask browser INPUT...`.
// Each input is a photo, or a folder with the photos of one jigsaw. UNPUZZLE names the native
// program to compare with.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serveSite } from "./server.js";
import {
  cells,
  DEVICES,
  example,
  press,
  startBrowser,
  UNPUZZLE,
  until,
  upload,
} from "../support.js";

const RUNS = 4;
/** A browser that uses less than a twentieth of a core for this long has finished starting. */
const QUIET_MILLISECONDS = 500;

/** A brisk choice of a photo, in which the page gets ready. */
const CHOOSING_MILLISECONDS = 2000;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function photosOf(input) {
  if (!statSync(input).isDirectory()) return [input];
  const names = readdirSync(input).filter((name) => /\.(jpe?g|png|webp|heic)$/i.test(name));
  return names.sort().map((name) => join(input, name));
}

/** A line of Linux's account of a process, in MB. Other systems give NaN. */
function megabytes(id, field) {
  try {
    return RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${id}/status`))[1] * 0.001024;
  } catch {
    return NaN;
  }
}

const processes = async (devtools) =>
  (await devtools.send("SystemInfo.getProcessInfo")).processInfo;

async function quiet(devtools) {
  const cpuTime = async () =>
    (await processes(devtools)).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  await until(async () => {
    const before = await cpuTime();
    await sleep(QUIET_MILLISECONDS);
    return 1000 * ((await cpuTime()) - before) < QUIET_MILLISECONDS / 20;
  });
}

/** Runs in the page: from the choice of photos until the grid or the result's card is shown. */
function timeTheScreens() {
  addEventListener("change", () => (window.chosen = performance.now()), true);
  window.seconds = new Promise((resolve) => {
    new MutationObserver(() => {
      const buttons = [...document.querySelectorAll("button")];
      buttons.find(({ textContent }) => textContent === "Assemble")?.click();
      if (document.querySelector("[role=gridcell], [data-tab=picture]"))
        resolve((performance.now() - window.chosen) / 1000);
    }).observe(document.body, { childList: true, subtree: true });
  });
}

/** The first job of a new browser in the app itself, once that has stored itself. */
async function secondsInApp(site, input) {
  const browser = await startBrowser({ isWhole: true });
  const page = await browser.newPage(DEVICES.phone);
  await page.goto(site.url);
  await until(() => page.evaluate(() => navigator.serviceWorker.controller));
  await quiet(await browser.newBrowserCDPSession());
  await page.evaluate(timeTheScreens);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Choose photos"),
  ]);
  await sleep(CHOOSING_MILLISECONDS);
  await chooser.setFiles(photosOf(input));
  const seconds = await page.evaluate(() => window.seconds);
  await browser.close();
  return seconds;
}

/** In a new browser, so that the first run downloads and compiles the modules. */
async function runsInBrowser(site, input, cores) {
  const browser = await startBrowser({ isWhole: true });
  const devtools = await browser.newBrowserCDPSession();
  const page = await browser.newPage();
  await page.goto(new URL("/", site.url).href);
  await page.locator("input").setInputFiles(photosOf(input));
  if (cores)
    await page.evaluate(
      (value) => void Object.defineProperty(navigator, "hardwareConcurrency", { value }),
      cores,
    );
  const renderers = async () =>
    (await processes(devtools)).filter(({ type }) => type === "renderer");
  await quiet(devtools);
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const before = await renderers();
    const timed = await page.evaluate(
      async ([url, isJigsaw]) => {
        const start = performance.now();
        const { solve, solveJigsaw } = await import(`${url}unpuzzle.js`);
        const { files } = document.querySelector("input");
        const result = isJigsaw ? await solveJigsaw(files) : (await solve(files))[0];
        const outcome = result.error ?? result.status ?? result.summary[0];
        return { seconds: (performance.now() - start) / 1000, outcome };
      },
      [site.url, statSync(input).isDirectory()],
    );
    const spent = ({ id, cpuTime }) => cpuTime - (before.find((p) => p.id === id)?.cpuTime ?? 0);
    const [tab] = (await renderers()).sort((a, b) => spent(b) - spent(a));
    runs.push({ ...timed, cpu: spent(tab), peak: megabytes(tab.id, "VmHWM") });
  }
  await browser.close();
  return runs;
}

/** The whole program's time on one thread. */
function nativeSeconds(input) {
  const job = statSync(input).isDirectory() ? ["jigsaw", "solve"] : ["solve"];
  const once = () => {
    const start = performance.now();
    const flags = ["--json", "--quiet", "--threads", "1"];
    spawnSync(UNPUZZLE, [...job, ...flags, ...photosOf(input)], { stdio: "ignore" });
    return (performance.now() - start) / 1000;
  };
  return median(Array.from({ length: RUNS - 1 }, once));
}

async function measure(site, input) {
  const [first, ...later] = await runsInBrowser(site, input);
  // One photo takes one worker anyway.
  const alone = photosOf(input).length > 1 ? (await runsInBrowser(site, input, 1)).slice(1) : later;
  const [browser, native] = [median(alone.map(({ seconds }) => seconds)), nativeSeconds(input)];
  return {
    outcome: first.outcome,
    "first s": +first.seconds.toFixed(2),
    "first CPU s": +first.cpu.toFixed(2),
    "first in the app s": +(await secondsInApp(site, input)).toFixed(2),
    "later s": +median(later.map(({ seconds }) => seconds)).toFixed(2),
    "tab's peak MB": Math.round(first.peak),
    "one worker s": +browser.toFixed(2),
    "native, one thread s": +native.toFixed(2),
    "times native": +(browser / native).toFixed(2),
  };
}

/** What is downloaded until a first photo's grid is on the screen, and then for offline use. */
async function weigh(site) {
  const browser = await startBrowser();
  const page = await browser.newPage({ ...DEVICES.phone, serviceWorkers: "block" });
  await page.goto(site.url);
  await upload(page, example("sudoku.jpg"));
  await cells(page).first().waitFor();
  await page.waitForLoadState("networkidle");
  const first = site.compressed();
  const installing = await browser.newPage();
  await installing.goto(site.url);
  await installing.evaluate(() => navigator.serviceWorker.ready);
  await browser.close();
  return [first, site.compressed()].map((bytes) => `${(bytes / 1e6).toFixed(2)} MB`);
}

const site = await serveSite((_, response) =>
  response.writeHead(200, { "content-type": "text/html" }).end("<input type=file multiple>"),
);
const [first, all] = await weigh(site);
console.log(`With gzip, a first Sudoku photo downloads ${first}, and offline use ${all}.`);
const inputs = process.argv.slice(2);
const rows = {};
for (const input of inputs.length
  ? inputs
  : ["sudoku.jpg", "jigsaw.jpg", "letter.jpg"].map(example))
  rows[basename(input)] = await measure(site, input);
console.table(rows);
site.kill();
