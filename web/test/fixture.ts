import { test as base, expect, type BrowserContext } from "@playwright/test";
import { Server } from "./server";

export { expect };

export async function showAllControls(context: BrowserContext): Promise<void> {
  await context.addInitScript(() => {
    try {
      localStorage.setItem("gilscope.allControls", "true");
    } catch {
      // A blank page has no storage, and nor has a frame that is refused it.
    }
  });
}

/** Playwright's test, with pages pointed at a real server. An uncaught error in the page fails the test. */
export const test = base.extend<{ allControls: boolean }, { server: Server }>({
  /** Whether the reader has asked for every control, which a learner has not. */
  allControls: [true, { option: true }],
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await Server.start();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, allControls }, use) => {
    if (allControls) await showAllControls(page.context());
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(page);
    expect(errors).toEqual([]);
  },
});
