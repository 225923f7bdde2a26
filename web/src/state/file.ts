import type { Api } from "../api/http";
import { ownProblem, Refusal } from "../api/reply";
import { t } from "../i18n";
import type { FileType } from "../wire";
import { maxCourseBytes, messageOf, packCourse, readCourse } from "./course";
import { nameRecording } from "./recording-names";
import type { ResolvedRun } from "./resolve";

const headBytes = 1 << 16;
/** The server refuses far less, and says what its limit is. */
const programBytesMax = 1 << 22;

/** How a program opens: its version, and the shared variables that get a lane. */
export interface ProgramOptions {
  python?: string;
  variables?: readonly string[];
}

/** A run and, for a program that has an error, the text that is to be corrected in its place. */
export type OpenedRun = ResolvedRun & { draft?: string };

/** Reads a program, an experiment or a trace as a run, and a course as its packed form. */
export async function resolveFile(api: Api, file: File, python?: string): Promise<OpenedRun | { course: string }> {
  switch (await typeOfFile(api, file)) {
    case "program":
      return resolveProgram(api, file, python);
    case "course":
      return { course: await packCourseFile(file) };
    case "trace":
    case "binary": {
      const { id } = await api.upload(file);
      nameRecording(id, file.name);
      return { recording: id };
    }
    default:
      return { parsed: await api.parse(file), text: await textOfFile(file), name: file.name };
  }
}

async function resolveProgram(api: Api, file: File, python: string | undefined): Promise<OpenedRun> {
  if (file.size > programBytesMax) return { parsed: await api.parse(file) };
  const text = (await textOfFile(file)).replace(/\r\n?/g, "\n");
  try {
    return { parsed: await api.parse({ program: text, python }), name: file.name };
  } catch (error) {
    if (!(error instanceof Refusal && error.problem.in_program)) throw error;
    return { parsed: await api.parse({ program: "pass\n" }), name: file.name, draft: text };
  }
}

/** Rejects with a Refusal that names the place and the cause. */
export async function packCourseFile(file: Blob): Promise<string> {
  try {
    // The limit counts characters, and none takes more than four bytes.
    if (file.size > 4 * maxCourseBytes) throw new Error(t.present.tooLarge(maxCourseBytes));
    return packCourse(readCourse(await textOfFile(file)));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(ownProblem(() => t.present.damaged(messageOf(error))));
  }
}

/** Asks the server what a file is, from the start of its contents. Only a Python file is known by its name. */
export async function typeOfFile(api: Api, file: File): Promise<FileType["type"]> {
  if (/\.pyw?$/i.test(file.name)) return "program";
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
