import { describe } from "../api/reply";
import { useSession } from "../state/session";
import { firstLesson } from "../state/resolve";
import { IconButton } from "../ui/icon";
import { LockedNotice } from "./locked";
import { t } from "./strings";

/** What the reader must know before trusting the picture. */
export function Notices() {
  const session = useSession();
  const problem = session.problem.value;
  const links = session.tracks.value.flatMap(({ source }) =>
    source.value?.kind === "model" ? source.value.parsed : [],
  );
  const [unknown, variants] = [session.unknownVariant.value, session.lesson.value?.variants ?? []];
  const warnings = [
    session.otherModel.value && t.otherModel,
    unknown && t.unknownVariant(unknown.slice(0, 80), variants.map(({ id }) => id).join(", ")),
    links.some((link) => !link.fragment) && t.tooLong,
  ];
  const showing = session.main.source.value !== undefined;
  // Over a picture it floats, so that it is seen wherever the page is scrolled to and moves no control.
  const refusal = problem && (
    <p class="notice bad refusal" role="alert">
      <span>
        <b>{t.refused}</b> {describe(problem)}
      </span>
      {showing ? (
        <IconButton icon="close" label={t.dismiss} onClick={() => (session.problem.value = undefined)} />
      ) : (
        <button type="button" class="button" onClick={() => void session.go({ lesson: firstLesson })}>
          {t.startOver}
        </button>
      )}
    </p>
  );
  return (
    <div class="notices">
      <div class="toasts">
        {session.main.socket.lost.value && (
          <p class="notice warn" role="status">
            {t.reconnecting}
          </p>
        )}
        {session.waiting.value && <p class="notice late">{t.working}</p>}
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
