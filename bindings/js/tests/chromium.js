// Serves the folder in SITE to a headless Chromium, for as long as a file's tests run.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

const TYPES = { ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

const server = createServer(async (request, response) => {
  const path = new URL(request.url, address).pathname.replace(/\/$/, "/index.html");
  const body = await readFile(join(process.env.SITE, path)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/html" });
  response.end(body ?? "not found");
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

export const address = `http://127.0.0.1:${server.address().port}/`;
export const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
// Either would keep the process alive.
server.unref();
after(() => browser.close());
