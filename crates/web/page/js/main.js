// Shows the screen that the address names.

import { site } from "./api.js";
import { button, card, primary, topBar } from "./controls.js";
import { byId, h } from "./dom.js";
import { homeScreen } from "./home.js";
import { acceptDropsAndPastes, open } from "./intake.js";
import { keepSending } from "./project/outbox.js";
import { jigsawScreen } from "./jigsaw/screen.js";
import { mendingScreen } from "./mend/screen.js";
import { attempt, reasonOf } from "./messages.js";
import { current, go, link } from "./route.js";
import { chooserScreen } from "./sudoku/chooser.js";
import { cornersScreen } from "./sudoku/corners.js";
import { tidyLibrary } from "./sudoku/library.js";
import { relaxationScreen } from "./sudoku/relaxation.js";
import { sudokuScreen } from "./sudoku/screen.js";
import { guardTaps } from "./taps.js";
import { sentence } from "./words.js";

/** @import { Visit } from "./route.js" */

const SCREENS = new Map([
  ["sudoku", sudokuScreen],
  ["choose", chooserScreen],
  ["corners", cornersScreen],
  ["relaxation", relaxationScreen],
  ["jigsaw", jigsawScreen],
  ["mend", mendingScreen],
]);

let visit = new AbortController();

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { screen, query } = current();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  /** @type {(visit: Visit) => Promise<HTMLElement>} */
  const build = SCREENS.get(screen) ?? homeScreen;
  const element = await build({ query, signal }).catch(
    (error) => signal.aborted || failureScreen(error),
  );
  if (signal.aborted || element === true) return;
  byId("app").replaceChildren(element);
  scrollTo(0, 0);
  const heading = element.querySelector("h1");
  document.title = build === homeScreen ? "unpuzzle" : `${heading?.textContent} · unpuzzle`;
  heading?.focus({ preventScroll: true });
}

/** @param {unknown} error */
function failureScreen(error) {
  const actions = [button("Home", () => go(link(""))), primary("Try again", show)];
  const notice = card({
    icon: "warning",
    tone: "bad",
    title: "This cannot be opened",
    text: sentence(reasonOf(error)),
    actions,
  });
  return h("div", { class: "screen" }, topBar("Sorry"), h("main", { class: "column" }, notice));
}

// The whole token is now in a cookie. Its first half stays, to travel with shared links: it opens
// Sudoku and nothing else.
const token = new URLSearchParams(location.search).get("token");
if (token) history.replaceState(null, "", `?token=${token.slice(0, 16)}${location.hash}`);
addEventListener("hashchange", show);
guardTaps();
keepSending();
acceptDropsAndPastes();
show()
  .then(() => attempt(async () => (await site)?.takeShared(open)))
  .then(tidyLibrary);
