// What must hold in every view.

import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";

import { expect } from "@playwright/test";
import axe from "axe-core";

import {
  check,
  counter,
  open,
  PAGE,
  press,
  queenly,
  saved,
  setSize,
  skipInFirefox,
  test,
  visit,
} from "./page.js";

const REGIONS = "AAAABCC-AAAACCC-AAAACCC-AADCCCC-AAACCCE-FAAACCC-AAGGGCC";

/** A busy state of each view, and something that appears once it is drawn. */
const SCENES = [
  ["watch?n=16&step=100000", ".edge"],
  ["watch?n=8&algorithm=hill-climbing&step=2", ".captions"],
  ["watch?n=8&algorithm=mrv&versus=genetic&step=9", ".population"],
  ["solutions?n=8&map=1", ".heat"],
  ["solutions?n=20", "sup"],
  ["play?n=4&regions=AABB-ACCB-DDCB-DDDB&queens=1.1-2.2", ".ray"],
  ["play?n=6&given=1.2&queens=2.3&blocks=4.4", ".ray"],
  ["watch?n=5x7&rules=toroidal&walls=2.2&step=13", ".joints"],
  ["solutions?n=6&show=grouped", ".repeat"],
  ["build?method=product", ".ray"],
];

test("the page is under 2 MB", () => {
  expect(statSync(PAGE).size).toBeLessThan(2_000_000);
});

test("it works from a static host", async ({ page }) => {
  const server = createServer((_, response) =>
    response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/queenly.html#solutions?n=10`);
    await expect(counter(page, "solutions")).toHaveText("724");
  } finally {
    server.close();
  }
});

test("a bad size gets a message, typed or linked", async ({ page }) => {
  for (const [view, limit] of Object.entries({ watch: 32, play: 32, solutions: 100, build: 400 })) {
    const message = `The size must be a whole number from 1 to ${limit}.`;
    await open(page, `${view}?n=500`);
    await expect(page.getByRole("alert")).toContainText(`n=500 ${message}`);
    await press(page, "Close");
    for (const size of ["0", "-3", "500", "4.5", "abc"]) {
      await setSize(page, size);
      await expect(page.getByRole("alert")).toHaveText(message);
    }
    await setSize(page, "５");
    await expect(page).toHaveURL(/n=5/);
    await expect(page.getByRole("alert")).toBeHidden();
  }
});

test("a mangled link gets a message, and its good parts still count", async ({ page }) => {
  await open(page, "play?n=5&queens=1.1&blocks=9.9&size=%E0%A4%A");
  await expect(page.getByRole("alert")).toContainText("blocks=9.9");
  await expect(counter(page, "completions")).toHaveText("2");
  for (const link of [
    "nowhere",
    "watch?step=-1",
    "solutions?show=some",
    "build?method=product&outer=%25%25",
  ]) {
    await page.evaluate((link) => (location.hash = link), link);
    await expect(page.getByRole("alert")).toContainText(
      link.includes("outer") ? /board/ : link.split("?").at(-1),
    );
  }
});

test("linked and pasted text stays text", async ({ page }) => {
  const markup = "<b id=made>bold</b>";
  await open(page, `play?queens=${encodeURIComponent(markup)}`);
  await expect(page.getByRole("alert")).toContainText(markup);
  await press(page, "Close");
  for (const rubbish of [`1 2 ${markup} 4`, "", "\0\u0001", "[".repeat(5000), "99999999999999999999999"]) {
    await check(page, rubbish);
    await expect(page.getByRole("alert")).toContainText(/Cannot read|did not work/);
    await expect(page.locator("#made")).toHaveCount(0);
  }
});

test("the language follows the browser, and then the choice", async ({ browser }) => {
  const page = await browser.newPage({ locale: "zh-CN" });
  await open(page, "solutions");
  await expect(page.getByText("92 = 11 类 × 8 个 + 1 类 × 4 个")).toBeVisible();
  await press(page, "English");
  await expect(page).toHaveURL(/lang=en$/);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Every solution" })).toBeVisible();
  await page.close();
});

