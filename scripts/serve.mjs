// A static file server on loopback.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
  ".wasm": "application/wasm",
};

/**
 * Serves a folder, but none of its dot files.
 * @param {string} folder
 * @param {number} [port] Left out, any free one.
 * @param {Map<string, Buffer>} [gzipped] With this, it compresses each file once, as a static host does.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export function serve(folder, port = 0, gzipped = undefined) {
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname);
      if (/[/\\]\./.test(path)) throw new Error("hidden");
      const file = join(folder, path.endsWith("/") ? `${path}index.html` : path);
      const body = await readFile(file);
      gzipped?.set(file, gzipped.get(file) ?? gzipSync(body));
      response.writeHead(200, {
        ...(gzipped && { "content-encoding": "gzip" }),
        "content-type": TYPES[extname(file)] ?? "text/plain; charset=utf-8",
        "cache-control": "no-cache",
      });
      response.end(gzipped?.get(file) ?? body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({
        url: `http://127.0.0.1:${address.port}/`,
        close: () => server.close().closeAllConnections(),
      });
    });
  });
}
