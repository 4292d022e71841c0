// The two main jobs on the site in Firefox and WebKit, online and then offline:
// `npm run --prefix crates/web test:others`. It needs Debian's firefox-esr, webkit2gtk-driver and
// xvfb; FIREFOX and WEBKIT name other binaries. No driver is used: a page of ours works the site in
// a frame, and reports to the server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { serveSite } from "./server.js";
import { scratchFolder } from "../support.js";

const { FIREFOX, WEBKIT } = process.env;
const MINI_BROWSER = "/usr/lib/x86_64-linux-gnu/webkit2gtk-4.1/MiniBrowser";
const COMMANDS = {
  Firefox: (home) => [FIREFOX ?? "firefox-esr", "--headless", "--no-remote", "--profile", home],
  WebKit: () => ["xvfb-run", "--auto-servernum", WEBKIT ?? MINI_BROWSER],
};

/** Runs in the browser. */
async function work(url) {
  const frame = Object.assign(document.createElement("iframe"), { width: 390, height: 720 });
  const all = (selector) => [...frame.contentDocument.querySelectorAll(selector)];
  const told = new Set();
  const until = async (question, name = question) => {
    for (const deadline = Date.now() + 120_000; Date.now() < deadline;) {
      await new Promise((resolve) => setTimeout(resolve, 500));
      for (const toast of all(".toast")) told.add(toast.textContent);
      const answer = question();
      if (answer) return answer;
    }
    throw new Error(`${[...told, frame.contentDocument.body.textContent]}: never true: ${name}`);
  };
  const find = (selector, words) =>
    until(() => all(selector).find((it) => words.test(it.ariaLabel ?? it.textContent)), words);
  const press = async (words) => (await find("button", words)).click();
  const load = (hash = "") =>
    new Promise((onload) => {
      frame.remove();
      document.body.append(Object.assign(frame, { onload, src: url + hash }));
    });
  const digits = () => all("[role=gridcell]").map((cell) => cell.firstChild?.nodeValue || ".");
  const bothJobs = async (isFirst) => {
    await load();
    await press(/^Sample Sudoku$/);
    await until(() => digits().length);
    const givens = digits().join("");
    // The second time, the sample opens the game of the first.
    if (isFirst) await press(/^Looks right$/);
    await find("h2", /cells to go/);
    await press(/^Solve$/);
    await until(() => !digits().includes("."));
    const solution = digits().join("");
    await load();
    await press(/^Sample Jigsaw$/);
    await press(/^Assemble$/);
    await find("h2", /pieces fit/);
    await load(frame.contentWindow.location.hash);
    return { givens, solution, jigsaw: (await find("h2", /pieces fit/)).textContent };
  };
  const online = await bothJobs(true);
  await frame.contentWindow.navigator.serviceWorker.ready;
  await fetch("/cut");
  return { online, offline: await bothJobs(false) };
}

for (const [name, commandFor] of Object.entries(COMMANDS)) {
  test(`${name} solves both samples, also with the network cut`, async (context) => {
    let report;
    const reported = new Promise((resolve) => (report = resolve));
    const site = await serveSite(async (request, response) => {
      if (request.url === "/cut") site.isCut = true;
      if (request.url === "/report") report(JSON.parse(await text(request)));
      response.writeHead(200, { "content-type": "text/html" }).end(`<body><script type=module>
        const result = await (${work})("${site.url}").catch((error) => ({ error: error.message }));
        fetch("/report", { method: "POST", body: JSON.stringify(result) });
      </script>`);
    });
    context.after(site.kill);
    const home = scratchFolder(context);
    const [program, ...flags] = commandFor(home);
    // A process group of its own, so that all that it starts can be ended.
    const options = { detached: true, stdio: "ignore", env: { ...process.env, HOME: home } };
    const child = spawn(program, [...flags, new URL("/", site.url).href], options);
    const ended = once(child, "exit").then(() => ({ error: `${program} ended` }));
    const { online, offline, error } = await Promise.race([reported, ended]);
    if (child.exitCode === null) process.kill(-child.pid);
    await ended;
    assert.ifError(error);
    assert.match(online.solution, RegExp(`^${online.givens}$`));
    assert.match(online.solution, /^[1-9]{81}$/);
    assert.match(online.jigsaw, /All 54 pieces fit/);
    assert.deepEqual(offline, online);
  });
}
