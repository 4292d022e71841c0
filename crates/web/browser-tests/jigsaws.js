// The jigsaw sample, for the tests that start from a solved one.

import { ask, inAddress, named, open } from "./support.js";

export const pathOf = async (page) => `jigsaw/projects/${await inAddress(page, "id")}`;

/** The project on the screen, as the engine has saved it. */
export const saved = async (page) => ask(page, await pathOf(page));

let solved;

/** The sample's solved project and its exported file. They are made once, and leave no trace. */
export async function sample(page) {
  solved ??= await page.evaluate(async () => {
    const { ask, fileOf } = await window.pageModule("api.js");
    const path = `jigsaw/projects/${(await ask("jigsaw/projects", { method: "POST" })).id}`;
    await ask(`${path}/photos`, { body: await (await fetch("samples/jigsaw.jpg")).blob() });
    const project = await ask(`${path}/solve`, { method: "POST" });
    const reader = new FileReader();
    reader.readAsDataURL(await fileOf("", `${path}/export`, {}));
    await new Promise((resolve) => (reader.onload = resolve));
    await ask(path, { method: "DELETE" });
    return { project, base64: reader.result.split(",")[1] };
  });
  return solved;
}

/** Shows a new copy of the solved sample, and gives its project. */
export async function openSample(page) {
  const project = await page.evaluate(
    async (base64) => {
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      return (await window.pageModule("api.js")).ask("jigsaw/import", { body: new Blob([bytes]) });
    },
    (await sample(page)).base64,
  );
  await open(page, `#/jigsaw?id=${project.id}`);
  await named(page, "Build it").waitFor();
  return project;
}
