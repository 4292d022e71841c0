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

/** Each figure is a median over so many new browsers, in which the package runs so many times. */
const [BROWSERS, RUNS] = [3, 4];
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

/**
 * Runs in the page: the seconds from the choice of photos until the grid or the result's card is
 * shown, and until its picture is.
 */
function timeTheScreens() {
  addEventListener("change", () => (window.chosen = performance.now()), true);
  const seconds = () => (performance.now() - window.chosen) / 1000;
  let result;
  window.seconds = new Promise((resolve) => {
    new MutationObserver(() => {
      const buttons = [...document.querySelectorAll("button")];
      buttons.find(({ textContent }) => textContent === "Assemble")?.click();
      if (!document.querySelector("[role=gridcell], [data-tab=picture]")) return;
      result ??= seconds();
      if (!document.querySelector(".viewer[aria-busy=true]")) resolve([result, seconds()]);
    }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["aria-busy"] });
  });
}

/** The first job of a new browser in the app itself, once that has stored itself. */
async function runInApp(site, input) {
  const browser = await startBrowser({ isWhole: true });
  const page = await browser.newPage(DEVICES.phone);
  await page.goto(site.url);
  await until(() => page.evaluate(() => navigator.serviceWorker.controller));
  const devtools = await browser.newBrowserCDPSession();
  await quiet(devtools);
  await page.evaluate(timeTheScreens);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Choose photos"),
  ]);
  await sleep(CHOOSING_MILLISECONDS);
  await chooser.setFiles(photosOf(input));
  const [result, picture] = await page.evaluate(() => window.seconds);
  const tabs = (await processes(devtools)).filter(({ type }) => type === "renderer");
  const peak = Math.max(...tabs.map(({ id }) => megabytes(id, "VmHWM")));
  await browser.close();
  return { result, picture, peak };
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
  const [runs, inApp] = [[], []];
  for (let browser = 0; browser < BROWSERS; browser++) {
    runs.push(await runsInBrowser(site, input));
    inApp.push(await runInApp(site, input));
  }
  const [first, later] = [runs.map(([run]) => run), runs.flatMap(([, ...rest]) => rest)];
  // One photo takes one worker anyway.
  const alone = photosOf(input).length > 1 ? (await runsInBrowser(site, input, 1)).slice(1) : later;
  const usual = (all, field) => +median(all.map((run) => run[field])).toFixed(2);
  const native = nativeSeconds(input);
  return {
    outcome: first[0].outcome,
    "first s": usual(first, "seconds"),
    "first CPU s": usual(first, "cpu"),
    "later s": usual(later, "seconds"),
    "peak MB": Math.round(usual(first, "peak")),
    "app: result s": usual(inApp, "result"),
    "app: picture s": usual(inApp, "picture"),
    "app: peak MB": Math.round(usual(inApp, "peak")),
    "one worker s": usual(alone, "seconds"),
    "native, one thread s": +native.toFixed(2),
    "times native": +(usual(alone, "seconds") / native).toFixed(2),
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
