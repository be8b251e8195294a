import { expect } from "@playwright/test";

import {
  choose,
  counter,
  open,
  press,
  queenly,
  saved,
  setPage,
  setSize,
  test,
  visit,
  expectFocusIn,
} from "./page.js";

/** Waits for the count, which moves the controls. */
async function openCounted(page, link) {
  await open(page, `solutions?${link}`);
  await expect(counter(page, "solutions")).toHaveText(/\d/);
}

test("92 become 12", async ({ page }) => {
  await open(page, "solutions");
  await expect(page.getByText("92 = 11 classes of 8 + 1 class of 4")).toBeVisible();
  await expect(page.locator(".pick")).toHaveCount(92);
  await page.getByRole("radio", { name: "By symmetry" }).check();
  await expect(page.locator("tbody tr")).toHaveCount(12);
  await expect(page.locator(".pick")).toHaveCount(92);
  await page.getByRole("radio", { name: "Unique" }).check();
  await expect(page.locator(".pick")).toHaveCount(12);
  await page.locator(".pick").nth(9).click();
  await expect(page).toHaveURL(/show=unique&pick=10$/);
  await page.reload();
  await expect(page.getByText("A half turn leaves it unchanged")).toBeVisible();
  await page.getByRole("link", { name: "Open in Play" }).click();
  await expect(page.getByText("A solution for 8 queens")).toBeVisible();
  await page.goBack();
  await expect(page.locator(".pick")).toHaveCount(12);
});

test("longer lists come in pages", async ({ page }) => {
  await openCounted(page, "n=9&page=3");
  await press(page, "Page: one more");
  await expect(page.locator(".pick")).toHaveCount(352 - 3 * 96);
  await press(page, "First page");
  await expect(page.locator(".pick")).toHaveCount(96);
  await press(page, "Last page");
  await expect(page).toHaveURL(/page=4$/);
  await open(page, "solutions?n=8&pick=95");
  await expect(page.getByText("This page has 92 boards, so there is no number 95")).toBeVisible();
  await open(page, "solutions?n=9&page=77");
  await expect(page.getByText("The page must be a whole number from 1 to 4.")).toBeVisible();
});

test("the count of 18 shows progress, can be cancelled, and outlasts another view", async ({ page }) => {
  await open(page, "solutions?n=18");
  await page.waitForFunction(() => {
    if (!document.querySelector(".census progress")?.value) return false;
    document.querySelector(".census button").click();
    return true;
  });
  await expect(page.getByText("The count was cancelled.")).toBeVisible();
  await visit(page, "Build");
  await visit(page, "Solutions");
  await press(page, "Count");
  await expect(counter(page, "solutions")).toHaveText("666,090,624", { timeout: 60_000 });
  await expect(counter(page, "unique")).toHaveText("83,263,591");
  await visit(page, "Build");
  await visit(page, "Solutions");
  expect(await page.locator(".census").textContent()).toContain("666,090,624");
});

test("the pick keeps its board in every layout, with its row marked and its turn named", async ({ page }) => {
  for (const [link, name] of [
    ["n=8&pick=40", "Solution 40."],
    ["n=13&page=500&pick=7", "Solution 47,911."],
  ]) {
    await openCounted(page, link);
    await expect(page.getByText(name)).toBeVisible();
    const board = await page.locator(".picked code").textContent();
    await page.getByRole("radio", { name: "By symmetry" }).check();
    await expect(page.locator("tr[aria-current=true] [aria-pressed=true]")).toHaveAccessibleName(board);
    await expect(page.locator("tr[aria-current=true]")).toBeInViewport();
    const column = await page.locator("td:has([aria-pressed=true])").evaluate((cell) => cell.cellIndex);
    const turn = await page.locator("thead th").nth(column).getAttribute("title");
    await expect(page.locator(".picked")).toContainText(new RegExp(`^${board}Class [\\d,]+: ${turn}`, "i"));
    await page.getByRole("radio", { name: "Unique" }).check();
    await expect(page.locator(".large [aria-pressed=true]")).toHaveCount(1);
    await page.getByRole("radio", { name: "All" }).check();
    await expect(page.getByText(name)).toBeVisible();
  }
});

