// Drives the system's own Firefox and WebKit. Playwright needs patched builds of both.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { launch, type KeyInput } from "puppeteer-core";
import { freePort } from "./server";

const size = { width: 1366, height: 900 };

/** The little that a test may ask of every browser. */
export interface Browser {
  open(url: string): Promise<unknown>;
  /** Runs a function in the page. It can use nothing from outside but its argument. */
  run<Result>(script: (argument: string) => Result, argument?: string): Promise<Awaited<Result>>;
  click(selector: string): Promise<void>;
  press(key: KeyInput): Promise<void>;
  choose(selector: string, file: string): Promise<void>;
  screenshot(path: string): Promise<void>;
  close(): Promise<void>;
}

export async function startFirefox(executablePath: string): Promise<Browser> {
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport: size });
  const page = await browser.newPage();
  return {
    open: (url) => page.goto(url),
    run: (script, argument = "") => page.evaluate(script, argument),
    click: (selector) => page.locator(selector).click(),
    press: (key) => page.keyboard.press(key),
    choose: async (selector, file) =>
      (await (await page.locator(selector).waitHandle()).toElement("input")).uploadFile(file),
    screenshot: async (path) => writeFile(path, await page.screenshot()),
    close: () => browser.close(),
  };
}

export async function startWebKit(executablePath: string): Promise<Browser> {
  // WebKitGTK cannot run without a screen.
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]);
  const [display] = (await once(screen.stdout, "data")) as [Buffer];
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${display.toString().trim()}`, LANGUAGE: "en" };
  const driver = spawn(executablePath, [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
  const stop = () => [driver, screen].forEach((child) => child.kill());

  let base = `http://127.0.0.1:${port}`;
  async function send<Value>(method: string, path: string, body?: object): Promise<Value> {
    const response = await fetch(base + path, { method, body: body && JSON.stringify(body) });
    const { value } = (await response.json()) as { value: Value };
    if (!response.ok) throw new Error(`WebDriver ${path}: ${JSON.stringify(value)}`);
    return value;
  }
  async function element(selector: string): Promise<string> {
    const found = await send<Record<string, string>>("POST", "/element", { using: "css selector", value: selector });
    return `/element/${Object.values(found).join()}`;
  }

  try {
    await expect(() => send("GET", "/status")).toPass({ timeout: 20_000 });
    const capabilities = { alwaysMatch: { timeouts: { implicit: 20_000, script: 120_000 } } };
    const { sessionId } = await send<{ sessionId: string }>("POST", "/session", { capabilities });
    base += `/session/${sessionId}`;
    await send("POST", "/window/rect", size);
  } catch (error) {
    stop();
    throw error;
  }
  return {
    open: (url) => send("POST", "/url", { url }),
    run: (script, argument = "") =>
      send("POST", "/execute/sync", { script: `return (${script.toString()})(arguments[0])`, args: [argument] }),
    click: async (selector) => send("POST", `${await element(selector)}/click`, {}),
    press: (value) => {
      const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
      return send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    choose: async (selector, text) => send("POST", `${await element(selector)}/value`, { text }),
    screenshot: async (path) => writeFile(path, await send<string>("GET", "/screenshot"), "base64"),
    close: () => send<undefined>("DELETE", "").finally(stop),
  };
}
