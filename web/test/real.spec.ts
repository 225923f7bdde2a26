import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { binary } from "./compile";
import { expect, test } from "./fixture";
import { address, button, drawn, drop, findings, reload, visit } from "./page";
import { Server } from "./server";

function makeTrace(lesson: string): string {
  const path = test.info().outputPath(`${lesson}.gil`);
  execFileSync(binary, ["run", "-o", path, lesson]);
  return path;
}

test("a dropped trace or experiment opens, and any other file gets a reason", async ({ page }) => {
  await visit(page);
  await drop(page, "notes.txt", Buffer.from("not a trace"));
  await expect(page.getByRole("alert")).toContainText(/trace/);
  await expect(findings(page)).toContainText(/thrashing/i);

  await drop(page, "long-call.gil", readFileSync(makeTrace("long-call")));
  await expect(findings(page)).toContainText(/long hold/i);
  await expect(page.getByRole("tab")).toHaveText(["Threads", "Blame", "Flame graph", "What if", "Compare"]);
  await reload(page);
  await expect(findings(page)).toContainText(/long hold/i);

  await drop(page, "convoy.json", execFileSync(binary, ["export", "--format=chrome", "--to=100ms", "-o-", "convoy"]));
  await expect(page.getByText(/A Chrome export keeps the GIL/)).toBeVisible();

  await drop(page, "mine.YAML", Buffer.from("cores: 3\r\nthreads:\r\n  - steps: [python: 5 ms]\r\n"));
  await expect(page.getByRole("textbox", { name: "Cores" })).toHaveValue("3");
});

test("the trace that serve was given needs the printed address, which the browser remembers", async ({ page }) => {
  const server = await Server.start(makeTrace("long-call"));
  const notice = (page: Page) => page.getByText("This server has a recording open");
  const showsTrace = async (page: Page) => {
    await drawn(page);
    await expect(findings(page)).toContainText(/long hold/i);
    await expect(notice(page)).toBeHidden();
    expect(page.url()).not.toContain(server.secret);
  };
  try {
    await page.goto(server.url);
    await drawn(page);
    await expect(notice(page)).toContainText("#presenter=");
    await expect(page.getByText(/long hold/i)).toHaveCount(0);

    await Promise.all([page.waitForEvent("load"), page.goto(server.presenterUrl)]);
    await showsTrace(page);
    await server.stop();
    await server.resume();
    await reload(page);
    await showsTrace(page);

    const tab = await page.context().newPage();
    await tab.goto(server.url);
    await showsTrace(tab);
  } finally {
    await server.stop();
  }
});

test("a lesson's own program runs for real, but not once it has been changed", async ({ page }) => {
  test.skip(process.platform !== "linux", "real engines need Linux");
  await visit(page, "lesson=gil-and-lock");
  await button(page, "Increase THREADS").click();
  await expect(button(page, "Download to run")).toBeVisible();
  await button(page, "Decrease THREADS").click();
  await button(page, "Run for real").click();
  await drawn(page, 2);
  // On a busy machine, the warning of that comes first.
  await page.locator(".track-notes summary").click();
  await expect(page.getByRole("status").filter({ hasText: /The real program printed: 9\d/ })).toBeVisible();
});

test("one button shows model and measurement with the errors, and a link never runs it again", async ({ page }) => {
  test.skip(process.platform !== "linux", "real engines need Linux");
  const asked: string[] = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => asked.push(payload.toString())));
  await visit(page, "lesson=timed-gil");
  await button(page, "Run for real").click();
  await drawn(page, 2);
  await expect(page.locator(".track-head .origin")).toHaveText(["Simulated", "Measured"]);
  await expect(page.getByRole("row", { name: /^Time / })).toContainText(/model [+−]?<?\d+%/);

  await expect.poll(() => address(page).subjects).toHaveLength(2);
  await page.reload();
  await drawn(page, 2);
  expect(asked.filter((message) => message.includes('"engine"'))).toHaveLength(1);

  await button(page, "Decrease Cores").click();
  await drawn(page, 1);
});
