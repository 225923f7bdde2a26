import type { Api } from "../api/http";
import { ownProblem, Refusal } from "../api/reply";
import type { FileType } from "../wire";
import type { ResolvedRun } from "./resolve";

const headBytes = 1 << 16;

/** Reads an experiment or a trace as a run, and a course as its packed form. */
export async function resolveFile(api: Api, file: File): Promise<ResolvedRun | { course: string }> {
  switch (await typeOfFile(api, file)) {
    case "course":
      return { course: await (await import("./course")).packCourseFile(file) };
    case "trace":
    case "binary":
      return { recording: (await api.upload(file)).id };
    default:
      return { parsed: await api.parse(file), text: await textOfFile(file), name: file.name };
  }
}

/** Asks the server what a file is, from the start of its contents. Its name plays no part. */
export async function typeOfFile(api: Api, file: Blob): Promise<FileType["type"]> {
  return (await api.request<FileType>("api/filetype", await bytesOf(file.slice(0, headBytes)))).type;
}

/** Unlike Blob.text, this reads UTF-16, and refuses what it cannot decode. */
export async function textOfFile(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await bytesOf(file));
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(ownProblem((say) => say.notText));
  }
}

/** It fails for a folder, or a file that has gone since it was chosen. */
function bytesOf(file: Blob): Promise<ArrayBuffer> {
  return file.arrayBuffer().catch(() => {
    throw new Refusal(ownProblem((say) => say.notFile));
  });
}
