// Links and files as they really arrive.
import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import { binary } from "./compile";
import { build, choose, start } from "./editor";
import { expect, test } from "./fixture";
import { boxOf, button, copied, drawn, visit } from "./page";

const cores = (page: Page) => page.locator(".controls").getByRole("textbox", { name: "Cores" });

async function arrive(page: Page, fragment: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`./#${fragment}`);
}

test("a link opens after a chat program has encoded it, and says so if it was cut", async ({ page }) => {
  const link = execFileSync(binary, ["link", "convoy", "--set", "cores=7"]).toString().trim();
  const fragment = new URL(link).hash.slice(1);
  for (const encoded of [fragment.replaceAll("&", "%26"), fragment.replaceAll("=", "%3D")]) {
    await arrive(page, encoded);
    await expect(cores(page)).toHaveValue("7");
    expect(execFileSync(binary, ["link", `http://localhost/#${encoded}`]).toString()).toContain(fragment);
  }
  await arrive(page, fragment.slice(0, fragment.indexOf("&x=")));
  await expect(page.getByRole("alert")).toContainText("cut short");
});

test("a mistyped variant is named, and letter case does not matter", async ({ page }) => {
  await visit(page, "lesson=thrashing&variant=one-cor");
  await expect(page.getByText(/no variant “one-cor”.*one-core/)).toBeVisible();
  await visit(page, "lesson=Thrashing&variant=One-Core");
  await expect(cores(page)).toHaveValue("1");
  await expect(page.getByText("no variant")).toBeHidden();
});

test("a link holds the selected range", async ({ page }) => {
  await visit(page, "lesson=convoy&view=0-100000000");
  const box = await boxOf(page.locator("canvas.timeline-canvas"));
  await page.mouse.move(box.x + box.width * 0.4, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.7, box.y + box.height / 2, { steps: 4 });
  await page.mouse.up();
  // Until then, the badge may name a range from the middle of the drag.
  await expect(page.getByRole("region", { name: /^The selected range/ })).toHaveAttribute("aria-busy", "false");
  const badge = page.locator(".range-badge").first();
  const range = await badge.innerText();
  await arrive(page, new URL(await copied(page, "Copy link")).hash.slice(1));
  await drawn(page);
  await expect(badge).toHaveText(range);
});

test("Open tells files by their contents", async ({ page }) => {
  await visit(page);
  const open = (name: string, contents: string | Buffer) => choose(page.getByRole("banner"), name, contents);
  await open("x.yaml.txt", "cores: 3\n\t\nthreads:\n  - steps: [io: 1ms]\n");
  await expect(cores(page)).toHaveValue("3");
  await open("x", '{"$schema": "schema.json", "cores": 4, "threads": [{"steps": [{"io": "1ms"}]}]}');
  await expect(cores(page)).toHaveValue("4");

  const trace = test.info().outputPath("long-call.gil");
  execFileSync(binary, ["run", "-o", trace, "long-call"]);
  await open("report.json", execFileSync(binary, ["report", "--json", trace]));
  await expect(page.getByRole("alert")).toContainText("this is a report that gilscope wrote");
  await open("trace.yaml", execFileSync(binary, ["export", "--format=chrome", "-o-", "long-call"]));
  await expect(page.getByRole("tab", { name: "What if" })).toBeVisible();
});

test("a line at the wrong depth is the one that is marked", async ({ page }) => {
  const { editor, yaml } = await build(page);
  await yaml.fill(start.replace("  - name: idle", " - name: idle"));
  await expect(yaml).toHaveAccessibleDescription(/Line 7: the indentation is wrong.* 2, not 1/);
  await expect(editor.locator(".faulty")).toHaveText("- name: idle");
  await expect(button(page, "Back to what ran")).toBeVisible();
});
