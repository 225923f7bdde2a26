import "./controls.css";
import { useSignal } from "@preact/signals";
import { DownloadButton, RealButton } from "./real-button";
import { t } from "../i18n";
import { Origin } from "../tracks/origin";
import type { RunDocument } from "../state/document";
import { useSession } from "../state/session";
import type { Track } from "../state/track";
import { Field } from "../ui/field";
import { Icon } from "../ui/icon";
import { counting, type Steps } from "../ui/stepper";
import { Constants } from "./constants";
import { MoreButton } from "./more";
import { intervals, ticks } from "./round-values";
import { ChoiceSetting, settingsOf, StepSetting } from "./setting";
import { Threads } from "./threads";

/** The settings that are changed most often. Each change reruns at once. */
export function Controls() {
  const session = useSession();
  const track = session.track.value;
  const document = session.document.value;
  const hasCode = session.program.ran.value !== undefined;
  const unfolded = useSignal(false);
  const all = session.allControls.value;
  if (session.recorded.value && track.problem.value) return null;
  return (
    <div class="controls" role="group" aria-label={t.controls.settings}>
      <div class="controls-row">
        {document ? (
          <>
            <Constants document={document} />
            <Settings document={document} track={track} />
            <button
              type="button"
              class="button"
              hidden={hasCode}
              aria-expanded={unfolded.value}
              onClick={() => (unfolded.value = !unfolded.value)}
            >
              {t.controls.threads(
                document.ran.value.parsed.experiment.threads.reduce((sum, { count }) => sum + count, 0),
              )}
              <Icon name={unfolded.value ? "up" : "down"} />
            </button>
          </>
        ) : (
          <Recorded track={track} />
        )}
        <span class="controls-end">
          {session.others.value.length === 0 && <Origin track={track} />}
          {session.program.mayRunForReal(track) ? all && <RealButton /> : <DownloadButton />}
          {!session.recorded.value && <MoreButton label={all ? t.controls.fewer : t.controls.more} />}
        </span>
      </div>
      {document?.problem.value && !session.program.problem.value && <NotRun document={document} />}
      {document && unfolded.value && !hasCode && <Threads document={document} />}
    </div>
  );
}

/** Versions differ most in where a program can switch threads, so a program is offered them all. */
export function pythonOptions(everyVersion = false, hypothetical = true) {
  const timed = everyVersion ? ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"] : ["3.9", "3.13", "3.14"];
  const real = [
    { value: "2.7", label: t.controls.tickGIL },
    ...timed.map((value) => ({ value, label: t.controls.timedGIL(value) })),
    { value: "3.14t", label: t.controls.noGIL },
  ];
  if (!hypothetical) return real;
  return [
    ...real,
    { value: "jython", label: t.controls.jython },
    { value: "priority-gil", label: t.controls.priorityGIL },
    { value: "unsafe", label: t.controls.unsafe },
  ];
}

function Settings({ document, track }: { document: RunDocument; track: Track }) {
  const settings = settingsOf(document);
  // A value that a lesson chose stays in sight.
  const all = useSession().allControls.value;
  const isReal = pythonOptions(true, false).some(({ value }) => value === settings.python);
  const choice = (key: "python" | "machine", options: { value: string; label: string }[]) => (
    <Field label={t.controls[key]} means={t.terms[key]}>
      <ChoiceSetting label={t.controls[key]} path={[key]} value={settings[key]} options={options} />
    </Field>
  );
  const stepper = (key: "cores" | "check_interval" | "switch_interval", steps: (value: Steps["value"]) => Steps) => (
    <Field key={key} label={t.controls[key]} means={t.terms[key]}>
      <StepSetting label={t.controls[key]} path={[key]} value={settings[key]} steps={steps} />
    </Field>
  );
  // A program that sets its own interval soon replaces the control's.
  const hasInterval = all || !/\bset(switch|check)interval\(/.test(settings.program ?? "");
  const protocol = track.meta.value?.interpreters[0]?.protocol;
  return (
    <>
      {choice("python", pythonOptions(settings.program !== undefined, all || !isReal))}
      {stepper("cores", counting)}
      {protocol === "tick" && hasInterval && stepper("check_interval", ticks)}
      {(protocol === "timed" || protocol === "priority") && hasInterval && stepper("switch_interval", intervals)}
      {(all || settings.machine !== "linux") &&
        choice("machine", [
          { value: "linux", label: t.controls.linux },
          { value: "mac-2009", label: t.controls.mac },
        ])}
    </>
  );
}

/** Says that the timeline is not of the document as it is now. */
function NotRun({ document }: { document: RunDocument }) {
  const session = useSession();
  const show = () => {
    session.settle({ tab: "build" });
    window.document.querySelector(".tabs")?.scrollIntoView();
  };
  return (
    <p class="notice warn row controls-fault">
      {t.controls.notRun}
      <button type="button" class="button" onClick={show}>
        {t.controls.showFault}
      </button>
      <button type="button" class="button" onClick={() => document.revert()}>
        {t.controls.discard}
      </button>
    </p>
  );
}

/** What a recording has in place of settings. */
function Recorded({ track }: { track: Track }) {
  const meta = track.meta.value;
  if (!meta) return null;
  return <p class="muted">{t.controls.recorded(meta.python, meta.cores, meta.threads.length)}</p>;
}
