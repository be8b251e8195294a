import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { test as base, expect } from "@playwright/test";

export const PAGE = new URL("../dist/queenly.html", import.meta.url);
export const DATA = new URL("../../crates/queenly/tests/data/", import.meta.url);

/** Every test also demands that the page throws nothing, logs no error and asks for no other file. */
export const test = base.extend({
  // One tab serves them all, since starting a tab takes longer than most tests.
  tab: [async ({ browser }, use) => use(await browser.newPage()), { scope: "worker" }],
  page: async ({ tab: page, viewport }, use) => {
    await page.setViewportSize(viewport);
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("request", (request) => {
      if (!/^(blob|data):|queenly\.html/.test(request.url())) complaints.push(request.url());
    });
    await use(page);
    for (const event of ["pageerror", "console", "request"]) page.removeAllListeners(event);
    expect(complaints).toEqual([]);
  },
});

let loads = 0;

/** Loads the page from disk. The changing query makes it load afresh. */
export const open = (page, link) => page.goto(`${PAGE}?${loads++}#${link}`);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const counter = (page, name) => page.locator(`[data-counter=${name}]`);
export const cell = (page, row, column) =>
  page.getByRole("gridcell", { name: `Row ${row}, column ${column}:` });

export async function setSize(page, size) {
  const field = page.getByRole("textbox", { name: "Size" });
  await field.fill(String(size));
  await field.press("Enter");
}

/** What the native program prints: the one named by `QUEENLY`, or else this checkout's. */
export function queenly(args, input) {
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  const stdio = ["pipe", "pipe", "ignore"];
  const [program, ...before] = process.env.QUEENLY
    ? [process.env.QUEENLY]
    : ["cargo", "run", "--locked", "--quiet", "--"];
  return execFileSync(program, [...before, ...args], { cwd, input, stdio, encoding: "utf8" });
}
