import { expect } from "@playwright/test";

import { choose, counter, open, press, queenly, saved, setSize, test, visit } from "./page.js";

test("steps forwards and back, and shows each reason", async ({ page }) => {
  await open(page, "watch?n=4");
  for (let step = 0; step < 6; step++) await press(page, "Step forward");
  await expect(page.getByText("the queen on (1,1) attacks (2,2) along the diagonal")).toBeVisible();
  await expect(page.locator(".ray")).toHaveAttribute("d", /^M0.5 0.5(L1.5 1.5)+$/);
  await expect(page.locator("[aria-current=step]")).toContainText("is attacked");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByText("Try row 2, column 2")).toBeVisible();
  await expect(page).toHaveURL(/#watch\?n=4&step=5$/);
});

test("jumps from solution to solution, and a link brings one back", async ({ page }) => {
  await open(page, "watch?n=8");
  await press(page, "Next solution");
  await expect(page.getByText("Solution 1: 1 5 8 6 3 7 2 4")).toBeVisible();
  await expect(counter(page, "tried")).toHaveText("876");
  await expect(page.locator(".tree > svg .solved")).toHaveCount(1);
  await expect(page).toHaveURL(/step=1858$/);
  await page.reload();
  await press(page, "Next solution");
  await expect(page.getByText("Solution 2: 1 6 8 3 7 4 2 5")).toBeVisible();
});

test("plays, pauses, and runs to the end", async ({ page }) => {
  await open(page, "watch?n=8");
  await press(page, "Play");
  await expect(counter(page, "steps")).not.toHaveText("0");
  await press(page, "Pause");
  await page.getByRole("slider").press("End");
  await press(page, "Play");
  await expect(page.getByText("Solution 1:")).toBeVisible();
  await page.getByLabel("Pause at solutions").uncheck();
  await press(page, "Play");
  await expect(page.getByText("92 solutions, from 15,720 squares tried")).toBeVisible();
});

test("a step that is hours away can be given up", async ({ page }) => {
  await open(page, "watch?n=16&step=9000000000000000");
  await expect(page.getByText("Searching ahead")).toBeVisible();
  await press(page, "Pause");
  await expect(page).toHaveURL(/step=\d{7,10}$/);
  await expect(page.getByText("Searching ahead")).toBeHidden();
  expect(await page.locator("main *").count()).toBeLessThan(2500);
  await setSize(page, 3);
  await press(page, "Next solution");
  await expect(page.getByText("0 solutions, from 18 squares tried")).toBeVisible();
});

test("the tree says what it does not show", async ({ page }) => {
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await open(page, "watch?n=6&step=99999");
    const [, nodes, solutions] = /(\d+) earlier nodes, with (\d)/.exec(
      await page.locator(".hidden").textContent(),
    );
    await expect(page.locator(".tree > svg .solved")).toHaveCount(4 - solutions);
    await expect(page.locator(".tree > svg .node")).toHaveCount(152 - nodes);
  }
  await open(page, "watch?n=4&step=99999");
  await expect(page.locator(".tree > svg .solved")).toHaveCount(2);
  await expect(page.locator(".hidden")).toHaveCount(0);
});

test("a drawing has its width from its first frame on", async ({ page }) => {
  for (const [link, drawing] of [
    ["watch?n=6&step=99999", ".tree > svg"],
    ["watch?n=8&algorithm=annealing&step=9", ".chart svg"],
  ]) {
    await open(page, "build");
    const boxes = await page.evaluate(
      async ([link, drawing]) => {
        location.hash = link;
        const boxes = [];
        while (boxes.length < 4) {
          await new Promise(requestAnimationFrame);
          const svg = document.querySelector(drawing);
          if (svg) boxes.push(svg.getAttribute("viewBox"));
        }
        return boxes;
      },
      [link, drawing],
    );
    expect(boxes, link).toEqual(Array(4).fill(boxes[0]));
  }
});

