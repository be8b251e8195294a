// Builds dist/queenly.html: the page, its worker and the library, in one file that needs no other.
//
//   node web/build.js                  installs the packages and the Rust target if they are missing
//   node web/build.js LIBRARY.wasm     packs a library that is compiled already

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const here = dirname(fileURLToPath(import.meta.url));
const [compiled] = process.argv.slice(2);

/** The output of a program, or nothing if it is missing or fails. On Windows, npm is a script for the shell. */
function output(program, args, stderr = "ignore") {
  const shell = program === "npm" && process.platform === "win32";
  const { status, stdout } = spawnSync(program, args, {
    cwd: here,
    encoding: "utf8",
    stdio: ["ignore", "pipe", stderr],
    shell,
  });
  return status === 0 ? stdout.trim() : undefined;
}

const isAtLeast = (version, least) => version.localeCompare(least, "en", { numeric: true }) >= 0;

function missingForRust() {
  const [, least] = /^rust-version = "(.*)"/m.exec(readFileSync(join(here, "../Cargo.toml"), "utf8"));
  const version = output("cargo", ["--version"])?.split(" ")[1];
  if (!version) return `Rust ${least} or later. Install it with rustup, from https://rustup.rs`;
  if (!isAtLeast(version, least)) return `Rust ${least} or later, and this is ${version}. Run: rustup update`;
  if (existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET]) ?? "")) return undefined;
  if (output("rustup", ["target", "add", TARGET], "inherit") !== undefined) return undefined;
  return `Rust's target ${TARGET}. With rustup, run: rustup target add ${TARGET}`;
}

function missingForNode() {
  const least = JSON.parse(readFileSync(join(here, "package.json"), "utf8")).engines.node.replace(">=", "");
  const version = process.versions.node;
  if (!isAtLeast(version, least))
    return `Node.js ${least} or later, and this is ${version}. See https://nodejs.org`;
  if (["esbuild", "preact"].every((name) => existsSync(join(here, "node_modules", name)))) return undefined;
  if (
    output("npm", ["ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"], "inherit") !==
    undefined
  )
    return undefined;
  return "the packages of web/package.json. With npm installed, run this in web/: npm ci";
}

const missing = [missingForNode(), !compiled && missingForRust()].filter(Boolean);
for (const need of missing) console.error(`The page needs ${need}`);
if (missing.length > 0) process.exit(1);

const { buildSync } = await import("esbuild");

/** @returns {Buffer} */
function compileLibrary() {
  const messages = execFileSync(
    "cargo",
    [
      ...["rustc", "--locked", "--release", "--package", "queenly-wasm", "--crate-type", "cdylib"],
      ...["--target", TARGET, "--message-format", "json-render-diagnostics"],
      // Small code will do for JSON. The binding's level also governs the link, where "s" would
      // leave the library's loops without vectors.
      ...["--config", 'profile.release.package.serde_json.opt-level="s"'],
    ],
    {
      cwd: here,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
      env: {
        ...process.env,
        CARGO_ENCODED_RUSTFLAGS: `-Ctarget-feature=+simd128\x1f--remap-path-prefix=${homedir()}=~`,
        CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "1",
        CARGO_PROFILE_RELEASE_LTO: "true",
        CARGO_PROFILE_RELEASE_STRIP: "true",
      },
    },
  );
  const files = messages
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).filenames ?? []);
  return readFileSync(files.find((file) => file.endsWith(".wasm")));
}

/**
 * @param {string} entry
 * @param {Record<string, string>} [define]
 * @returns {string}
 */
function bundle(entry, define) {
  const { outputFiles } = buildSync({
    entryPoints: [join(here, "src", entry)],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    target: ["chrome111", "firefox120", "safari16.4"],
    define,
  });
  return outputFiles[0].text;
}

/**
 * Seven bits in each character, which takes an eighth less room than base64. The codes that HTML would alter, or
 * take for markup, have 128 added. `src/engine/unpack.ts` undoes it.
 *
 * @param {Buffer} bytes
 */
function pack(bytes) {
  const codes = Buffer.alloc(Math.ceil((8 * bytes.length) / 7), 0);
  codes.forEach((_, index) => {
    const [at, used] = [(7 * index) >> 3, (7 * index) & 7];
    const code = (((bytes[at] << 8) | (bytes[at + 1] ?? 0)) >> (9 - used)) & 127;
    codes[index] = "\0\r<".includes(String.fromCharCode(code)) ? code + 128 : code;
  });
  return codes.toString("latin1");
}

/** @param {string} text */
const digest = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const style = bundle("styles/index.css");
const script = bundle("main.tsx", { WORKER_SOURCE: JSON.stringify(bundle("engine/worker.ts")) });
const library = pack(gzipSync(compiled ? readFileSync(compiled) : compileLibrary(), { level: 9 }));
// The browser itself then refuses the network, and any script but this one.
const policy = [
  "default-src 'none'",
  `script-src ${digest(script)} 'wasm-unsafe-eval'`,
  `style-src ${digest(style)}`,
  "worker-src blob:",
  "img-src data:",
].join("; ");
const parts = {
  policy,
  build: digest(script),
  style: `<style>${style}</style>`,
  library: `<script id="library" type="application/octet-stream">${library}</script>`,
  script: `<script>${script}</script>`,
};
const page = readFileSync(join(here, "src/page.html"), "utf8").replace(
  /<!--(\w+)-->/g,
  (_, name) => parts[name],
);

const path = join(here, "dist/queenly.html");
mkdirSync(join(here, "dist"), { recursive: true });
writeFileSync(path, page);
console.log(`${path}: ${Math.round(Buffer.byteLength(page) / 1000)} kB`);
