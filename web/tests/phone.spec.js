import { expect } from "@playwright/test";

import { check, open, press, test } from "./page.js";

const SCREENS = [
  { width: 390, height: 664 },
  { width: 664, height: 390 },
  { width: 844, height: 340 },
];

/** A link, and what must be in sight together. */
const SCENES = [
  ["watch?n=8&step=6", [".board", ".narration", ".transport"]],
  ["watch?n=16&algorithm=annealing&step=9", [".board", ".narration", ".transport"]],
  ["watch?n=8&versus=hill-climbing&step=3", [".board", ".narration", ".transport"]],
  ["play?n=8&given=4.2-5.4&queens=1.1", [".board", ".controls", ".advice", ".brief"]],
  ["solutions?n=8&show=grouped", [".board", ".picked code"]],
  ["solutions?n=12&map=1", [".board", ".scale"]],
  ["solutions?n=20", [".board", ".figure"]],
  ["build?n=21", [".board", ".stepper", ".note.good"]],
];

/** Runs in the page. The least height in pixels of any text that is drawn. */
function smallestText() {
  const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim());
  const size = (element) =>
    parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
  const drawn = [...document.querySelectorAll("#app *:not(title)")].filter(
    (e) => hasText(e) && e.checkVisibility(),
  );
  return Math.min(...drawn.map(size).filter((pixels) => pixels > 0));
}

for (const screen of SCREENS) {
  test(`the board, its words and its buttons are in one view of ${screen.width} x ${screen.height}`, async ({
    page,
  }) => {
    await page.setViewportSize(screen);
    for (const [link, selectors] of SCENES) {
      await open(page, link);
      if (link.startsWith("play")) await page.getByRole("button", { name: "Hint" }).dispatchEvent("click");
      for (const selector of selectors) await page.locator(selector).first().waitFor();
      await expect(page.locator(".advice.thinking, .narration p:empty")).toHaveCount(0);
      for (const part of await page.locator(selectors.join()).all()) {
        await expect(part, link).toBeInViewport({ ratio: 0.99 });
      }
      expect(
        await page.evaluate(() => [scrollY, document.documentElement.scrollWidth <= innerWidth]),
        link,
      ).toEqual([0, true]);
      expect(await page.evaluate(smallestText), link).toBeGreaterThanOrEqual(10);
    }
  });

  test(`a pasted board comes into sight with its verdict, at ${screen.width} x ${screen.height}`, async ({
    page,
  }) => {
    await page.setViewportSize(screen);
    await open(page, "play");
    await check(page, "2 4 1 3");
    await expect(page.getByText("A solution for 4 queens")).toBeInViewport();
  });

  test(`a pick shows its board and scrolls nowhere, at ${screen.width} x ${screen.height}`, async ({
    page,
  }) => {
    await page.setViewportSize(screen);
    await open(page, "solutions");
    // What comes in later moves the list.
    await expect(page.getByText("92 = 11 classes")).toBeAttached();
    await expect(page.getByText("Solution 1.")).toBeAttached();
    const pick = page.locator(".pick").nth(69);
    await pick.evaluate((pick) => pick.scrollIntoView({ block: "center" }));
    const before = await page.evaluate(() => scrollY);
    await pick.click();
    await expect(page.getByText("Solution 70.")).toBeAttached();
    await expect(page.locator(".board")).toBeInViewport({ ratio: 0.99 });
    await expect(pick).toBeInViewport();
    expect(await page.evaluate(() => scrollY)).toBe(before);
  });
}

test("a link to another view starts at its top", async ({ page }) => {
  await page.setViewportSize(SCREENS[0]);
  await open(page, "solutions?n=8");
  await page.locator(".picked code").waitFor();
  await page.evaluate(() => scrollTo({ top: 400 }));
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await page.evaluate(() => (location.hash = "play?n=8&queens=1.1"));
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 0.99 });
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("at 320 pixels, large counters stay in their cards, two boards are level, and the buttons stay put", async ({
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 568 });
  const tops = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) => all.map((part) => part.getBoundingClientRect().top + scrollY));
  await open(page, "watch?n=16&versus=mrv");
  const before = await tops(".transport");
  await page.evaluate(() => (location.hash = "watch?n=16&versus=mrv&step=331676"));
  await expect(page.getByText("Step 331,676").first()).toBeVisible();
  expect(await tops(".transport")).toEqual(before);
  expect(new Set(await tops(".board")).size).toBe(1);
  const faults = await page.evaluate(() => {
    const box = (part) => part?.getBoundingClientRect();
    const spilled = [...document.querySelectorAll("dd")].filter(
      (figure) => box(figure).right > box(figure.closest(".card")).right - 8,
    );
    const numbers = [...document.querySelector(".across").children].filter((number) =>
      number.checkVisibility(),
    );
    const crowded = numbers.filter((number, index) => box(number).right + 3 > box(numbers[index + 1])?.left);
    return [...spilled, ...crowded].map((part) => part.textContent);
  });
  expect(faults).toEqual([]);
});

test("a hint's buttons fit a narrow screen, and keep their icons on a low one", async ({ page }) => {
  await open(page, "play?n=7&regions=AAAABCC-AAAACCC-AAAACCC-AADCCCC-AAACCCE-FAAACCC-AAGGGCC");
  await press(page, "Hint");
  await expect(page.getByRole("button", { name: "Place queen" })).toBeVisible();
  for (const screen of [{ width: 320, height: 568 }, ...SCREENS]) {
    await page.setViewportSize(screen);
    const close = page.getByRole("button", { name: "Close" });
    const [button, row] = [await close.boundingBox(), await page.locator(".help").boundingBox()];
    expect(button.x + button.width).toBeLessThanOrEqual(Math.min(row.x + row.width + 1, screen.width));
    await expect(close.locator(".icon")).toBeVisible();
  }
});
