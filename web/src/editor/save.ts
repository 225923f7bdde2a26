import type { Revision, RunDocument } from "../state/document";
import { saveFile } from "../save";

/** How long saving waits for the server to write the form's last change into the text. */
const patienceMs = 2000;

/** Saves what is on the screen: also a field that has not been left yet, and a document that has an error. */
export async function save(source: RunDocument): Promise<void> {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement) {
    field.blur();
    field.focus({ preventScroll: true });
  }
  await Promise.race([source.check(), new Promise((resolve) => setTimeout(resolve, patienceMs))]);
  const revision = source.now.value;
  saveFile(fileName(revision), new Blob([contents(revision)], { type: "application/yaml" }));
}

function fileName({ name = "experiment" }: Revision): string {
  return name.replace(/(\.(ya?ml|json|txt|py))*$/i, ".yaml");
}

/** Without the server, the form is saved as JSON, which is YAML too, under the comments of the text. */
function contents({ text, outline, behind }: Revision): string {
  if (behind !== "text") return text;
  const comments = text.match(/(?<=^|\s)#.*/g) ?? [];
  return [...comments, JSON.stringify(outline, null, 2), ""].join("\n");
}
