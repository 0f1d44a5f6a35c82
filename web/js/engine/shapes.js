/** The shapes of the engine's requests and answers. The crate reedout-practice documents each field. */

/**
 * @typedef {object} SongRequest
 * @property {string} text
 * @property {string} lang
 * @property {boolean} [named]
 * @property {number} [tune]
 * @property {number} [part]
 * @property {string} [notation]
 * @property {string} [dash]
 * @property {string} [repeats]
 * @property {string} [harp]
 * @property {string} [key]
 * @property {string} [allow]
 * @property {string} [fit]
 * @property {string} [usualFit]
 * @property {number} [width]
 * @property {boolean} [geometry]
 * @property {[first: number, end: number]} [lines]
 * @property {Layout} [layout]
 * @property {[first: number, end: number]} [notes]
 * @property {number} [from]
 * @property {boolean} [looped]
 * @property {number} [speed]
 * @property {boolean} [countIn]
 * @property {boolean} [metronome]
 * @property {boolean} [mute]
 */

/** @typedef {{ lang: string, part: number, encoding: string, locale: string }} OpenRequest */

/**
 * @typedef {{ kind: "set", settings: Record<string, string> }
 *   | { kind: "choose", control: string }
 *   | { kind: "scan" }} Offer
 */

/**
 * @typedef {object} Message
 * @property {string} [code]
 * @property {string} message
 * @property {string | null} [hint]
 * @property {number | null} [line]
 * @property {number | null} [column]
 * @property {Offer | null} [offer]
 * @property {Offer} [other_offer]
 */

/**
 * @typedef {object} Way How to play a note.
 * @property {string} jianpu
 * @property {string | null} label
 * @property {number | null} hole
 * @property {string | null} breath
 * @property {string | null} technique
 */

/** @typedef {{ parts: string[], part: number }} Parts */
/** @typedef {{ id: number, x: number, y: number, width: number, height: number }} NoteBox */
/** @typedef {{ width: number, height: number, svg: string, notes: NoteBox[] }} LineGeometry */
/** @typedef {{ glyphs: { id: string, path: string }[], pages: LineGeometry[] }} Geometry */
/** @typedef {[number: number, first: number, end: number]} Bar */

/**
 * @typedef {object} View
 * @property {string | null} title
 * @property {number} tunes
 * @property {string} harp
 * @property {string} key
 * @property {string} format
 * @property {boolean} has_own_fit
 * @property {number} grade
 * @property {string[]} parts
 * @property {number} part
 * @property {Geometry} sheet
 * @property {Piece[]} [pieces] Of the user's own pages: one for each line of the sheet after the first.
 * @property {(Way & { id: number })[]} notes
 * @property {Bar[]} bars
 * @property {(string | null)[][]} holes
 * @property {Record<string, string>} readouts
 * @property {Message[]} messages
 */

/** @typedef {{ pages: { width: number, height: number }[] }} Layout Only the engine reads the rest of it. */
/** @typedef {Record<"digit" | "octave" | "accidental" | "underlines" | "dots" | "dashes", number>} Spelling */
/** @typedef {{ index: number, id: number, x: number, doubtful: boolean, spelling: Spelling }} PieceNote */

/**
 * @typedef {object} Piece Lengths are in its page's pixels.
 * @property {number} page
 * @property {number} scale Points for each pixel.
 * @property {[left: number, right: number]} across
 * @property {[top: number, cut: number, bottom: number]} down
 * @property {number} middle
 * @property {number} size
 * @property {PieceNote[]} notes
 */

/**
 * @typedef {object} Scanned
 * @property {string} text
 * @property {Layout} layout
 * @property {string[]} pages
 * @property {Record<string, Message[]>} remarks
 */

/** @typedef {{ text: string, notices: Message[], choice: Parts | null }} Opened */
/** @typedef {{ count: number, tunes: { title: string | null, readable: boolean }[] }} Contents */
/** @typedef {{ title: string, text: string }} Edition */
/** @typedef {Edition & { id: string, en: Edition, zh: Edition }} Tune */

/** @typedef {{ times: [start: number, end: number][], count_in: number[], period: number | null }} Timing */
/** @typedef {Record<string, [wrong: number, tried: number]>} Steps */
/** @typedef {{ song: SongRequest, kind: string, seed: number, grade: number, steps: Steps }} DrillRequest */

/**
 * @typedef {object} Lesson
 * @property {string} id
 * @property {string} title
 * @property {string[]} text
 * @property {string} task
 * @property {string} tip
 * @property {string} drawing
 * @property {"sound" | "notes" | "time"} check
 * @property {number} pass
 * @property {number} grade
 * @property {string | null} tune
 * @property {{ text: string, fit: string, allow: string, speed: number }} song
 */

/**
 * @typedef {object} Course
 * @property {string} harp
 * @property {string} key
 * @property {"tremolo" | "diatonic"} name
 * @property {boolean} is_exact
 * @property {Lesson[]} lessons
 * @property {(Way & { midi: number })[]} holes
 */

/**
 * @typedef {object} Asked
 * @property {string | null} text
 * @property {number | null} tune
 * @property {string | null} lang
 * @property {string | null} harp
 * @property {string | null} key
 * @property {string | null} allow
 * @property {string | null} fit
 */

/**
 * @typedef {object} StartingFile
 * @property {string | null} name
 * @property {string | null} encoding
 * @property {number | null} part
 * @property {string | null} notation
 * @property {string | null} dash
 */

/**
 * @typedef {object} Start
 * @property {string} run
 * @property {Tune[]} tunes
 * @property {{ id: string, en: string, zh: string }[]} harps
 * @property {string[]} keys
 * @property {Record<"fit" | "allow" | "notation" | "dash" | "repeats", string[]>} choices
 * @property {Asked} asked
 * @property {StartingFile | null} file
 * @property {string | null} usual_address
 */

/**
 * @typedef {{ type: "rate", rate: number }
 *   | { type: "song", song: SongRequest }
 *   | { type: "round", song: SongRequest, delay: number | null, begun?: number, attempts?: unknown[], lesson?: string }
 *   | { type: "tune", song: SongRequest, bends: boolean }
 *   | { type: "pitches", on: boolean }
 *   | { type: "identify" | "stop" }} Order
 */

/**
 * @typedef {object} Done
 * @property {"done"} type
 * @property {boolean} finished
 * @property {number} score
 * @property {number} played
 * @property {number} notes
 * @property {string} counts
 * @property {string[]} advice
 * @property {Offer | null} offer
 * @property {[first: number, end: number][]} spots
 * @property {boolean} heard
 * @property {boolean} clean
 * @property {boolean | null} passed
 * @property {number | null} lag
 * @property {Steps} steps
 * @property {boolean} again
 */

/**
 * @typedef {{ type: "next", note: number }
 *   | { type: "mark", note: number, verdict: string }
 *   | { type: "unmark", note: number }
 *   | { type: "flaw", note: number, flawed: boolean }
 *   | { type: "attempts", kept: number, attempts: unknown[] }
 *   | { type: "guidance", text: string | null }
 *   | Done} RoundNews
 */

/** @typedef {{ type: "tuning", way: Way, midi: number, cents: number, verdict: string, held: boolean }} Tuning */

/**
 * @typedef {({ type: "heard" } & Way)
 *   | { type: "quiet" }
 *   | { type: "pitch", time: number, cents: number | null }
 *   | { type: "guess", notes: number, harps: [harp: string, key: string][] }
 *   | Tuning
 *   | RoundNews} News
 */

export {};
