import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { test as base, expect } from "@playwright/test";

export const PAGE = new URL("../dist/queenly.html", import.meta.url);
export const DATA = new URL("../../crates/queenly/tests/data/", import.meta.url);

async function forget(page) {
  if (page.url() === "about:blank") return;
  await page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
    // The page would store its work again as it is left.
    Storage.prototype.setItem = () => {};
  });
}

/** Every test also demands that the page throws nothing, logs no error and asks for no other file. */
export const test = base.extend({
  // One tab serves them all, since starting a tab takes longer than most tests.
  tab: [async ({ browser }, use) => use(await (await browser.newContext()).newPage()), { scope: "worker" }],
  page: async ({ tab: page, viewport }, use) => {
    await page.setViewportSize(viewport);
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("request", (request) => {
      if (!/^(blob|data):|queenly\.html/.test(request.url())) complaints.push(request.url());
    });
    await use(page);
    await forget(page);
    for (const event of ["pageerror", "console", "request"]) page.removeAllListeners(event);
    expect(complaints).toEqual([]);
  },
});

/** The reporter marks a skipped test, but gives no reason. */
export function skipInFirefox(reason) {
  const { project, title } = test.info();
  if (project.name !== "firefox") return;
  console.log(`SKIPPED in Firefox: "${title}": ${reason}`);
  test.skip(true, reason);
}

let loads = 0;

/** Loads the page from disk, with nothing kept from before. The changing query makes it load afresh. */
export async function open(page, link) {
  await forget(page);
  await page.goto(`${PAGE}?${loads++}#${link}`);
  // The first words of Watch and Play move the controls below them, which would lose a click that is under way.
  await expect(page.locator(".narration p:empty, .play .words:empty")).toHaveCount(0);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const counter = (page, name) => page.locator(`[data-counter=${name}]`);
export const cell = (page, row, column) =>
  page.getByRole("gridcell", { name: `Row ${row}, column ${column}:` });

/** Unlike `toBeFocused`, it also holds in a window that is not in front. */
export const expectFocusIn = (locator) =>
  expect
    .poll(() => locator.evaluate((element) => element.contains(element.ownerDocument.activeElement)))
    .toBe(true);

export const visit = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const choose = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });

async function enter(page, name, number) {
  const field = page.getByRole("textbox", { name });
  await field.fill(String(number));
  await field.press("Enter");
}

export const setSize = (page, size) => enter(page, "Size", size);
export const setPage = (page, number) => enter(page, "Page", number);

export async function check(page, text) {
  await page.locator(".paste textarea").fill(text);
  // By the keyboard, since each verdict moves this button.
  await page.locator(".paste button").first().press("Enter");
}

/** The event of a paste, which the page takes before the field does. */
export const paste = (page, text) =>
  page.locator(".paste textarea").evaluate((field, text) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    field.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text, files: [] } }));
  }, text);

/** The squares of the board in play with this content, as they are written in a link. */
export const squaresWith = async (page, content) =>
  (await page.getByRole("gridcell").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel)))
    .map((label) => /^Row (\d+), column (\d+): ([^,]+)/.exec(label))
    .filter((parts) => parts[3] === content)
    .map(([, row, column]) => `${row}.${column}`)
    .join("-");

export const expectSquares = (page, content, squares) =>
  expect.poll(() => squaresWith(page, content)).toBe(squares);

export async function saved(page, click = () => press(page, "Save SVG")) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return readFileSync(await download.path(), "utf8");
}

/** Runs the native program: the one named by `QUEENLY`, or else this checkout's. */
export function run(args, input) {
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  const [program, ...before] = process.env.QUEENLY
    ? [process.env.QUEENLY]
    : ["cargo", "run", "--locked", "--quiet", "--"];
  const options = { cwd, input, encoding: "utf8", maxBuffer: 2 ** 28 };
  const { stdout, stderr, status, error } = spawnSync(program, [...before, ...args], options);
  // 1 is the answer no, and 3 a search that gave up.
  if (![0, 1, 3].includes(status)) throw error ?? new Error(`queenly ${args.join(" ")} ended with ${status}`);
  return { stdout, stderr };
}

export const queenly = (args, input) => run(args, input).stdout;
