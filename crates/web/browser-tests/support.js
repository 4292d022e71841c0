// A server and a browser for the tests. UNPUZZLE names the binary, CHROMIUM the browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const inCheckout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const example = (name) => inCheckout(`examples/${name}`);

export const DEVICES = {
  phone: {
    viewport: { width: 390, height: 760 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "light",
  },
  desktop: { viewport: { width: 1360, height: 820 }, colorScheme: "dark" },
};

export async function startServer(folder) {
  const binary = process.env.UNPUZZLE ?? inCheckout("target/debug/unpuzzle");
  const child = spawn(binary, ["serve", "--quiet", "--port", "0", "--data-dir", folder], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(child, "spawn");
  const [url] = await once(createInterface(child.stdout), "line");
  return { url, kill: () => child.kill("SIGKILL") && once(child, "exit") };
}

export function startBrowser() {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** A new folder, deleted when the test ends. */
export function scratchFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "unpuzzle-test-"));
  context.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Gives a function that declares a test for each device. Any console error, or request to
 * elsewhere, fails it.
 */
export function browserTests() {
  let browser;
  before(async () => (browser = await startBrowser()));
  after(() => browser.close());
  return (name, body, devices = Object.keys(DEVICES)) => {
    for (const device of devices) {
      test(`${name}, on a ${device}`, async (context) => {
        const server = await startServer(scratchFolder(context));
        context.after(server.kill);
        const page = await browser.newPage({ ...DEVICES[device], reducedMotion: "reduce" });
        context.after(() => page.close());
        const errors = [];
        page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
        page.on("pageerror", (error) => errors.push(error.stack));
        page.on(
          "request",
          (request) =>
            /^(data|blob):/.test(request.url()) ||
            request.url().startsWith(server.url) ||
            errors.push(request.url()),
        );
        await page.goto(server.url);
        await body(page);
        assert.deepEqual(errors, []);
      });
    }
  };
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const see = (page, name) => page.getByRole("heading", { name }).waitFor();

export async function upload(page, files) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Choose photos"),
  ]);
  await chooser.setFiles(files);
}

/** No serious or critical finding of axe-core, and nothing wider than the window. */
export async function audit(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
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
