import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  audit,
  browserTests,
  example,
  press,
  scratchFolder,
  see,
  startServer,
  upload,
} from "./support.js";

const scenario = browserTests();
const photo = readFileSync(example("jigsaw.jpg"));

/** The project as the server has saved it. */
async function saved(page) {
  const id = new URLSearchParams(page.url().split("?")[1]).get("id");
  return (await page.request.get(new URL(`/api/jigsaw/projects/${id}`, page.url()).href)).json();
}

function areNeighbours(project, pair) {
  const [a, b] = pair.map((id) => project.pieces.find((piece) => piece.id === id).placement);
  return (
    Boolean(a && b) &&
    a.group === b.group &&
    Math.abs(a.row - b.row) + Math.abs(a.col - b.col) === 1
  );
}

scenario("upload, assemble, reject and reload", async (page) => {
  await upload(page, { name: "<img src=x>.jpg", mimeType: "image/jpeg", buffer: photo });
  await see(page, /\d+ pieces found/);
  await audit(page);
  await press(page, "Remove this photo");
  await page.getByText("“<img src=x>.jpg”").waitFor();
  await press(page, "Keep it");
  await press(page, "Assemble");
  await see(page, /All \d+ pieces fit/);

  await page.getByRole("img", { name: "The assembled puzzle" }).click();
  const title = page.getByRole("heading", { name: /Piece \d+: row/ });
  const piece = Number((await title.textContent()).match(/\d+/)[0]);
  await audit(page);
  await press(page, "Does not fit");
  const neighbour = page.getByRole("button", { name: /Piece \d+, above/ });
  const pair = [piece, Number((await neighbour.textContent()).match(/\d+/)[0])];
  assert.ok(areNeighbours(await saved(page), pair));
  await neighbour.click();
  await page.getByText("are kept apart").waitFor();

  await page.reload();
  assert.ok(!areNeighbours(await saved(page), pair));
  await press(page, "Undo the last decision");
  await see(page, /All \d+ pieces fit/);

  await press(page, "Build it");
  await Promise.all([page.waitForResponse("**/built"), press(page, "Placed")]);
  await page.reload();
  await page.getByText(/^1 of \d+$/).waitFor();
  await audit(page);

  await press(page, "Choose");
  await see(page, "Which piece fits row 1, column 2?");
  await page.locator(".candidate.current").waitFor();
  await audit(page);
  await page.locator(".candidate.current").click();
  await see(page, "Which piece fits row 1, column 3?");

  await page.getByRole("link", { name: "Home" }).click();
  await page.getByRole("button", { name: /^Delete Jigsaw/ }).click();
  await press(page, "Delete");
  await page.getByRole("heading", { name: "Carry on" }).waitFor({ state: "detached" });
});

test("a project survives kill -9 among its writes", async (context) => {
  const folder = scratchFolder(context);
  let server = await startServer(folder);
  context.after(() => server.kill());
  const call = async (path, body) =>
    (
      await fetch(`${server.url}api/jigsaw/projects${path}`, {
        method: body ? "POST" : "GET",
        body,
      })
    ).json();
  const { id } = await call("", "{}");
  const { pieces } = await call(`/${id}/photos`, photo);
  for (let round = 0; round < 5; round++) {
    // Few enough that the server queues them all, and refuses none as too many.
    const some = pieces.slice(0, 12);
    const ticks = some.map((piece) =>
      call(`/${id}/built`, JSON.stringify({ pieces: [piece.id], built: round % 2 === 0 })),
    );
    const { revision } = await Promise.any(ticks);
    await server.kill();
    server = await startServer(folder);
    const project = await call(`/${id}`);
    assert.ok(project.revision >= revision);
    assert.deepEqual(project.pieces, pieces);
  }
});
