/** A song as the library keeps it. */

/** @import { Layout, Message } from "../engine/shapes.js" */

/**
 * @typedef {object} Settings How one song is read and played. An empty name leaves the matter to the preferences, or
 *   else to the song's text.
 * @property {string} harp
 * @property {string} key
 * @property {string} allow
 * @property {string} fit
 * @property {string} usualFit The fit if neither `fit` nor the text names one.
 * @property {string} notation
 * @property {string} dash
 * @property {string} repeats
 * @property {number} tune Of a book, from 1.
 * @property {number} part From 1, or 0 for the likeliest.
 * @property {number} speed In percent.
 */

/**
 * @typedef {object} Source The file that a song came from, and how it was read. Its bytes are kept apart.
 * @property {string} name
 * @property {string} encoding
 * @property {number} part
 */

/**
 * @typedef {object} Scan What a song keeps of its pictures. Its file is then the straightened pages, end to end.
 * @property {Layout} layout
 * @property {number[]} lengths The bytes of each page's JPEG.
 * @property {Record<string, Message[]>} remarks By language.
 * @property {boolean} [isHidden] Whether the user would rather see a printed sheet.
 */

/**
 * @typedef {object} Song
 * @property {string} id
 * @property {boolean} isBuiltIn Then only its settings are kept, and the engine has its text.
 * @property {string} name What the user has called it, if anything.
 * @property {string} title As the engine last read it.
 * @property {string} text
 * @property {string} goodText The last text that could be read, while `text` cannot.
 * @property {Settings} settings
 * @property {Source | null} source
 * @property {Scan} [scan]
 * @property {string} run The run of the local program whose command line named it.
 * @property {number} used When it was last open, in milliseconds since 1970.
 * @property {number} deleted When it went into the bin, or 0.
 */

/** @type {Readonly<Settings>} */
export const NEW_SETTINGS = {
  harp: "",
  key: "",
  allow: "",
  fit: "",
  usualFit: "easy",
  notation: "",
  dash: "",
  repeats: "",
  tune: 1,
  part: 0,
  speed: 100,
};

export const SPEEDS = { slowest: 40, fastest: 120, step: 5 };
/** The engine takes no larger number for a tune or a part. */
const LARGEST_NUMBER = 2 ** 32 - 1;
/** Characters of its text that stand for the name of a song which has none. */
const EXCERPT = 24;
const ID_BYTES = 8;

/**
 * The fields of `defaults`, from `given` where it has them in the right type. Storage, a backup and a link may hold
 * anything.
 * @template {object} T
 * @param {T} defaults
 * @param {unknown} given
 * @returns {T}
 */
export function knownFields(defaults, given) {
  const fields = Object.entries(defaults).map(([name, fallback]) => {
    const value = Object(given)[name];
    return [name, typeof value === typeof fallback ? value : fallback];
  });
  return Object.fromEntries(fields);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
const wholeWithin = (value, least, most) => Math.min(Math.max(Math.round(value) || least, least), most);

/**
 * @param {unknown} given
 * @returns {Settings}
 */
export function toSettings(given) {
  const settings = knownFields(NEW_SETTINGS, given);
  return {
    ...settings,
    tune: wholeWithin(settings.tune, 1, LARGEST_NUMBER),
    part: wholeWithin(settings.part, 0, LARGEST_NUMBER),
    speed: wholeWithin(settings.speed, SPEEDS.slowest, SPEEDS.fastest),
  };
}

/**
 * Fills in what is missing, and keeps the fields that a later version added.
 * @param {unknown} given
 * @returns {Song}
 */
export function toSong(given) {
  const { scan, ...fields } = Object(given);
  const isScan = Array.isArray(scan?.layout?.pages) && Array.isArray(scan.lengths);
  const plain = { id: "", isBuiltIn: false, name: "", title: "", text: "", goodText: "", run: "", used: 0, deleted: 0 };
  return {
    ...fields,
    ...(isScan ? { scan: { ...scan, remarks: Object(scan.remarks) } } : {}),
    ...knownFields(plain, fields),
    settings: { ...fields.settings, ...toSettings(fields.settings) },
    source: fields.source
      ? { ...fields.source, ...knownFields({ name: "", encoding: "", part: 0 }, fields.source) }
      : null,
  };
}

/** @param {Partial<Song>} fields */
export function newSong(fields) {
  // `randomUUID` is missing on a page that is served over plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(ID_BYTES));
  const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return toSong({ ...fields, id, isBuiltIn: false, used: Date.now(), deleted: 0 });
}

/**
 * What its best runs are kept under. Each tune of a book has its own.
 * @param {Song} song
 */
export const progressId = ({ id, settings }) => (settings.tune > 1 ? `${id}#${settings.tune}` : id);

/**
 * All that bears on how a song is read and fitted.
 * @param {Settings} settings
 */
export const readingOf = (settings) => JSON.stringify({ ...settings, speed: 0 });

/**
 * A built-in song is stored without what the engine has.
 * @param {Song} song
 */
export const toStore = (song) => (song.isBuiltIn ? { ...song, title: "", text: "" } : song);

/**
 * What a song is called in lists. It is empty only for a song with no text.
 * @param {Song} song
 */
export function nameOf({ name, title, source, text }) {
  const known = name || title || source?.name.replace(/(?<=.)\.\w+$/, "");
  if (known) return known;
  // A text that has never been read has no title yet, though it may name one.
  const start = text.trimStart().slice(0, 4 * EXCERPT);
  const excerpt = /^(?:title|T) *[:：] *(\S.*)/im.exec(start)?.[1] ?? start;
  const characters = [...excerpt.trimEnd().replace(/\s+/g, " ")];
  return characters.slice(0, EXCERPT).join("") + (characters.length > EXCERPT ? "…" : "");
}

/**
 * The songs that have every word of the query in their name, file name or text. Those with all in the name come first.
 * @template {Song} T
 * @param {T[]} songs
 * @param {string} query
 */
export function search(songs, query) {
  /** @param {string} text */
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const words = fold(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return songs;
  /** @param {string} text */
  const hasAll = (text) => {
    // Lyrics are typed with a space between syllables, and searched for without.
    const folded = fold(text).replace(/\s+/g, "");
    return words.every((word) => folded.includes(word));
  };
  const byName = new Set(songs.filter((song) => hasAll(nameOf(song))));
  const byText = songs.filter(
    (song) => !byName.has(song) && hasAll(nameOf(song) + (song.source?.name ?? "") + song.text),
  );
  return [...byName, ...byText];
}
