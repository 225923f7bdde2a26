import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { describe } from "../api/reply";
import { transport } from "../api/transport";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { firstLesson } from "../state/address";
import { IconButton } from "../ui/icon";
import { LockedNotice } from "./locked";

const engineLoading = signal(false);
transport.watchLoading?.((loading) => (engineLoading.value = loading));

/** What the reader must know before trusting the picture. */
export function Notices() {
  const session = useSession();
  const problem = session.problem.value;
  const links = session.tracks.value.flatMap(({ source }) =>
    source.value?.kind === "model" ? source.value.parsed : [],
  );
  const [unknown, variants] = [session.unknownVariant.value, session.lesson.value?.variants ?? []];
  const warnings = [
    session.otherModel.value && t.shell.otherModel,
    unknown && t.shell.unknownVariant(unknown.slice(0, 80), variants.map(({ id }) => id).join(", ")),
    session.runLeftOut.value && t.shell.runLeftOut,
    links.some((link) => !link.fragment) && t.shell.tooLong,
  ];
  const showing = session.main.source.value !== undefined;
  // Over a picture it floats, so that it is seen wherever the page is scrolled to and moves no control.
  const refusal = problem && (
    <p class="notice bad refusal" role="alert">
      <span>
        <b>{t.shell.refused}</b> {describe(problem)}
      </span>
      {showing ? (
        <Dismiss />
      ) : (
        <button type="button" class="button" onClick={() => void session.go({ lesson: firstLesson, welcome: true })}>
          {t.shell.startOver}
        </button>
      )}
    </p>
  );
  return (
    <div class="notices">
      <div class="toasts">
        {session.main.socket.lost.value && (
          <p class="notice warn" role="status">
            {t.shell.reconnecting}
          </p>
        )}
        {(engineLoading.value || session.attempts.waiting.value) && (
          <p class="notice late">{engineLoading.value ? t.site.loading : t.shell.working}</p>
        )}
        {showing && refusal}
      </div>
      {!showing && refusal}
      <LockedNotice />
      {warnings.map(
        (warning) =>
          warning && (
            <p key={warning} class="notice warn" role="status">
              {warning}
            </p>
          ),
      )}
    </div>
  );
}

/** Clears the refusal. Esc does the same, and then nothing else, unless something is open above the notice. */
function Dismiss() {
  const session = useSession();
  const dismiss = () => (session.problem.value = undefined);
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      dismiss();
    };
    addEventListener("keydown", onKeyDown, { capture: true });
    return () => removeEventListener("keydown", onKeyDown, { capture: true });
  }, []);
  return <IconButton icon="close" label={t.shell.dismiss} onClick={dismiss} />;
}
