/** The engine in the local program, over HTTP and WebSockets. */

import { Refusal, Stopped } from "./side.js";

/** @import { CallName, Line, LineListener, LineName, Side } from "./side.js" */

/** Milliseconds between two looks at whether the program is still there. */
const WATCH_INTERVAL = 3000;
const REFUSED = 422;

/**
 * @param {CallName} name
 * @param {string} json
 * @param {ArrayBuffer} [file]
 */
function requestFor(name, json, file) {
  if (name === "start" || name === "file") return new Request(`api/${name}`);
  if (name === "open") {
    const { lang, part, encoding, locale } = JSON.parse(json);
    const query = new URLSearchParams({ encoding, locale });
    return new Request(`api/open/${lang}/${part}?${query}`, { method: "POST", body: file });
  }
  const path = ["pdf", "mid", "wav"].includes(name) ? `export/${name}` : name;
  return new Request(`api/${path}`, { method: "POST", headers: { "content-type": "application/json" }, body: json });
}

/** @implements {Side} */
export class ServerSide {
  #isThere = true;
  /** @type {(isThere: boolean) => void} */
  #changed = () => {};

  /** @type {Side["call"]} */
  call(name, json, file) {
    return this.#answer(requestFor(name, json, file));
  }

  /** @type {Side["scan"]} */
  async scan(json, files, { signal }) {
    const { lang, earlier, lengths } = JSON.parse(json);
    return String(
      await this.#answer(
        new Request(`api/scan/${lang}/${earlier}/${lengths}`, { method: "POST", body: files, signal }),
      ),
    );
  }

  /** @type {Side["displays"]} */
  async displays(json, file, { signal }) {
    const path = `api/displays/${new Blob([json]).size}`;
    return String(await this.#answer(new Request(path, { method: "POST", body: new Blob([json, file]), signal })));
  }

  /** @param {Request} request */
  async #answer(request) {
    const response = await this.#fetch(request);
    if (response.status === REFUSED) throw new Refusal(await response.json());
    if (!response.ok) throw new Error(await response.text());
    return response.headers.get("content-type") === "application/json" ? response.text() : response.arrayBuffer();
  }

  /**
   * @param {LineName} name
   * @param {LineListener} listener
   * @returns {Promise<Line>}
   */
  async line(name, listener) {
    const socket = new WebSocket(`ws://${location.host}/api/${name}`);
    socket.binaryType = "arraybuffer";
    await new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onerror = () => reject(this.#stopped());
    });
    socket.onmessage = ({ data }) => listener.said(typeof data === "string" ? data : new Float32Array(data));
    socket.onclose = () => listener.lost();
    return {
      send(said) {
        if (socket.readyState === WebSocket.OPEN) socket.send(said);
      },
      close() {
        socket.onmessage = null;
        socket.onclose = null;
        socket.close();
      },
    };
  }

  /** @type {Side["watch"]} */
  watch(changed) {
    this.#changed = changed;
    setInterval(() => this.#fetch(new Request("api/alive")).catch(() => {}), WATCH_INTERVAL);
  }

  /** @param {Request} request */
  async #fetch(request) {
    const response = await fetch(request).catch((error) =>
      Promise.reject(request.signal.aborted ? error : this.#stopped()),
    );
    this.#note(true);
    return response;
  }

  #stopped() {
    this.#note(false);
    return new Stopped();
  }

  /** @param {boolean} isThere */
  #note(isThere) {
    if (isThere === this.#isThere) return;
    this.#isThere = isThere;
    this.#changed(isThere);
  }
}
