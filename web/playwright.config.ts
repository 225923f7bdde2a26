import { defineConfig } from "@playwright/test";
import { launchOptions } from "./test/chromium";

export default defineConfig({
  testDir: "test",
  globalSetup: "./test/compile.ts",
  workers: 1,
  reporter: "list",
  // These tests race real servers and interpreters. One that passes only the second time is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  // These guard against hanging on a loaded machine. Speed is measured under bench.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: launchOptions(), viewport: { width: 1440, height: 900 }, locale: "en-GB" },
});
