import { writeFile } from "node:fs/promises";
import type { Run } from "../src/wire";
import { startFirefox, startWebKit, type Browser } from "./browsers";
import { expect } from "./fixture";
import { findProgram } from "./path";
import { checksums, isKept } from "./site";
import { test } from "./site-fixture";

function text(browser: Browser, selector: string) {
  return expect.poll(() => browser.run((css) => document.querySelector(css)?.textContent, selector), selector);
}

/** Waits for the whole view, and returns its pixels. */
async function picture(browser: Browser): Promise<string> {
  await text(browser, '.tracks[aria-busy="false"] .lanes[data-ready="true"]').toEqual(expect.any(String));
  return browser.run(() => document.querySelector<HTMLCanvasElement>("canvas.timeline-canvas")?.toDataURL() ?? "");
}

function colours(): number {
  const canvas = document.querySelector<HTMLCanvasElement>("canvas.timeline-canvas");
  const pixels = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
  return new Set(pixels && new Uint32Array(pixels.buffer)).size;
}

const findings = '[aria-label="Findings"]';

for (const [name, program, start] of [
  ["Firefox", findProgram("firefox-esr", "firefox"), startFirefox],
  ["WebKit", findProgram("WebKitWebDriver"), startWebKit],
] as const) {
  test(`the main path works in ${name}`, async ({ server }, info) => {
    test.skip(!program && process.env.CI !== "true", `${name} is not installed`);
    const browser = await start(program ?? name);
    try {
      await browser.open(`${server.url}#lesson=thrashing&view=1000000-1200000&at=1100000`);
      const fight = await picture(browser);
      expect(await browser.run(colours)).toBeGreaterThan(20);
      await text(browser, findings).toMatch(/already retaken/);
      await browser.screenshot(info.outputPath("lesson.png"));

      await browser.press("s");
      await expect.poll(async () => (await picture(browser)) !== fight).toBe(true);
      const entries = await browser.run(() => history.length);
      await browser.click('[aria-label="Decrease Cores"]');
      await text(browser, findings).not.toMatch(/already retaken/);
      // The history's entry is written just after the picture is drawn.
      await expect.poll(() => browser.run(() => history.length)).toBeGreaterThan(entries);
      await browser.run(() => history.back());
      await text(browser, findings).toMatch(/already retaken/);

      const file = info.outputPath("wide.yaml");
      const yaml = "\ufeff# 笔记\r\nthreads: [{name: 工人, count: 2, steps: [python: 20 ms]}]\r\n";
      await writeFile(file, Buffer.from(yaml, "utf16le"));
      await browser.choose(".header input[type=file]", file);
      await text(browser, "body").toContain("工人-2");
      await expect.poll(() => browser.run(() => location.hash)).not.toContain("lesson=");
      await browser.open(await browser.run(() => location.href.replace("#", "?again#")));
      await text(browser, "body").toContain("工人-2");

      await browser.open(`${server.url}#lesson=convoy`);
      await text(browser, "h1").toMatch(/convoy/i);
      await browser.press("p");
      await text(browser, ".present").toContain("?");
    } finally {
      await browser.screenshot(info.outputPath("last.png"));
      await browser.close();
    }
  });

  test(`the static site works in ${name}, and offline`, async ({ server, host, page }, info) => {
    test.skip(!program && process.env.CI !== "true", `${name} is not installed`);
    test.slow();
    const data = "threads: [{count: 2, steps: [python: 20 ms]}]";
    const { url } = (await (await page.request.post(`${server.url}api/runs`, { data })).json()) as Run;
    const trace = await (await page.request.get(`${server.url}${url}/export/chrome`)).text();
    await page.goto(server.url);
    const onServer = await page.evaluate(checksums, "first");
    await page.close();
    const browser = await start(program ?? name);
    const open = async (name: string, contents: string) => {
      await writeFile(info.outputPath(name), contents);
      await browser.choose(".header input[type=file]", info.outputPath(name));
    };
    try {
      await browser.open(`${host.url}#lesson=thrashing&step=sandbox`);
      await picture(browser);
      await text(browser, findings).toMatch(/already retaken/);
      expect(await browser.run(checksums, "first")).toEqual(onServer);
      await expect.poll(() => browser.run(isKept)).toBe(true);

      host.stop();
      await browser.open(`${host.url}?offline#lesson=thrashing&step=sandbox`);
      await picture(browser);
      await browser.click('[aria-label="Decrease Cores"]');
      await text(browser, findings).not.toMatch(/already retaken/);
      await open("endless.py", "while True:\n    pass\n");
      await text(browser, "h1").toBe("endless.py");
      await open("next.py", "print(6 * 7)\n");
      await text(browser, ".output samp").toContain("42");
      await open("trace.json", trace);
      await text(browser, "h1").toContain("trace.json");
      await picture(browser);
    } finally {
      await browser.screenshot(info.outputPath("last.png"));
      await browser.close();
    }
  });
}
