// Choosing a piece or a fragment by its number, which also serves those who use no pointer.

import { primary } from "../controls.js";
import { h } from "../dom.js";
import { sheet } from "../sheets.js";
import { capitalised } from "../words.js";

/** @import { ProjectSession } from "./session.js" */

/**
 * @param {ProjectSession} session
 * @param {string} noun
 */
export function askForNumber(session, noun) {
  const input = h("input", {
    type: "number",
    min: 1,
    inputmode: "numeric",
    "aria-label": `${capitalised(noun)} number`,
    onkeydown: (event) => event.key === "Enter" && find.click(),
  });
  const find = primary("Find", () => {
    const selected = input.valueAsNumber;
    if (!session.parts.some(({ id }) => id === selected))
      throw new Error(`there is no ${noun} with that number`);
    // After the key is handled: else it would also press the button that gets the focus back.
    setTimeout(() => dialog.close());
    session.update({ selected, tab: session.tab === "photos" ? "photos" : "picture" });
  });
  const dialog = sheet(`Find a ${noun}`, input, find);
  input.focus();
}
