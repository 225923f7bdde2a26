// The script of an HTML export.
import "../style/index.css";
import "./viewer.css";
import { h, render } from "preact";
import { preferredLanguage, setLanguage, t } from "../i18n";
import { unpack } from "./bundle";
import { ViewerPage } from "./viewer-page";

unpack(document.querySelector<HTMLTemplateElement>("#bundle")?.content.textContent ?? "").then(
  async (bundle) => {
    await setLanguage(preferredLanguage([bundle.view.language]));
    render(h(ViewerPage, { bundle }), document.body);
  },
  () => document.body.append(t.exports.damaged),
);
