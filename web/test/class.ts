import type { Browser, BrowserContext, Page, WebSocketRoute } from "@playwright/test";
import { test as base, expect } from "./fixture";
import { button, drawn, lessonOf } from "./page";
import { Server } from "./server";

export const choice = (page: Page, index: number) =>
  page.getByRole("group", { name: "Choices" }).getByRole("button").nth(index);

/** Presses the clicker, and waits for the slide. A number counts the lesson's beats from 1. */
export async function press(page: Page, key: string, slide: string | number): Promise<void> {
  const id = typeof slide === "number" ? (await lessonOf(page)).beats[slide - 1]?.id : slide;
  await page.keyboard.press(key);
  await expect(page).toHaveURL(new RegExp(`beat=${id ?? "missing"}(&|$)`));
  // Its code loads when it is first used, and takes no key until then.
  await expect(page.locator(".present")).toBeVisible();
}

/** A student's browser, whose connection to the room can be cut. */
export class Phone {
  private state: "up" | "down" | "silent" = "up";
  private links: [page: WebSocketRoute, server: WebSocketRoute][] = [];

  private constructor(readonly context: BrowserContext) {}

  static async create(browser: Browser): Promise<Phone> {
    const phone = new Phone(await browser.newContext({ viewport: { width: 390, height: 844 }, hasTouch: true }));
    await phone.context.routeWebSocket(/api\/rooms/, (route) => phone.connect(route));
    return phone;
  }

  async scan(address: string): Promise<Page> {
    const page = await this.context.newPage();
    await page.goto(address);
    return page;
  }

  async cut(): Promise<void> {
    this.state = "down";
    for (const end of this.links.splice(0).flat()) await end.close();
  }

  /** Loses whatever the page sends until it connects again, with no sign of that. */
  silence(): void {
    this.state = "silent";
  }

  mend(): void {
    this.state = "up";
  }

  private async connect(route: WebSocketRoute): Promise<void> {
    if (this.state === "down") return route.close();
    this.state = "up";
    const server = route.connectToServer();
    route.onMessage((message) => this.state === "up" && server.send(message));
    this.links.push([route, server]);
  }
}

export class Lecture {
  /** Where students join. */
  address = "";
  private readonly phones: Phone[] = [];

  constructor(
    readonly server: Server,
    private readonly browser: Browser,
  ) {}

  /** Makes a page the presenter's, and opens a room. */
  async open(page: Page, fragment = ""): Promise<void> {
    await page.goto(`${this.server.presenterUrl}&step=sandbox&${fragment}`);
    await drawn(page);
    await button(page, "Share").click();
    await button(page, "Open a room").click();
    const invitation = (await page.locator(".invitation a").getAttribute("href")) ?? "";
    this.address = new URL(new URL(invitation).pathname, this.server.url).href;
    await page.keyboard.press("Escape");
  }

  async join(): Promise<[Page, Phone]> {
    const phone = await Phone.create(this.browser);
    this.phones.push(phone);
    return [await phone.scan(this.address), phone];
  }

  async restart(): Promise<void> {
    await this.server.stop();
    await this.server.resume();
  }

  async close(): Promise<void> {
    for (const phone of this.phones) await phone.context.close();
    await this.server.stop();
  }
}

/** A test with a shared server of its own. */
export const test = base.extend<{ lecture: Lecture }>({
  lecture: async ({ browser }, use) => {
    const lecture = new Lecture(await Server.start("--share"), browser);
    await use(lecture);
    await lecture.close();
  },
});
