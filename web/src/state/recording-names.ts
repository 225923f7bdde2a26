import type { About } from "../wire";
import { stored } from "./storage";

const kept = 50;

/** The names of the files that this tab has opened, by their runs' ids. The server is never told them. */
const opened = stored<[id: string, name: string][]>("sessionStorage", "recordings", []);

export function nameRecording(id: string, name: string): void {
  opened.value = [[id, name], ...opened.value.slice(0, kept)];
}

/** The name of a recording's file, if it was opened here or named on the server's command line. */
export function recordingName(id: string, about: About | undefined): string | undefined {
  const named = about?.input?.run === id && about.input.name !== "-" ? about.input.name : undefined;
  return opened.value.find(([known]) => known === id)?.[1] ?? named;
}
