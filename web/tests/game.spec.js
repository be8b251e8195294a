// The daily game and Star Battle, as a player meets them.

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
  saved,
  skipInFirefox,
  squaresWith,
  test,
  visit,
  expectFocusIn,
} from "./page.js";

const ROWS = "AAAABCC-AAAACCC-AAAACCC-AADCCCC-AAACCCE-FAAACCC-AAGGGCC";
const BOARD = `play?n=7&regions=${ROWS}`;
const SOLUTION = "1.5-2.2-3.6-4.3-5.7-6.1-7.4";
const COLOURS = ["bba3e2", "ffc992", "96beff", "b3dfa0", "dfdfdf", "ff7b60", "e6f388", "a3d2d8"];
/** Its first hint takes several steps. */
const HARDER = "play?n=8&regions=AAAAAAAB-AAACAAAB-AAACCDBB-AEFFFDBB-EEFFDDBB-GGFFDDBB-GGHHDBBB-HHHDDBBB";
const STARS = "AAABBCCCC-DAAABCCCC-DAAABBCCC-DAEEBBBFC-DDEEEEBFF-DGEHHHBFF-DGGGHIIII-GGGHHIIII-GGGGHIIII";

/** A phone, and a finger that is put down, moved and lifted as a real one is. */
const touch = test.extend({
  phone: async ({ browser }, use) => {
    skipInFirefox("Playwright cannot touch a stock Firefox");
    const page = await browser.newPage({
      hasTouch: true,
      isMobile: true,
      viewport: { width: 360, height: 640 },
    });
    const session = await page.context().newCDPSession(page);
    const send = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    async function centre(square) {
      const { x, y, width, height } = await cell(page, ...square).boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    }
    const finger = {
      down: async (square) => send("touchStart", await centre(square)),
      to: async (square) => send("touchMove", await centre(square)),
      up: () => send("touchEnd"),
      async drag(first, ...others) {
        await finger.down(first);
        for (const square of others) await finger.to(square);
        await finger.up();
      },
    };
    await use({ page, finger });
    await page.close();
  },
});

touch(
  "taps give a small cross, a queen and nothing, and a long press a queen at once",
  async ({ phone: { page, finger } }) => {
    await open(page, BOARD);
    await cell(page, 1, 5).tap();
    await expectSquares(page, "cross", "1.5");
    const [mark, square] = [
      await page.locator(".cross.own").boundingBox(),
      await cell(page, 1, 5).boundingBox(),
    ];
    expect(mark.width).toBeLessThan(square.width / 2);
    await expect(page.locator('.board .block:not([d=""])')).toHaveCount(0);
    await cell(page, 1, 5).tap();
    await expectSquares(page, "queen", "1.5");
    await cell(page, 1, 5).tap();
    await expectSquares(page, "queen", "");

    await finger.down([4, 3]);
    await expectSquares(page, "queen", "4.3");
    await finger.up();
    await page.getByLabel("Cross what a queen rules out").tap();
    // Her row, her column and the four corners.
    await expect(page.locator(".cross.ruled-out")).toHaveCount(16);
    await expectSquares(page, "queen", "4.3");
    await cell(page, 4, 3).tap();
    await expect(page.locator(".cross")).toHaveCount(0);
  },
);

touch(
  "a drag crosses many in one move, rubs out from a cross, and scrolls nothing",
  async ({ phone: { page, finger } }) => {
    await open(page, `${BOARD}&queens=4.3`);
    await finger.down([7, 3]);
    await finger.to([2, 3]);
    await expectSquares(page, "cross", "2.3-3.3-5.3-6.3-7.3");
    await finger.to([2, 5]);
    await finger.up();
    await expectSquares(page, "cross", "2.3-2.4-2.5-3.3-5.3-6.3-7.3");
    await finger.drag([5, 3], [7, 3]);
    await expectSquares(page, "cross", "2.3-2.4-2.5-3.3");
    await expectSquares(page, "queen", "4.3");
    expect(await page.evaluate(() => scrollY)).toBe(0);
    for (let undone = 0; undone < 2; undone++) await page.getByRole("button", { name: "Undo" }).tap();
    await expectSquares(page, "cross", "");
  },
);

