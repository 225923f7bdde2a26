import { chromium, type Page } from "@playwright/test";
import { findProgram } from "./path";

export type { Page };

/** How to start the Chromium that $CHROMIUM names, or the one on PATH. */
export function launchOptions() {
  const executablePath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");
  if (!executablePath) throw new Error("Browser tests need Chromium: install it, or set CHROMIUM to its path.");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}

/** Starts it outside the test runner. */
export function launch() {
  return chromium.launch(launchOptions());
}
