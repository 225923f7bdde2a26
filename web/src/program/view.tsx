import "./program.css";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { Tracks } from "../tracks/tracks";
import { CodePanel } from "./code-panel";
import { OutputPane } from "./output";
import { StandInForm } from "./stand-in-form";
import { SharedPane, ThreadsPane } from "./variables";

/** A program beside its timelines, over its variables and output. It fills the height that it is given. */
export function ProgramView({ editable, projected }: { editable: boolean; projected?: boolean }) {
  const session = useSession();
  const { program } = session;
  const document = session.document.value;
  const call = editable ? program.problem.value?.call : undefined;
  if (!document) return null;
  return (
    <div
      class="program"
      style={{ "--tracks": session.tracks.value.length }}
      data-stale={!!(document.problem.value ?? program.problem.value)}
    >
      <CodePanel document={document} editable={editable} />
      <div class="program-lanes">
        <Tracks fill projected={projected} editable={editable && !projected} />
        {call && (
          <section class="program-question" aria-label={t.program.callQuestion(call)}>
            <h2>{t.program.callQuestion(call)}</h2>
            <StandInForm key={call} name={call} steps={[]} />
          </section>
        )}
      </div>
      <div class="program-panes">
        <ThreadsPane />
        <SharedPane />
        <OutputPane
          layout={session.track.value.tiles.value?.layout.value}
          playhead={session.axis.playhead}
          hideLater={projected}
          onLine={({ at_ns, thread, line }) => program.goTo({ t_ns: at_ns, thread, line })}
        />
      </div>
    </div>
  );
}
