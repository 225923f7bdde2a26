import type { Opening, Parsed, Prepared, Request, SiteManifest } from "../wire";
import { downloadPacked } from "./download";

/** The answers that were made as the site was built. Where one cannot be had, the engine gives the same. */
export class PreparedAnswers {
  /** The files of the lessons' openings, and those that have arrived, by the JSON of their experiments. */
  private readonly files = new Map<string, string>();
  private readonly openings = new Map<string, Opening>();

  constructor(private readonly site: SiteManifest) {}

  /** The body of the answer to a GET request. */
  async get(url: string): Promise<string | undefined> {
    const prepared = await load<Prepared>(this.site.answers[url]);
    if (prepared?.opening) this.files.set(JSON.stringify(prepared.experiment), prepared.opening);
    return prepared?.body;
  }

  /** Parses an experiment on which a lesson opens, and so fetches its picture. */
  async parse(text: string): Promise<Parsed | undefined> {
    const opening = await load<Opening>(this.files.get(text));
    if (opening) this.openings.set(JSON.stringify(opening.parsed.experiment), opening);
    return opening?.parsed;
  }

  openingFor({ run, subscribe }: Request): Opening | undefined {
    return subscribe && this.openings.get(JSON.stringify(run));
  }
}

async function load<T>(file: string | undefined): Promise<T | undefined> {
  try {
    return file === undefined ? undefined : ((await (await downloadPacked(file)).json()) as T);
  } catch {
    return undefined;
  }
}
