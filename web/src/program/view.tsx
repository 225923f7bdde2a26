import "./program.css";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { Tracks } from "../tracks/tracks";
import { lazy } from "../ui/lazy";
import type { Show } from "../wire";
import { CodePanel } from "./code-panel";
import { Panel } from "./panel";
import { StandInForm } from "./stand-in-form";

const Brief = lazy(async () => (await import("../challenge/brief")).Brief);

/** A program beside its timelines, over its variables and output. It fills the height that it is given. */
export function ProgramView({ editable, projected, show }: { editable: boolean; projected?: boolean; show?: Show }) {
  const session = useSession();
  const { program } = session;
  const document = session.document.value;
  const challenge = session.challenge.value;
  const { panel, embed } = session.place.value;
  const call = editable ? program.problem.value?.call : undefined;
  if (!document) return null;
  return (
    <div
      class="program"
      style={{ "--tracks": session.tracks.value.length }}
      data-panel={panel}
      data-stale={!!(document.problem.value ?? program.problem.value)}
    >
      {challenge && (
        <div class="program-brief">
          <Brief challenge={challenge} />
        </div>
      )}
      {/* A challenge can be mended also where it is embedded. */}
      <CodePanel document={document} editable={editable || (!!embed && !!challenge)} />
      <div class="program-lanes">
        <Tracks fill projected={projected} editable={editable && !projected} show={show} />
        {call && (
          <section class="program-question" aria-label={t.program.callQuestion(call)}>
            <h2>{t.program.callQuestion(call)}</h2>
            <StandInForm key={call} name={call} steps={[]} />
          </section>
        )}
      </div>
      <Panel passive={!editable && !embed} projected={projected} />
    </div>
  );
}
