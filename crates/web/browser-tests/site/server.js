// A plain file server for the built site, under a sub-path and with no special headers. SITE names
// the folder that `cargo xtask site` wrote.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const SITE =
  process.env.SITE ?? fileURLToPath(new URL("../../../../target/site", import.meta.url));

const BASE = "/someone/unpuzzle/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Gives the server. `folder` may be changed, as by a release, and `sent` lists the files served.
 * `other` answers the requests outside the sub-path.
 */
export async function serveSite(other = (_, response) => response.writeHead(404).end()) {
  const http = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    if (!pathname.startsWith(BASE)) return other(request, response);
    if (site.isCut) return request.socket.destroy();
    const path = pathname.slice(BASE.length) || "index.html";
    const bytes = await readFile(join(site.folder, path)).catch(() => undefined);
    if (!bytes) return response.writeHead(404).end();
    site.sent.set(path, bytes);
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const site = {
    url: `http://127.0.0.1:${http.address().port}${BASE}`,
    folder: SITE,
    sent: new Map(),
    /** Whether the network is down. */
    isCut: false,
    /** The names of the WebAssembly modules sent. */
    modules: () => [...site.sent.keys()].flatMap((path) => /(\w+)\.wasm$/.exec(path)?.[1] ?? []),
    /** The bytes sent, had each file been compressed with gzip, as most hosts do. */
    compressed: () => [...site.sent.values()].reduce((sum, file) => sum + gzipSync(file).length, 0),
    kill() {
      http.close();
      http.closeAllConnections();
    },
  };
  return site;
}
