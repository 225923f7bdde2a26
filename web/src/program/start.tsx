import "./start.css";
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import type { ProgramOptions } from "../state/file";
import { useSession } from "../state/session";
import { FileButton } from "../ui/file-button";
import { Icon } from "../ui/icon";
import { examples } from "./examples";

/** The ways to a program: pasting one, opening a file, or an example. */
export function Start({ onDone }: { onDone: () => void }) {
  const session = useSession();
  const text = useSignal("");
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    // A phone's keyboard would cover the examples.
    if (matchMedia("(pointer: fine)").matches) area.current?.focus();
  }, []);
  const open = (program: string, name = "program.py", options?: ProgramOptions) => {
    onDone();
    void session.openFile(new File([program], name), options);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (text.value.trim()) open(text.value);
  };
  return (
    <div class="start">
      <form class="start-own" onSubmit={submit}>
        <textarea
          ref={area}
          class="input"
          aria-label={t.program.pasteHere}
          placeholder={t.program.pasteHere}
          wrap="off"
          autocapitalize="off"
          spellcheck={false}
          value={text.value}
          onInput={(event) => (text.value = event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(event);
          }}
        />
        <div class="row">
          <button type="submit" class="button primary" disabled={!text.value.trim()}>
            <Icon name="play" />
            {t.program.simulate}
          </button>
          <FileButton
            label={t.program.openFile}
            accept=".py,.pyw,text/x-python"
            onFile={(file) => {
              onDone();
              void session.openFile(file);
            }}
          />
        </div>
        <p class="small muted">{t.program.startMeans}</p>
      </form>
      <section class="start-examples">
        <h3 class="eyebrow">{t.program.examples}</h3>
        {examples.map(({ id, text, ...options }) => (
          <button key={id} type="button" class="start-example" onClick={() => open(text, `${id}.py`, options)}>
            <b>{t.examples[id]}</b>
            <span class="small muted">{t.examples[`${id}Means`]}</span>
          </button>
        ))}
      </section>
    </div>
  );
}
