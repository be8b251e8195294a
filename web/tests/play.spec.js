import { expect } from "@playwright/test";

import {
  cell,
  check,
  choose,
  counter,
  expectSquares,
  open,
  paste,
  press,
  setSize,
  test,
  visit,
} from "./page.js";

/** Skips to a hint's queen, and places her by a click on her square. */
async function followHint(page) {
  await press(page, "Hint");
  await page.locator(".advice.place").waitFor();
  await page.getByRole("button", { name: "Skip to the queen" }).dispatchEvent("click");
  const [, row, column] = /\((\d),(\d)\)/.exec(await page.locator(".advice.place").textContent());
  await cell(page, row, column).click();
}

const reveal = (page) => page.getByLabel("though they give the puzzle away").check();

test("the mouse places and blocks, with attacks, completions and undo", async ({ page }) => {
  await open(page, "play");
  await expect(counter(page, "completions")).toHaveText("92");
  await page.getByLabel("Show completions on each square").check();
  await expect(page.locator(".captions [role=row]").first()).toHaveText(
    [4, 8, 16, 18, 18, 16, 8, 4].join(""),
  );
  await cell(page, 1, 1).click();
  await expect(counter(page, "completions")).toHaveText("4");
  await cell(page, 2, 5).click({ button: "right" });
  await expect(counter(page, "completions")).toHaveText("3");
  await cell(page, 3, 3).click();
  await expect(page.getByText("(1,1) and (3,3) share a diagonal")).toBeVisible();
  await expect(page.locator(".ring")).toHaveCount(2);
  await press(page, "Undo");
  await expect(page).toHaveURL(/#play\?n=8&queens=1\.1&blocks=2\.5$/);
  await press(page, "Redo");
  await expect(counter(page, "completions")).toHaveText("0");
});

test("the keyboard alone solves a board", async ({ page }) => {
  await open(page, "play?n=4");
  await page.getByRole("button", { name: "Save SVG" }).focus();
  const keys =
    "Tab b Control+z ArrowRight Enter ArrowDown End q ArrowDown Home Space ArrowDown q Delete End ArrowLeft q";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await expect(page.getByText("A solution for 4 queens")).toBeVisible();
  await expect(page).toHaveURL(/queens=1\.2-2\.4-3\.1-4\.3$/);
});

test("hints lead through a new puzzle, whose queens stay", async ({ page }) => {
  await open(page, "play?n=7");
  await press(page, "New puzzle");
  await page.getByRole("gridcell", { name: "given queen" }).first().click();
  await expect(page.getByText("part of the puzzle")).toBeVisible();
  await reveal(page);
  await expect(counter(page, "completions")).toHaveText("1");
  for (let queens = await page.locator(".given").count(); queens < 7; queens++) {
    await followHint(page);
  }
  await expect(page.getByText("A solution for 7 queens")).toBeVisible();
});

test("Solve finishes a board, or says why it cannot", async ({ page }) => {
  await open(page, "play?n=32&queens=1.1");
  await expect(counter(page, "completions")).toHaveText(/^[\d,]+\+$/);
  await press(page, "Solve");
  await expect(page.getByText("A solution for 32 queens")).toBeVisible();
  await open(page, "play?n=4&queens=1.2&blocks=2.4");
  await press(page, "Solve");
  await expect(page.getByText("The cross on (2,4) is wrong")).toBeVisible();
  await open(page, "play?n=4&queens=1.1");
  await expect(page.locator(".tally")).toContainText("0 ways to finish the board as it stands.");
  await press(page, "Solve");
  await expect(page.getByText("The queen on (1,1) is wrong")).toBeVisible();
  await open(page, "play?n=4&queens=1.2-2.4-3.1-4.3");
  await expect(page.locator(".tally")).toHaveText("This board is solved, so nothing is left to place.");
  await open(page, "play?n=4&given=1.2&barred=2.4");
  await press(page, "Solve");
  await expect(
    page.getByText("This board has no solution, whatever moves you make. Row 2 has no open square."),
  ).toBeVisible();
  await setSize(page, 14);
  await expect(counter(page, "completions")).toHaveText("365,596");
});

test("pasted boards are checked, and the first wrong one is shown", async ({ page }) => {
  await open(page, "play");
  await check(page, "2 4 1 3\n2 4 3 1\n3 1 4 2");
  await expect(page.getByText("3 boards: 2 right, 1 wrong.")).toBeVisible();
  await expect(page.getByText("(2,4) and (3,3) share an anti-diagonal")).toBeVisible();
  await press(page, "Show board: one more");
  await expect(page).toHaveURL(/n=4&queens=1\.3-2\.1-3\.4-4\.2$/);
  await check(page, Array.from({ length: 1000 }, (_, row) => row + 1).join(" "));
  await expect(page.getByText("499,500 attacking pairs")).toBeVisible();
});

const NAUCK = "letting n = 8 letting init = [[3,1],[4,3]]";

test("a pasted puzzle plays as a puzzle, until it is edited", async ({ page }) => {
  await open(page, "play");
  await check(page, NAUCK);
  await expect(page.locator(".given")).toHaveCount(2);
  await cell(page, 1, 1).click();
  await press(page, "Solve");
  await expect(page.getByText("this is the puzzle’s own")).toBeVisible();
  await expect(page.getByText("A solution for 8 queens")).toBeVisible();
  await check(page, ".Q..\n....\n...#\n....");
  await cell(page, 3, 4).click();
  await expect(page).toHaveURL(/n=4&given=1\.2&barred=3\.4$/);
  await press(page, "Edit the puzzle");
  await expect(page).toHaveURL(/n=4&queens=1\.2&blocks=3\.4$/);
});

test("a faulty puzzle gets the puzzle reader's error, in either language", async ({ page }) => {
  await open(page, "play");
  await check(page, '{"n":8,"queens":[[3,1],[4,8]]}');
  await expect(page.getByRole("alert")).toContainText("square [4,8] is off the board");
  await expect(page.locator(".queen")).toHaveCount(0);
  await press(page, "中文");
  await expect(page.getByRole("alert")).toHaveText(
    "第 1 行无法识别：格子 [4,8] 在棋盘之外：棋盘有 8 行 8 列，从 0 开始编号。",
  );
});

test("Clear takes the player's marks, and never the puzzle", async ({ page }) => {
  await open(page, "play?n=8&given=4.2-5.4&barred=8.8&queens=1.1&blocks=2.7");
  await page.getByRole("button", { name: "Clear", exact: true }).dblclick();
  await expectSquares(page, "queen", "");
  await expectSquares(page, "cross", "");
  await expectSquares(page, "given queen", "4.2-5.4");
  await page.getByText("Rules and shape").click();
  await press(page, "Empty board");
  await expect(page).toHaveURL(/#play\?n=8$/);
});

test("the board and its undo outlast another view, and a reload there", async ({ page }) => {
  await open(page, "play?n=5");
  await cell(page, 1, 1).click();
  await cell(page, 2, 3).click();
  await page.locator(".paste textarea").fill("half a thought");
  await visit(page, "Build");
  await page.getByRole("heading", { name: "How it works" }).waitFor();
  await page.reload();
  await visit(page, "Play");
  await expect(page).toHaveURL(/queens=1\.1-2\.3$/);
  await expect(page.locator(".paste textarea")).toHaveValue("half a thought");
  await press(page, "Undo");
  await page.reload();
  await expect(page.locator(".queen")).toHaveCount(1);
  await press(page, "Redo");
  await expect(page.locator(".queen")).toHaveCount(2);
});

test("the address keeps up with moves that never pause", async ({ page }) => {
  await open(page, "play?n=16");
  await cell(page, 1, 1).waitFor();
  const address = await page.evaluate(async () => {
    for (const cell of document.querySelectorAll("[role=gridcell]")) {
      if (location.hash.includes("queens=")) return location.hash;
      cell.click();
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  });
  expect(address).toContain("queens=1.1");
});

test("a text too long to show is held, and Check reads it again", async ({ page }) => {
  await open(page, "play");
  await paste(page, "2 4 1 3\n".repeat(3000));
  await expect(page.getByText("3,000 boards: 3,000 right")).toBeVisible();
  await expect(page.getByPlaceholder("24,000 characters")).toBeVisible();
  await visit(page, "Build");
  await visit(page, "Play");
  await expect(page.getByText("3,000 boards: 3,000 right")).toBeVisible();
  await press(page, "Clear");
  await expect(page.getByText("No queen placed yet.")).toBeVisible();
  await press(page, "Check");
  await expect(page.getByText("A solution for 4 queens")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the list of pasted boards stays while one is mended, and goes with another size", async ({ page }) => {
  await open(page, "play");
  await check(page, "2 4 1 3\n2 4 3 1");
  await expect(page.locator(".queen")).toHaveCount(4);
  await cell(page, 3, 3).click();
  await expect(page.locator(".queen")).toHaveCount(3);
  await expect(page.getByText("2 boards: 1 right")).toBeVisible();
  await setSize(page, 6);
  await expect(page.getByText("2 boards: 1 right")).toHaveCount(0);
});

test("several zeros in a list are open rows, and one is a column", async ({ page }) => {
  await open(page, "play");
  await check(page, "0 0 0 2 4 0 0 0");
  await expect(page).toHaveURL(/n=8&given=4\.2-5\.4$/);
  await expect(page.getByText("each 0 is read as an open row")).toBeVisible();
  await check(page, "1 3 0 2");
  await expect(page.getByText("A solution for 4 queens")).toBeVisible();
  await check(page, "1 1 2 4");
  await expect(page).toHaveURL(/n=4&queens=1\.1-2\.1-3\.2-4\.4$/);
});

test("the count of completions can be cancelled", async ({ page }) => {
  // A block spoils the symmetry, so the count lasts.
  await open(page, "play?n=18&blocks=2.5");
  await press(page, "Cancel");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(counter(page, "completions")).toHaveText(/^[\d,]+\+$/);
});

test("there is one verdict at a time", async ({ page }) => {
  await open(page, "play");
  const large = Array.from({ length: 40 }, (_, row) => row + 1).join(" ");
  for (const wrong of ["1 2 3 4", "2 4 1 9", large]) {
    await check(page, "2 4 1 3");
    await expect(page.locator(".note")).toHaveText([/A solution/]);
    await check(page, wrong);
    await expect(page.locator(".note")).toHaveText([/Not a solution|Cannot read/]);
  }
  await cell(page, 1, 2).click();
  await expect(page.locator(".note")).toHaveText([/3 of 4 queens/]);
});

test("a hint names the cross that is in the way, and Ctrl+Z works after choosing a tool", async ({
  page,
}) => {
  await open(page, "play?n=4&given=1.2");
  await page.getByRole("radio", { name: "Cross" }).check();
  await page.getByLabel("Cross what a queen rules out").uncheck();
  await cell(page, 2, 4).click();
  await cell(page, 4, 4).click();
  await press(page, "Hint");
  await expect(page.getByText("The cross on (2,4) is wrong")).toBeVisible();
  await page.getByRole("radio", { name: "Queen" }).check();
  await page.keyboard.press("Control+z");
  await expectSquares(page, "cross", "2.4");
  await press(page, "Solve");
  await expectSquares(page, "queen", "2.4-3.1-4.3");
});

test("a new board of regions has the level chosen, and hints lead through it", async ({ page }) => {
  await open(page, "play?n=3");
  await choose(page, "Kind of puzzle", "Regions");
  await choose(page, "Level", "Level 2");
  await press(page, "New puzzle");
  await expect(page.getByRole("alert")).toHaveText("A new board of regions has a size from 4 to 20.");
  await setSize(page, 6);
  await page.getByLabel("Symmetric").check();
  await press(page, "New puzzle");
  await expect(page.locator(".brief")).toContainText(
    "Level 2 of 5Put one queen in each row, column and region.",
  );
  await expect(page).toHaveURL(/n=6&regions=[A-F]{6}(-[A-F]{6}){5}$/);
  const borders = [...page.url().slice(-41).replaceAll("-", "")]
    .map((letter, at, all) => letter === all[at + 1])
    .slice(0, -1);
  expect(borders).toEqual(borders.toReversed());
  await reveal(page);
  await expect(counter(page, "completions")).toHaveText("1");
  for (let queens = 0; queens < 6; queens++) await followHint(page);
  await expect(page.locator(".note")).toHaveText("A solution for 6 queens.");
});

test("a pasted board of regions is judged by its own rules", async ({ page }) => {
  await open(page, "play");
  await check(page, "xxyyy\nxzzyy\nwwzyy\nwwwvv\nwwvvv");
  await expect(page.locator(".region")).toHaveCount(5);
  await cell(page, 1, 1).dblclick();
  await cell(page, 3, 3).dblclick();
  await expect(page.getByText("2 of 5 queens placed, and no attacks")).toBeVisible();
  await cell(page, 2, 2).dblclick();
  await expect(page.locator(".note.bad strong")).toHaveText("Not a solution: 2 attacking pairs.");
  await expect(page.locator(".note.bad li")).toHaveText([
    "(1,1) and (2,2) touch",
    "(2,2) and (3,3) share a region, and touch",
  ]);
  await expect(page).toHaveURL(/regions=xxyyy-xzzyy-wwzyy-wwwvv-wwvvv$/);
  await page.evaluate(() => (location.hash = "play?n=4&regions=BBAA-BCCA-DDCA-DDDA"));
  await expect(cell(page, 1, 1)).toHaveAccessibleName(/region B/);
  await open(page, "play?n=4&regions=AABB-AABB-AABB-AABB");
  await expect(page.getByRole("alert")).toContainText("regions=AABB");
});

test("a classic hint gives its reason, in either language", async ({ page }) => {
  await open(page, "play?n=4&given=1.2");
  await press(page, "Hint");
  await expect(page.locator(".advice")).toHaveText("Row 2 has one open square, so a queen goes on (2,4).");
  await press(page, "中文");
  await expect(page.locator(".advice")).toHaveText("第 2 行只剩一格可放，所以皇后放在 (2,4)。");
});