test("Space plays after a click on any control, and still presses a button reached by Tab", async ({
  page,
}) => {
  await open(page, "watch?n=7");
  for (const control of [
    page.getByRole("button", { name: "Size: one more" }),
    page.getByRole("button", { name: "Step forward" }),
    page.getByLabel("Pause at solutions"),
    page.getByRole("textbox", { name: "Size" }),
  ]) {
    await control.click();
    await page.keyboard.press("Space");
    await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
    await page.keyboard.press("Space");
    await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
    await expect(page.getByRole("textbox", { name: "Size" })).toHaveValue("8");
  }
  await expect(page.getByLabel("Pause at solutions")).not.toBeChecked();
  await page.getByRole("textbox", { name: "Size" }).press("Tab");
  await page.keyboard.press("Space");
  await expect(page).toHaveURL(/#watch\?n=9$/);
});

test("the address keeps up while a search plays", async ({ page }) => {
  await open(page, "watch?n=8");
  await page.getByRole("slider").fill("4");
  await press(page, "Play");
  await expect(page).toHaveURL(/step=\d\d/);
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await page.reload();
  await expect(page.getByText(/^Step \d\d/)).toBeVisible();
});

test("every line of the pseudocode lights, the recursive call too", async ({ page }) => {
  for (const [link, steps] of [
    ["n=4", 70],
    ["n=4&algorithm=forward-checking", 30],
    ["n=4&algorithm=mrv", 30],
    ["n=4&algorithm=min-conflicts", 30],
    ["n=6&algorithm=genetic&seed=3", 30],
  ]) {
    await open(page, `watch?${link}`);
    await page.locator(".code").waitFor();
    const dark = await page.evaluate(async (steps) => {
      const dark = new Set(document.querySelectorAll(".code li"));
      for (let step = 0; step <= steps; step++) {
        while (document.querySelector(".step").textContent !== `Step ${step}`) await new Promise(setTimeout);
        document.querySelectorAll(".code [aria-current]").forEach((line) => dark.delete(line));
        const forward = document.querySelector("[title='Step forward']");
        if (forward.ariaDisabled === "true") break;
        forward.click();
      }
      return [...dark].map((line) => line.textContent);
    }, steps);
    expect(dark, link).toEqual([]);
  }
});

test("forward checking strikes squares out, and gives them back", async ({ page }) => {
  await open(page, "watch?n=4&step=9");
  await choose(page, "Algorithm", "Forward checking");
  for (let step = 0; step < 3; step++) await press(page, "Step forward");
  await expect(page.getByText("The queen on (1,1) strikes out 6 squares.")).toBeVisible();
  await expect(page.locator(".cross.fresh")).toHaveCount(6);
  await expect(page).toHaveURL(/#watch\?n=4&algorithm=forward-checking&step=3$/);
  await open(page, "watch?n=4&algorithm=forward-checking&step=7");
  await expect(page.getByText("A dead end: row 3 has no square left.")).toBeVisible();
  await expect(page.locator(".cross.struck")).toHaveCount(9);
  await press(page, "Step forward");
  await expect(page.locator(".cross.struck")).toHaveCount(6);
});

test("hill climbing shows the cost of each move, takes the least, and charts its attacks", async ({
  page,
}) => {
  await open(page, "watch?n=8&algorithm=hill-climbing&seed=5&step=1");
  const costs = page.getByRole("table", { name: "The attacks after each move" }).getByRole("cell");
  await expect(costs).toHaveCount(64);
  const numbers = (await costs.allTextContents()).filter(Boolean).map(Number);
  expect(numbers).toHaveLength(56);
  await press(page, "Step forward");
  await expect(counter(page, "attacks")).toHaveText(String(Math.min(...numbers)));
  await expect(page.locator(".chart circle")).toHaveCount(2);
});

test("settings reach the search, and the command shown prints the same steps", async ({ page }) => {
  await open(page, "watch?n=10&algorithm=hill-climbing&seed=4");
  await page.getByLabel("Sideways moves").fill("-1");
  await expect(page.getByRole("alert")).toHaveText("Give a whole number from 0 to 1000000.");
  await page.getByLabel("Sideways moves").fill("３");
  await page.getByLabel("Restarts").fill("100");
  await press(page, "Next solution");
  const [, ...args] = (await page.locator(".aside code").textContent()).split(" ");
  const last = queenly(args).trim().split("\n").at(-1);
  expect(last).toMatch(/^solution 1/);
  await expect(page.locator(".narration p")).toHaveText(new RegExp(last, "i"));
  await expect(page).toHaveURL(/algorithm=hill-climbing&seed=4&sideways=3&restarts=100&step=\d+$/);
});

test("each of two searches waits at its solution, and the one with less work is named", async ({ page }) => {
  await open(page, "watch?n=8");
  await choose(page, "Second algorithm", "vs. Fewest squares (MRV)");
  await press(page, "Next solution");
  await expect(page.locator(".narration p")).toHaveText([/^Solution 1:/, /^Solution 1:/]);
  await expect(counter(page, "checks")).toHaveText(["2,438", "826"]);
  await expect(page.locator(".race p")).toHaveText(
    "B · Fewest squares (MRV) did less work to reach solution 1: 826 checks against 2,438.",
  );
  expect((await saved(page)).match(/<svg /g)).toHaveLength(3);
  await press(page, "Step back");
  await expect(page.locator(".race p")).toContainText("B · Fewest squares (MRV) waits at its solution");
  await press(page, "Next solution");
  await expect(page.locator(".race p")).toContainText("solution 1");
  await press(page, "Next solution");
  await expect(page.locator(".narration p")).toHaveText([/^Solution 2:/, /^Solution 2:/]);
  await choose(page, "Second algorithm", "vs. Min-conflicts");
  for (const words of ["to reach solution 1", "ended at its first solution"]) {
    await press(page, "Next solution");
    await expect(page.locator(".race p")).toContainText(words);
  }
});

test("a solution that is many requests away is reached", async ({ page }) => {
  await open(page, "watch?n=20");
  await press(page, "Next solution");
  await expect(page.locator(".narration")).toContainText("Step 8,184,636Solution 1:");
});

test("the number that is typed is the one used", async ({ page }) => {
  await open(page, "watch?n=8&algorithm=genetic");
  const [size, population] = ["Size", "Population"].map((name) => page.getByRole("textbox", { name }));
  await population.clear();
  await population.pressSequentially("1000");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveText("Give a whole number from 2 to 200.");
  await expect(population).toHaveValue("");
  await choose(page, "Algorithm", "Hill climbing");
  await page.getByLabel("Restarts").pressSequentially("1,000");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/restarts=1000&step=1$/);
  await choose(page, "Algorithm", "Backtracking");
  await setSize(page, 99);
  await press(page, "Size: one more");
  await press(page, "Size: one less");
  await expect(size).toHaveValue("8");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await size.fill("4");
  await page.keyboard.press("Space");
  await expect(page).toHaveURL(/#watch\?n=4&step=\d+$/);
});

test("hill climbing ends with its reason, and with what would help", async ({ page }) => {
  for (const [settings, words] of [
    ["seed=1", "no sideways move is allowed. More sideways moves or restarts would help."],
    ["seed=1&sideways=1", "its 1 sideways move led nowhere"],
    ["seed=22", "every move is worse, and no restart is left. More restarts would help."],
  ]) {
    await open(page, `watch?n=8&algorithm=hill-climbing&${settings}&step=999`);
    await expect(page.locator(".narration p")).toContainText(words);
  }
});

test("forward checking finishes the board from Play, as the command shown does", async ({ page }) => {
  await open(page, "play?n=5&regions=AABBB-ACCBB-DDCBB-DDDEE-DDEEE&queens=1.1");
  await visit(page, "Watch a search finish this board");
  await expect(page.locator(".region")).toHaveCount(5);
  await press(page, "Next solution");
  const [, rows, args] = /^printf '(.*)' \| queenly (.*)/.exec(
    await page.locator(".aside code").textContent(),
  );
  const printed = queenly([...args.split(" "), "--limit", "1"], rows.replaceAll("\\n", "\n"));
  await expect(page.locator(".narration p")).toHaveText(new RegExp(printed.trim().split("\n").at(-1), "i"));
});

test("other rules have their own lines of attack, and every algorithm has words for them", async ({
  page,
}) => {
  await open(page, "watch?n=5");
  await page.getByText("Rules and shape").click();
  await choose(page, "Moves", "Superqueens");
  for (let step = 0; step < 8; step++) await press(page, "Step forward");
  await expect(page.locator(".narration p")).toContainText("(1,1) attacks (2,3) by a knight’s move");
  await expect(page.locator(".ray")).toHaveAttribute("d", /^M0.5 0.5L1.5 0.5L2.5 0.5L2.5 1.5/);
  for (const [link, words] of [
    ["n=5&rules=toroidal&given=1.1&barred=2.1-2.2-2.3-2.4&step=2", "along the wrapped anti-diagonal"],
    ["n=3&place=2&algorithm=mrv&step=1", "Place queen 1, who has 6 squares left."],
    ["n=1x4&walls=1.2&place=2&algorithm=min-conflicts&step=999", /^Solution 1: \(1,1\) \(1,[34]\)/],
    ["n=4&given=1.1-2.2&step=1", "No search can start."],
  ]) {
    await open(page, `watch?${link}`);
    await expect(page.locator(".narration p")).toContainText(words);
  }
});

test("a comparison ends when neither side can find a solution", async ({ page }) => {
  await open(page, "watch?n=3&versus=hill-climbing");
  await press(page, "Next solution");
  await expect(page.locator(".race")).toContainText("Neither found a solution");
});

test("the classic problem is not stated above other rules", async ({ page }) => {
  await open(page, "watch?n=5");
  await expect(page.locator(".lead")).toContainText("diagonal");
  await open(page, "watch?n=5&rules=no-touch");
  await expect(page.locator(".lead")).not.toContainText("diagonal");
});
