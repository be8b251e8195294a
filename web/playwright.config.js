import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const onPath = (...names) =>
  names
    .flatMap((name) => process.env.PATH.split(delimiter).map((directory) => join(directory, name)))
    .find(existsSync);

export const CHROMIUM = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};

/** This channel drives an ordinary Firefox, through WebDriver BiDi. Playwright 1.65 needs more of it than ESR has. */
export const FIREFOX = {
  channel: "moz-firefox",
  executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr"),
  // The panel of downloads would take the keyboard from the tab, for all later tests.
  firefoxUserPrefs: { "browser.download.alwaysOpenPanel": false, "browser.download.panel.shown": true },
};

const BROWSERLESS = /(engine|messages)\.spec\.js/;

export default defineConfig({
  testDir: "tests",
  // The two browsers wait on their drivers as much as they work.
  workers: 2,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: { viewport: { width: 1280, height: 800 }, locale: "en-US" },
  projects: [
    { name: "node", testMatch: BROWSERLESS },
    { name: "chromium", testIgnore: BROWSERLESS, use: { browserName: "chromium", launchOptions: CHROMIUM } },
    { name: "firefox", testIgnore: BROWSERLESS, use: { browserName: "firefox", launchOptions: FIREFOX } },
  ],
});
