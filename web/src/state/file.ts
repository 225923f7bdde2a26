import type { Api } from "../api/http";
import { ownProblem, Refusal } from "../api/reply";
import type { FileType } from "../wire";

/** Decodes by the byte-order mark, which Blob.text does not do. */
export function textOfFile(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(unreadable());
    reader.readAsText(file);
  });
}

/** It is a folder, or has gone since it was chosen. */
function unreadable(): Refusal {
  return new Refusal(ownProblem("that cannot be read as a file", "无法把它作为文件读取"));
}

const headBytes = 1 << 16;

/** Asks the server what a file is, from the start of its contents. Its name plays no part. */
export async function typeOfFile(api: Api, file: Blob): Promise<FileType["type"]> {
  const head = await file
    .slice(0, headBytes)
    .arrayBuffer()
    .catch(() => Promise.reject(unreadable()));
  return (await api.request<FileType>("api/filetype", head)).type;
}
