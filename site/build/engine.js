/** Compiles the engine and its tools to WebAssembly, each with the script that loads it. */

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
/** For a Rust that rustup cannot add the target to. */
const CONDA_RUST = "1.96";
const CONDA_FOLDER = resolve("target/tools/wasm");

/**
 * @param {string} program
 * @param {string[]} args
 */
const succeeds = (program, args) => spawnSync(program, args, { stdio: "inherit" }).status === 0;

/** A search path on which `cargo` can build for the target. */
function pathWithTarget() {
  const path = process.env.PATH ?? "";
  const library = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (existsSync(library.trim())) return path;
  if (!existsSync(CONDA_FOLDER)) {
    if (succeeds("rustup", ["target", "add", TARGET])) return path;
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    if (!succeeds("micromamba", ["create", "-q", "-y", "-p", CONDA_FOLDER, "-c", "conda-forge", ...packages])) {
      throw new Error(`Rust has no ${TARGET} target. Add it with \`rustup target add ${TARGET}\`, and try again.`);
    }
  }
  return join(CONDA_FOLDER, "bin") + delimiter + path;
}

/** @param {Record<string, string>} folders For each crate, what gets `engine.js`, `engine_bg.wasm` and their types. */
export function buildEngines(folders) {
  const crates = Object.keys(folders).flatMap((name) => ["-p", name]);
  const build = ["build", "--locked", ...crates, "--profile", "site", "--target", TARGET];
  // The scanner is several times as quick with these, and every browser that can run the page has them.
  const vectors = { CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128" };
  const env = { ...process.env, ...vectors, PATH: pathWithTarget() };
  execFileSync("cargo", [...build, "--target-dir", "target/wasm"], { stdio: "inherit", env });
  for (const [name, folder] of Object.entries(folders)) {
    const module = `target/wasm/${TARGET}/site/${name.replaceAll("-", "_")}.wasm`;
    execFileSync("cargo", ["run", "--locked", "-p", "reedout-bind", "--", module, folder], { stdio: "inherit" });
  }
}
