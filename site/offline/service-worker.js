/**
 * Keeps one version of the site on the device, whole. A new version waits until the user asks for it, and then takes
 * the place of the old one. Songs are in IndexedDB, which this never touches.
 */

/** @type {{ version: string, files: Record<string, string> }} Each file with its hash. The build fills this in. */
const SITE = JSON.parse("{{site}}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites may share the host, and so may other copies of this one. */
const PREFIX = `reedout ${scope} `;
const CACHE = PREFIX + SITE.version;
/** A font's name says which version of it this is, so fonts are kept through every update. */
const FONTS = "reedout-fonts";

/** @param {string} path */
const isFont = (path) => path.endsWith(".woff2");

/** These folders are large, so each is kept only by those who have used it. */
const TOOLS = ["scanner", "displays"];

/** @param {string} path */
const toolOf = (path) => TOOLS.find((tool) => path.startsWith(`${tool}/`));

/**
 * @param {string} path
 * @param {string} hash
 */
async function keep(path, hash) {
  const cache = await caches.open(isFont(path) ? FONTS : CACHE);
  if (await cache.match(path)) return;
  // The hash keeps out a file of another version, which a host may still serve for a while. Hosts add to HTML, and
  // some serve it only under the folder's name.
  const isPage = path === "./";
  const response = await fetch(path, { cache: "no-cache", integrity: isPage ? "" : hash });
  const isOurs = response.ok && (!isPage || (await response.clone().text()).includes(SITE.version));
  if (!isOurs) throw new Error(`${path} is missing or of another version`);
  await cache.put(path, response);
}

/** @param {(path: string) => boolean} isWanted */
function keepAll(isWanted) {
  const files = Object.entries(SITE.files).filter(([path]) => isWanted(path));
  return Promise.all(files.map(([path, hash]) => keep(path, hash)));
}

/** @param {string} tool */
const keepTool = (tool) => keepAll((path) => toolOf(path) === tool);

async function install() {
  await keepAll((path) => !toolOf(path));
  for (const tool of TOOLS) {
    const paths = Object.keys(SITE.files).filter((path) => toolOf(path) === tool);
    const earlier = await Promise.all(paths.map((path) => caches.match(path)));
    if (earlier.some(Boolean)) await keepTool(tool);
  }
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const path = request.url
    .slice(scope.length)
    .replace(/[?#].*/, "")
    .replace(/^(index\.html)?$/, "./");
  const cache = await caches.open(isFont(path) ? FONTS : CACHE);
  // A full store need not stop a picture from being read, but a scanner of another version must.
  const unlessFull = (/** @type {Error} */ error) => error.name === "QuotaExceededError" || Promise.reject(error);
  if (toolOf(path)) await keepAll((other) => other === path).catch(unlessFull);
  const kept = await cache.match(scope + path);
  if (kept) return kept;
  const response = await fetch(request);
  if (isFont(path) && response.ok) await cache.put(scope + path, response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions().then(() => worker.clients.claim())));
worker.addEventListener("message", (event) => {
  event.waitUntil(event.data?.keep ? keepTool(event.data.keep) : worker.skipWaiting());
});
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
