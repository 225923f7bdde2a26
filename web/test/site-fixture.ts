import { test as withServer } from "./fixture";
import { buildSite, StaticHost } from "./site";

/** The test of fixture.ts, with pages pointed at the static site. */
export const test = withServer.extend<{ host: StaticHost }, { folder: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: [({}, use) => use(buildSite("--quick")), { scope: "worker", timeout: 600_000 }],
  host: async ({ folder }, use) => {
    const host = await new StaticHost(folder).start();
    await use(host);
    host.stop();
  },
  baseURL: ({ host }, use) => use(host.url),
});
