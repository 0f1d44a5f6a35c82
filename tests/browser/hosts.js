// The two hosts of the page: the program, and a plain file server with the static site under a sub-path.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

const program = resolve(process.env.REEDOUT ?? "target/debug/reedout");
export const scratch = mkdtempSync(join(tmpdir(), "reedout-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const SUB_PATH = "/some/where/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

export const run = (...args) => execFileSync(program, args);

/** Exports a song to a scratch file, and returns its path. */
export function exported(song, name) {
  execFileSync(program, ["export", "-o", join(scratch, name)], { input: song });
  return join(scratch, name);
}

export async function startProgram(args = [], port = ["--port", "0"]) {
  const server = spawn(program, ["practice", "--no-open", ...port, ...args], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const [address] = await once(server.stdout, "data");
  const stop = async () => {
    server.kill();
    await exited;
  };
  return { address: String(address).trim(), stop };
}

/**
 * `served` lists what was sent. `folder` may be changed, and `edit` may change a file or withhold it. With `gzip`,
 * files are compressed and cached as on GitHub Pages.
 */
export async function startSite({ folder = "target/site", gzip = false, edit = (path, bytes) => bytes } = {}) {
  if (!existsSync(folder)) throw new Error("Build the site first, with `npm run site`.");
  const host = { folder, edit, served: [] };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    const file = join(host.folder, path);
    const bytes = pathname.startsWith(SUB_PATH) && existsSync(file) && host.edit(path, readFileSync(file));
    if (!bytes) return response.writeHead(404).end();
    const type = TYPES[extname(path)];
    const body = gzip && type ? gzipSync(bytes) : Buffer.from(bytes);
    host.served.push({ path, method: request.method, size: body.length });
    response.setHeader("content-type", type ?? "application/octet-stream");
    if (gzip && type) response.setHeader("content-encoding", "gzip");
    if (gzip) response.setHeader("cache-control", "max-age=600");
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = async () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(host, { address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, stop });
}
