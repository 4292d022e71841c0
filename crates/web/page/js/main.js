// Shows the screen that the address names.

import { card, primary, topBar } from "./controls.js";
import { byId, h } from "./dom.js";
import { homeScreen } from "./home.js";
import { acceptDropsAndPastes } from "./intake.js";
import { jigsawScreen } from "./jigsaw/screen.js";
import { reasonOf } from "./messages.js";
import { current, go, link } from "./route.js";
import { chooserScreen } from "./sudoku/chooser.js";
import { cornersScreen } from "./sudoku/corners.js";
import { relaxationScreen } from "./sudoku/relaxation.js";
import { sudokuScreen } from "./sudoku/screen.js";
import { sentence } from "./words.js";

/** @import { Visit } from "./route.js" */

const SCREENS = new Map([
  ["sudoku", sudokuScreen],
  ["choose", chooserScreen],
  ["corners", cornersScreen],
  ["relaxation", relaxationScreen],
  ["jigsaw", jigsawScreen],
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
  const element = await build({ query, signal }).catch(failureScreen);
  if (signal.aborted) return;
  byId("app").replaceChildren(element);
  scrollTo(0, 0);
  const heading = element.querySelector("h1");
  document.title = build === homeScreen ? "unpuzzle" : `${heading?.textContent} · unpuzzle`;
  heading?.focus({ preventScroll: true });
}

/** @param {unknown} error */
function failureScreen(error) {
  const actions = [primary("Start again", () => go(link("")))];
  const notice = card({
    icon: "warning",
    tone: "bad",
    title: "This cannot be opened",
    text: sentence(reasonOf(error)),
    actions,
  });
  return h("div", { class: "screen" }, topBar("Sorry"), h("main", { class: "column" }, notice));
}

// The token is now in a cookie. Left in the address, it would travel with every shared link.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);
addEventListener("hashchange", show);
acceptDropsAndPastes();
show();