test("the last page of 16 comes by counting, and no other page's boards stand in for it", async ({
  page,
}) => {
  await open(page, "solutions?n=16");
  await expect(page.locator(".pick")).toHaveCount(96);
  await page.evaluate(() => {
    const isLast = () => document.querySelector("[aria-label='Page: one more']").ariaDisabled === "true";
    const look = () => (window.wasStale ||= isLast() && !!document.querySelector(".pick[aria-label^='1:']"));
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await setPage(page, "153,881");
  const first = queenly(["list", "16", "--limit", "1"]).trim().split(" ");
  const mirrored = first.map((column) => 17 - column).join(" ");
  await expect(page.locator(".pick").last()).toHaveAccessibleName(`14,772,512: ${mirrored}`);
  expect(await page.evaluate(() => window.wasStale)).toBe(false);
});

/** Clicks from within the page, before the job can end. */
const cancel = (page, selector) =>
  page.waitForFunction((selector) => {
    const button = document.querySelector(selector);
    button?.click();
    return !!button;
  }, selector);

test("pages need no count, and a far one can be given up", async ({ page }) => {
  await open(page, "solutions?n=18");
  await cancel(page, ".census button");
  await expect(page.getByText("The count was cancelled.")).toBeVisible();
  await setPage(page, 10);
  await expect(page.locator(".pick").first()).toHaveAccessibleName(/^865: /);
  await setPage(page, 3_000_000);
  await cancel(page, ".waiting button");
  await expect(page.getByRole("button", { name: "Find this page" })).toBeVisible();
  await expect(page.locator(".pick")).toHaveCount(0);
  await setPage(page, 9_000_000);
  await expect(page.getByText("from 1 to 6,938,444.")).toBeVisible();
});

test("the heat map has the program's numbers", async ({ page }) => {
  await openCounted(page, "n=9");
  await page.getByLabel("Heat map").check();
  const numbers = queenly(["count", "9", "--map"]).trim().split(/\s+/);
  await expect(page.locator(".captions [role=cell]")).toHaveText(numbers);
  await page.getByRole("gridcell").nth(4).click();
  await expect(page.getByText("(1,5) has a queen in 54 solutions, or 15.3%.")).toBeVisible();
  await expect(page).toHaveURL(/map=1$/);
  await page.locator(".pick").nth(3).click();
  await expect(page.locator(".queen")).toHaveCount(9);
});

test("past 18 there is an estimate, which does not pass for a count", async ({ page }) => {
  await open(page, "solutions?n=8");
  await expect(counter(page, "solutions")).toHaveText("92");
  await setSize(page, 27);
  await expect(counter(page, "estimate")).toHaveText(/^≈ 2\.[2-4]\d+ × 10\^17$/);
  await expect(page.getByRole("heading", { name: "An estimate, not a count" })).toBeVisible();
  await expect(page.locator("[data-counter=solutions], .pick")).toHaveCount(0);
  await expect(page.locator(".queen")).toHaveCount(27);
  await expectFocusIn(page.getByRole("textbox", { name: "Size" }));
  await page.getByLabel("Heat map").check();
  await page.getByRole("gridcell").first().click();
  await expect(page.getByText(/\(1,1\) has a queen in about \d\.\d% of the solutions/)).toBeVisible();
  await expect(page.getByText("within two standard errors")).toBeVisible();
  expect(await saved(page)).toContain("estimated shares of the solutions on 27 x 27");
});

test("a map in percentages has its scale in them, and its numbers show on a small laptop", async ({
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await open(page, "solutions?n=13&map=1");
  await expect(page.locator(".captions")).toBeVisible();
  await expect(page.locator(".captions")).not.toHaveCSS("font-size", "0px");
  await setSize(page, 15);
  await expect(page.locator(".scale")).toHaveText(/^[\d.]+%\s+[\d.]+%$/);
  expect(await saved(page)).toMatch(/text-anchor="end">[\d.]+%</);
});

test("a count does not wait for its map, and a cancel from the keyboard keeps the focus", async ({
  page,
}) => {
  await open(page, "solutions?n=18&map=1");
  await page.waitForFunction(
    () => document.querySelector(".census progress")?.value > 0 || document.querySelector(".census .figure"),
  );
  // This map takes far longer than the test.
  await setSize(page, 100);
  await expect(page.getByRole("heading", { name: "An estimate, not a count" })).toBeVisible();
  await page.locator(".stage").getByRole("button", { name: "Cancel" }).press("Enter");
  await expect(page.getByLabel("Heat map")).not.toBeChecked();
  await expectFocusIn(page.locator(".stage"));
});

test("other rules, rectangles and walls have the program's solutions", async ({ page }) => {
  await open(page, "solutions?n=5");
  await page.getByText("Rules and shape").click();
  await choose(page, "Moves", "Semi-queens");
  await press(page, "Columns: one more");
  await page.getByRole("gridcell", { name: "(2,3)" }).click();
  await expect(page).toHaveURL(/n=5x6&rules=semi&walls=2\.3/);
  const problem = ["5x6", "--rules", "semi", "--wall", "2,3"];
  const total = +queenly(["count", ...problem]);
  await expect(counter(page, "solutions")).toHaveText(total.toLocaleString("en"));
  await press(page, "Last page");
  await expect(page.locator(".pick")).toHaveCount(total % 96);
  await page.locator(".pick").last().click();
  await visit(page, "Open in Play");
  await expect(page.getByText("A solution for 5 queens")).toBeVisible();
  const last = queenly(["list", ...problem, "--format", "coordinates"])
    .trim()
    .split("\n")
    .at(-1);
  await expect(page).toHaveURL(
    new RegExp(`queens=${last.replace(/\((\d),(\d)\)/g, "$1.$2").replaceAll(" ", "-")}$`),
  );
});
