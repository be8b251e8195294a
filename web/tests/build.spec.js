import { expect } from "@playwright/test";

import { open, setSize, skipInFirefox, test, visit } from "./page.js";

test("divide and conquer shows its tiles, or says why it fails", async ({ page }) => {
  await open(page, "build?n=21");
  await expect(page.getByText("21 = 4 × 5 + 1")).toBeVisible();
  await expect(page.locator(".tile")).toHaveCount(5);
  await setSize(page, 8);
  await expect(page.getByText("Divide and conquer fails for 8")).toBeVisible();
  await setSize(page, 3);
  await expect(page.getByRole("alert")).toHaveText("A board of size 3 has no solution.");
});

test("the sentence on divide and conquer is true of every kind of size", async ({ page }) => {
  skipInFirefox("it is long, and checks words that no browser changes");
  await open(page, "build?n=21");
  const isCoprime = (size) => size % 2 !== 0 && size % 3 !== 0;
  // The last exception is 39, and past it the cases repeat every 24 sizes.
  for (const size of [1, ...Array.from({ length: 60 }, (_, index) => index + 4), 400]) {
    let tile = Math.floor(size / 4);
    while (tile > 1 && !isCoprime(tile)) tile--;
    const corner = size - 4 * tile;
    const [sentence, tiles] =
      isCoprime(size) || isCoprime(size + 1)
        ? [`Size ${size} needs no dividing`, [size]]
        : corner > tile
          ? [`fails for ${size}: .* of size ${tile}, leave a corner of size ${corner}\\.`, []]
          : corner === 0
            ? [`^${size} = 4 × ${tile}: four tiles of size ${tile} fill the board\\.$`, Array(4).fill(tile)]
            : [
                `^${size} = 4 × ${tile} \\+ ${corner}: .* ${tile}, .* ${corner}\\.$`,
                [corner, ...Array(4).fill(tile)],
              ];
    // Waiting in the page is far quicker than polling it from here.
    const drawn = await page.evaluate(
      async ([size, sentence]) => {
        location.hash = `#build?n=${size}`;
        const said = () =>
          document.querySelector(".build [role=status]")?.lastElementChild?.textContent ?? "";
        const end = performance.now() + 10_000;
        while (!new RegExp(sentence).test(said())) {
          if (performance.now() > end) return said();
          await new Promise((resolve) => setTimeout(resolve));
        }
        return document.querySelectorAll(".tile").length;
      },
      [size, sentence],
    );
    expect(drawn, sentence).toBe(tiles.length);
  }
});

test("4 times 4 has four clashes, and a toroidal board has none", async ({ page }) => {
  await open(page, "build?method=product&outer=4&inner=4");
  await expect(page.getByText("(2,9) and (7,4) share an anti-diagonal")).toBeVisible();
  await expect(page.locator(".ray")).toHaveCount(4);
  await page.getByLabel("Inner board").fill("1 4 2 5 3");
  await expect(page.getByText("A solution for 20 queens")).toBeVisible();
  await expect(page.locator(".ray")).toHaveCount(0);
});

test("typed boards outlast the other method, another view and a reload", async ({ page }) => {
  await open(page, "build?n=21");
  await page.getByRole("radio", { name: "Product" }).check();
  await page.getByLabel("Outer board").fill("2 4 1 3");
  await page.getByLabel("Inner board").fill("1 4 2 5 3");
  await page.getByRole("radio", { name: "Divide and conquer" }).check();
  await visit(page, "Watch");
  await page.getByRole("slider").waitFor();
  await page.reload();
  await visit(page, "Build");
  await expect(page.getByText("21 = 4 × 5 + 1")).toBeVisible();
  await page.getByRole("radio", { name: "Product" }).check();
  await expect(page.getByLabel("Outer board")).toHaveValue("2 4 1 3");
  await expect(page.getByLabel("Inner board")).toHaveValue("1 4 2 5 3");
});

test("full-width digits are read, as a size and as a board", async ({ page }) => {
  await open(page, "build?method=product");
  await page.getByLabel("Outer board").fill("２　４　１　３");
  await page.getByLabel("Inner board").fill("５");
  await expect(page.getByText("A solution for 20 queens")).toBeVisible();
});
