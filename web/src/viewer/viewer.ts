// The script of an HTML export.
import "../style/index.css";
import "./viewer.css";
import { h, render } from "preact";
import { preferredLanguage, setLanguage, t } from "../i18n";
import type { Bundle, LessonFile } from "../wire";
import { unpack } from "./bundle";
import { fileTransport } from "./file-transport";
import { ViewerPage } from "./page";

async function show(data: Bundle | LessonFile): Promise<void> {
  if ("lesson" in data) {
    // The page's modules take their transport as they load.
    globalThis.gilscopeTransport = fileTransport(data);
    return (await import("./lesson")).showLesson(data);
  }
  await setLanguage(preferredLanguage([data.view.language]));
  render(h(ViewerPage, { bundle: data }), document.body);
}

unpack(document.querySelector<HTMLTemplateElement>("#bundle")?.content.textContent ?? "").then(show, () =>
  document.body.append(t.exports.damaged),
);
