// Small pieces that the verdict and the blame share.
import "./diagnosis.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { count, ifMeasured, seconds } from "../format";
import { t } from "../i18n";
import { stateLook, themed } from "../timeline";
import type { Diagnosis, Frame, Party, Range, Site, Split } from "../wire";

/** Moves the timeline to a stretch of the run, and the playhead to its start or to the time given. */
export type Go = (range: Range, at_s?: number) => void;

export interface ViewProps {
  diagnosis: Diagnosis;
  go: Go;
  /** Says what was judged. */
  children?: ComponentChildren;
}

export function lengthOf({ start_s, end_s }: Range): number {
  return end_s - start_s;
}

/** One of the timeline's colours for a state, as the variable that the styles read. */
export function tint(state: string, shade: "fill" | "ink" = "ink") {
  const look = stateLook(state);
  return { "--tint": themed(look[shade] ?? look.fill) };
}

const parts = [
  { key: "gil", state: "waiting-gil", shade: "ink" },
  { key: "core", state: "waiting-core", shade: "ink" },
  { key: "running", state: "holding", shade: "fill" },
  { key: "blocked", state: "io", shade: "fill" },
] as const;

export function SplitBar({ split }: { split: Split }) {
  const label = parts.map(({ key }) => `${t.diagnosis[key]} ${ifMeasured(split[`${key}_s`], seconds)}`).join(", ");
  const total = parts.reduce((sum, { key }) => sum + (split[`${key}_s`] ?? 0), 0);
  return (
    <span class="diagnosis-split" role="img" aria-label={label} title={label}>
      {parts.map(({ key, state, shade }) => {
        const share = (split[`${key}_s`] ?? 0) / total;
        return share >= 0.002 && <i key={key} style={{ ...tint(state, shade), flexGrow: share * 100 }} />;
      })}
    </span>
  );
}

export function SplitLegend({ split }: { split?: Split }) {
  return (
    <ul class="diagnosis-legend">
      {parts.map(({ key, state, shade }) => (
        <li key={key} style={tint(state, shade)}>
          {t.diagnosis[key]} {split && <b>{ifMeasured(split[`${key}_s`], seconds)}</b>}
        </li>
      ))}
    </ul>
  );
}

export function partyName({ name, threads }: Party): string {
  if (!name) return t.diagnosis.others;
  return threads > 1 ? `${name} ×${count(threads)}` : name;
}

function FrameName({ frame }: { frame: Frame }) {
  const line = frame.line > 0 ? `:${frame.line}` : "";
  return (
    <>
      <code>{frame.function}</code>{" "}
      <span class="diagnosis-file" title={`${frame.dir ?? ""}${frame.file}${line}`}>
        {frame.file + line}
      </span>
    </>
  );
}

export function SiteName({ site }: { site: Site }) {
  return (
    <span>
      <FrameName frame={site.frame} />
      {site.caller && (
        <>
          <span class="diagnosis-file"> {t.diagnosis.calledFrom} </span>
          <FrameName frame={site.caller} />
        </>
      )}
    </span>
  );
}

/** The first few of a list, and a button for the rest. */
export function useFew<T>(all: T[], few: number) {
  const [open, setOpen] = useState(false);
  const toggle = all.length > few && (
    <button type="button" class="diagnosis-link" aria-expanded={open} onClick={() => setOpen(!open)}>
      {open ? t.diagnosis.fewer : t.diagnosis.more(count(all.length - few))}
    </button>
  );
  return [open ? all : all.slice(0, few), toggle] as const;
}