touch("a size that is typed is the one that a tap saves", async ({ phone: { page } }) => {
  await open(page, "build");
  await page.getByRole("textbox", { name: "Size" }).fill("25");
  expect(await saved(page, () => page.getByRole("button", { name: "Save SVG" }).tap())).toContain("25 x 25");
});

test("the mouse drags too", async ({ page }) => {
  await open(page, BOARD);
  await cell(page, 1, 1).dragTo(cell(page, 1, 4));
  await expectSquares(page, "cross", "1.1-1.2-1.3-1.4");
});

test("nothing gives a puzzle away unless asked", async ({ page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  async function copied(button, ending) {
    await press(page, button);
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toMatch(new RegExp(`${ending}$`));
  }
  await open(page, BOARD);
  await expect(page.locator(".brief")).toContainText(
    /Level \d of 5Put one queen in each row, column and region/,
  );
  await press(page, "Solve");
  await expectSquares(page, "queen", SOLUTION);
  await expect(page.locator(".tally")).toHaveCount(0);
  await copied("Copy a link to this", ROWS);
  await copied("With my moves", `${ROWS}&queens=${SOLUTION}`);
  await copied("Copy the puzzle’s link", ROWS);
  await page.reload();
  await expectSquares(page, "queen", SOLUTION);
  await press(page, "Clear");
  await page.getByLabel("though they give the puzzle away").check();
  await expect(counter(page, "completions")).toHaveText("1");
  await page.evaluate((link) => (location.hash = link), HARDER);
  await expect(page.locator(".tally")).toHaveCount(0);
});

test("a hint steps back, skips to its queen, keeps its crosses, and outlines its regions", async ({
  page,
}) => {
  await open(page, HARDER);
  const words = page.locator(".advice.place");
  await press(page, "Hint");
  await expect(words).toHaveText(/^1\/\d/);
  await expect(page.locator(".spoken.subject").first()).toBeAttached();
  await expect(page.locator(".ghost")).toHaveCount(0);
  await press(page, "Go on");
  await expect(words).toHaveText(/^2\//);
  await press(page, "Step back");
  await expect(words).toHaveText(/^1\//);
  await press(page, "Skip to the queen");
  await expect(words).toHaveText(/^(\d+)\/\1:/);
  const struck = await page.locator(".cross.hinted").count();
  await press(page, "Keep crosses");
  await expect(page.locator(".cross.own")).toHaveCount(struck);
  const [, row, column] = /\((\d),(\d)\)/.exec(await words.textContent());
  await press(page, "Place queen");
  await expectSquares(page, "queen", `${row}.${column}`);
  await expect(page.locator(".cross.own")).toHaveCount(struck);
  await expectFocusIn(page.getByRole("button", { name: "Hint" }));
});

test("a double click that closes a hint does not solve the puzzle", async ({ page }) => {
  await open(page, HARDER);
  await press(page, "Hint");
  await page.getByRole("button", { name: "Close" }).dblclick();
  await expect(page.getByText("No queen placed yet.")).toBeVisible();
  // A solution that was asked for would be on the board before this hint.
  await press(page, "Hint");
  await expect(page.locator(".advice.place")).toBeVisible();
  await expectSquares(page, "queen", "");
});

test("going back to a puzzle keeps its moves, though the theme has changed", async ({ page }) => {
  await open(page, `${BOARD}&queens=1.5&blocks=2.1`);
  await visit(page, "Build");
  await press(page, "Switch between light and dark");
  await expect(page).toHaveURL(/#build.*theme=dark/);
  await page.goBack();
  await expectSquares(page, "queen", "1.5");
  await expectSquares(page, "cross", "2.1");
  await expect(page).toHaveURL(/#play.*theme=dark/);
});

test("another size keeps the kind of puzzle", async ({ page }) => {
  await open(page, BOARD);
  await press(page, "Size: one more");
  await press(page, "New puzzle");
  await expect(page.locator(".brief")).toContainText(/^Regions8 × 8/);
});

test("one row copied from a sheet is read, and not the picture that comes with it", async ({ page }) => {
  await open(page, "play");
  await page.evaluate(() => {
    const clipboardData = {
      getData: () => "2\t4\t1\t3\r\n",
      files: [new File([], "", { type: "image/png" })],
    };
    dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
  });
  await expect(page.getByText("A solution for 4 queens.")).toBeVisible();
});

test("more queens than the rules ask for are wrong, even without an attack", async ({ page }) => {
  await open(page, "play?n=4&place=2&queens=1.1-2.3-4.2");
  await expect(page.locator(".note.bad")).toContainText("3 queens are placed, and the rules ask for 2");
});

test("neighbours differ in lightness, and every square can have its letter", async ({ page }) => {
  await open(page, BOARD);
  const lightness = await page
    .locator(".region")
    .evaluateAll((paths) => paths.map(({ style }) => /[\d.]+/.exec(style.fill)[0]));
  const rows = ROWS.split("-").map((row) => [...row].map((letter) => letter.charCodeAt(0) - 65));
  const pairs = rows.flatMap((row, at) =>
    row.flatMap((one, column) => [row[column + 1], rows[at + 1]?.[column]].map((other) => [one, other])),
  );
  expect(pairs.filter(([one, other]) => one !== other && lightness[one] === lightness[other])).toEqual([]);
  await page.getByLabel("Letter every square").check();
  await expect(page.locator(".regions text")).toHaveCount(49);
});

test("Star Battle is played by its own rules, with hints", async ({ page }) => {
  await open(page, "play");
  await check(page, `stars: 2\n${STARS.replaceAll("-", "\n")}`);
  await expect(page.locator(".brief")).toContainText(
    /^Star Battle.*Put 2 stars in each row, column and region/,
  );
  for (const column of [1, 3]) await cell(page, 1, column).dblclick();
  await expect(page.getByText("2 of 18 stars placed, and no attacks.")).toBeVisible();
  await cell(page, 1, 9).dblclick();
  await expect(page.getByText("Row 1 has more than 2 stars")).toBeVisible();
  await press(page, "Clear");
  await press(page, "Hint");
  await expect(page.locator(".advice.place")).toBeVisible();
  await press(page, "Close");
  await press(page, "Solve");
  await expect(page.getByText("A solution for 18 stars.")).toBeVisible();
  await expect(page).toHaveURL(/stars=2&regions=/);
});

test("a board that is being made outlasts a visit to another view", async ({ page }) => {
  await open(page, "play");
  await choose(page, "Kind of puzzle", "Star Battle, 2 stars");
  await page.getByRole("button", { name: "New puzzle" }).evaluate((button) => {
    button.click();
    document.querySelector("nav a").click();
  });
  await page.locator(".narration").waitFor();
  await visit(page, "Play");
  await expect(page.locator(".brief")).toContainText(/^Star Battle9 × 9Level/);
});

test("a paste takes the place of the last, keeps its letters and colours, and can be cleared", async ({
  page,
}) => {
  await open(page, "play");
  const field = page.locator(".paste textarea");
  for (const [text, link] of [
    [
      "Queens, 14 March 2025\n1 PPOOO\n2 PGGOO\n3 BBGOO\n4 BBBRR\n5 BBRRR",
      /regions=PPOOO-PGGOO-BBGOO-BBBRR-BBRRR/,
    ],
    ["AABBB-ACCBB-DDCBB-DDDEE-DDEEE", /regions=AABBB-ACCBB-DDCBB-DDDEE-DDEEE$/],
    ["🟥🟥🟦🟦\n🟥🟩🟩🟦\n🟨🟨🟩🟦\n🟨🟨🟨🟦", /n=4&regions=.*&colours=/],
  ]) {
    await paste(page, text);
    await expect(page).toHaveURL(link);
    await expect(field).toHaveValue(text);
  }
  const svg = await saved(page);
  for (const code of page.url().split("colours=")[1].split("-")) expect(svg).toContain(`#${code}`);
  await paste(page, "AABBB\nACCBB\nDDCBB\nDDDEE\nDDEXE");
  await expect(page.getByRole("alert")).toContainText(/X.*row 5|row 5.*X/);
  await expect(page.getByRole("alert")).not.toContainText("--");
  await press(page, "Clear text");
  await expect(field).toHaveValue("");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await paste(page, `https://example.org/queenly.html#${BOARD}&queens=1.5`);
  await expectSquares(page, "queen", "1.5");
});

/** Runs in the page. Draws a phone's screen with a board on it, and brings it in one of three ways. */
async function bring([rows, colours, way]) {
  const canvas = new OffscreenCanvas(390, 700);
  const context = canvas.getContext("2d");
  const fill = (colour, ...box) => ((context.fillStyle = colour), context.fillRect(...box));
  fill("white", 0, 0, 390, 700);
  fill("navy", 0, 0, 390, 60);
  if (rows) fill("black", 17, 137, 356, 356);
  for (const [row, letters] of rows?.split("-").entries() ?? [])
    for (const [column, letter] of [...letters].entries())
      fill(`#${colours[letter.charCodeAt(0) - 65]}`, 21 + 50 * column, 141 + 50 * row, 48, 48);
  const data = new DataTransfer();
  data.items.add(new File([await canvas.convertToBlob()], "screen.png", { type: "image/png" }));
  if (way === "change") document.querySelector("[type=file]").files = data.files;
  const event = Object.assign(new Event(way, { bubbles: true }), { clipboardData: data, dataTransfer: data });
  document.querySelector(way === "change" ? "[type=file]" : "main").dispatchEvent(event);
}

test("a screenshot is pasted, dropped or chosen, and another picture is refused", async ({ page }) => {
  for (const [view, way] of [
    ["watch", "paste"],
    ["build", "drop"],
    ["play", "change"],
  ]) {
    await open(page, view);
    await page.evaluate(bring, [ROWS, COLOURS, way]);
    await expect(page).toHaveURL(
      new RegExp(`#play\\?n=7&regions=${ROWS}&colours=${COLOURS.slice(0, 7).join("-")}$`),
    );
  }
  await expect(page.locator(".region").nth(1)).toHaveCSS("fill", "rgb(255, 201, 146)");
  await page.evaluate(bring, [undefined, COLOURS, "drop"]);
  await expect(page.getByRole("alert")).toContainText("Cannot read the picture");
  await expect(page.getByRole("alert")).toBeInViewport();
  await press(page, "中文");
  await expect(page.getByRole("alert")).toContainText("图片无法识别");
});

touch("a misread square is corrected, as is a region too many", async ({ phone: { page, finger } }) => {
  const paint = async (letter) => page.getByRole("radio", { name: `Region ${letter}` }).tap();
  const square = (name) => page.getByRole("gridcell", { name });
  await open(page, "play");
  await page.evaluate(bring, [ROWS.replace("AAAABCC", "AAABBCC"), COLOURS, "paste"]);
  await page.getByRole("button", { name: "Correct" }).tap();
  await expect(page.getByRole("img", { name: "The picture that was read" })).toBeVisible();
  await paint("A");
  await square("(1,4)").tap();
  await page.getByRole("button", { name: "Done" }).tap();
  await expect(page).toHaveURL(new RegExp(`regions=${ROWS}&`));

  await page.evaluate(bring, [ROWS.replace(/CC$/, "HH"), COLOURS, "paste"]);
  await expect(page.getByText("This board has 8 regions, and needs 7.")).toBeVisible();
  await paint("C");
  for (const name of ["(7,6)", "(7,7)"]) await square(name).tap();
  await page.getByRole("button", { name: "Done" }).tap();
  await finger.drag([1, 1], [1, 2]);
  await page.getByRole("button", { name: "Solve" }).tap();
  await expectSquares(page, "queen", SOLUTION);
  expect(await squaresWith(page, "cross")).toBe("1.1-1.2");
});