test("the theme follows the browser, and then the choice", async ({ browser }) => {
  skipInFirefox("Playwright cannot make a stock Firefox prefer the dark");
  const page = await browser.newPage({ colorScheme: "dark" });
  await open(page, "solutions");
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(23, 22, 20)");
  await press(page, "Switch between light and dark");
  await expect(page).toHaveURL(/theme=light$/);
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(250, 247, 240)");
  await page.close();
});

test("each view keeps its state while another is open, and the link can be copied", async ({ page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "play?n=5&queens=1.1");
  await page.getByRole("link", { name: "Build" }).click();
  await page.getByRole("link", { name: "Play" }).click();
  await expect(counter(page, "completions")).toHaveText("2");
  await press(page, "Copy a link to this");
  await expect(page.getByText("Link copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^file:.*#play\?n=5&queens=1\.1$/,
  );
});

for (const [width, look] of [
  [1280, "lang=zh&theme=light"],
  [320, "lang=en&theme=dark"],
]) {
  test(`every view fits ${width} pixels and passes axe, with ${look}`, async ({ page }) => {
    if (width > 320) skipInFirefox("axe is slow, and it runs there at the other width");
    await page.setViewportSize({ width, height: 800 });
    for (const [link, drawn] of SCENES) {
      await open(page, `${link}&${look}`);
      await page.locator(drawn).first().waitFor({ state: "attached" });
      expect(await page.evaluate(() => document.documentElement.scrollWidth), link).toBeLessThanOrEqual(
        width,
      );
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      expect(violations.map(({ id, nodes }) => `${link}: ${id}: ${nodes[0].html}`)).toEqual([]);
    }
  });
}

test("each view saves the picture that the program draws", async ({ page }) => {
  for (const [link, args, input] of [
    ["watch?n=4&step=2", ["show"], "Q...\n....\n....\n...."],
    ["play?n=3&queens=1.1-1.3&blocks=2.2", ["show"], "Q.Q\n.#.\n..."],
    [
      `play?n=7&regions=${REGIONS}&queens=1.5-2.2-3.6-4.3-5.7-6.1-7.4`,
      ["solve", "-"],
      REGIONS.replaceAll("-", "\n"),
    ],
    ["solutions?n=4", ["show"], "2 4 1 3"],
    ["solutions?n=6&map=1", ["count", "6", "--map"]],
    ["build?method=product&outer=4&inner=5", ["compose", "4", "5"]],
  ]) {
    await open(page, link);
    await expect(page.getByRole("button", { name: "Save SVG" })).toBeEnabled();
    expect(await saved(page)).toBe(queenly([...args, "--format", "svg"], input));
  }
});

test("a chosen language, theme and speed outlast Back and a new visit", async ({ page }) => {
  await open(page, "watch?lang=en&theme=light");
  await visit(page, "Build");
  await press(page, "Switch between light and dark");
  await visit(page, "Watch");
  await page.getByRole("slider").fill("5");
  await press(page, "中文");
  async function demandChoices(page) {
    await expect(page.getByText("30 步/秒")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  }
  await page.goBack();
  await expect(page.getByRole("heading", { name: "用小棋盘拼出大棋盘" })).toBeVisible();
  await page.goBack();
  await demandChoices(page);

  const tab = await page.context().newPage();
  await tab.goto(String(PAGE));
  await demandChoices(tab);
  // A link that names a language still has its way.
  await tab.evaluate(() => (location.hash = "watch?lang=en"));
  await expect(tab.getByText("30 steps/s")).toBeVisible();
  await tab.close();
});

test("it works where storage is refused", async ({ browser }) => {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("refused", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get: refuse });
  });
  await open(page, "solutions");
  await press(page, "中文");
  await expect(page.getByText("92 = 11 类 × 8 个 + 1 类 × 4 个")).toBeVisible();
  await page.close();
});
