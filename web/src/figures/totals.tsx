// Figures that are numbers. The runs of a slide share each one's scale, so their bars can be compared.
import { useContext } from "preact/hooks";
import { Tones } from "../explain/parts";
import { count, rounded, seconds } from "../format";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { toneStyle } from "../timeline";
import type { SeriesSummary, Summary } from "../wire";
import { Bar, Frame, type Subject } from "./parts";

const maxBars = 4;
const maxSeries = 2;
const maxLines = 6;
/** So few letters are written large. */
const briefOutput = 12;

function useResults(): Summary[] {
  return useSession().tracks.value.flatMap((track) => track.result.value ?? []);
}

/** Turns a second for each group of threads, or jobs a second for each series that is no thread's own. */
function ratesOf({ threads, series, wall_s }: Summary, hide: string[] = []): Map<string, number> {
  const rates = new Map<string, number>();
  for (const { name, group, loops } of threads) {
    if (loops && !hide.includes(name)) rates.set(group || name, (rates.get(group || name) ?? 0) + loops / wall_s);
  }
  for (const { name, finished } of series) if (!rates.has(name)) rates.set(name, finished / wall_s);
  for (const name of hide) rates.delete(name);
  return rates;
}

export function Rate({ track, show }: Subject) {
  const [all, tones] = [useResults().map((result) => ratesOf(result)), useContext(Tones)];
  const rates = track.result.value ? [...ratesOf(track.result.value, show.hide)] : [];
  if (rates.length === 0) return null;
  return (
    <Frame kind="rate" title={t.figures.rate} means={t.figures.rateMeans}>
      {rates.slice(0, maxBars).map(([name, rate]) => (
        <Bar
          key={name}
          name={name}
          text={rounded(rate)}
          share={all.length > 1 ? rate / Math.max(...all.map((rates) => rates.get(name) ?? 0)) : undefined}
          style={tones.has(name) ? toneStyle(tones.get(name)) : undefined}
        />
      ))}
    </Frame>
  );
}

export function Latency({ track, show }: Subject) {
  const shown = (series: SeriesSummary[] = []) => series.filter(({ name }) => !show.hide?.includes(name));
  const worst = Math.max(...useResults().flatMap(({ series }) => shown(series).map((one) => one.latency_s.max ?? 0)));
  return shown(track.result.value?.series)
    .slice(0, maxSeries)
    .map(({ name, latency_s, missed, deadline_s = Infinity }) => (
      <Frame key={name} kind="latency" title={t.figures.latency(name)} means={t.figures.latencyMeans}>
        {(["p50", "p99", "max"] as const).map((rank) => {
          const time = latency_s[rank];
          if (time === undefined) return null;
          const kind = time > deadline_s ? "bad" : undefined;
          return <Bar key={rank} name={t.figures[rank]} text={seconds(time)} share={time / worst} kind={kind} />;
        })}
        {!!missed && <p class="drawing-verdict">{t.figures.missed(count(missed))}</p>}
      </Frame>
    ));
}

/** Each counter at the playhead, beside what it should be. */
export function Counters({ track, show, timeNs }: Subject) {
  const replay = useSession().program.replayOf(track);
  const names = show.variables ?? track.meta.value?.counters?.map(({ name }) => name) ?? [];
  return names.slice(0, maxSeries).map((name) => {
    const series = replay.series(name).answer;
    const i = Math.max(series?.t_ns.findLastIndex((at) => at <= timeNs) ?? 0, 0);
    const [value, should] = [series?.value[i], series?.expected?.[i]];
    if (!series || value === undefined) return null;
    const most = Math.max(...series.high, ...(series.expected ?? []));
    const wrong = should !== undefined && should !== value;
    return (
      <Frame key={name} kind="counter" title={name} means={t.figures.counterMeans}>
        <Bar name={t.figures.is} text={count(value)} share={value / most} kind={wrong ? "bad" : undefined} />
        {should !== undefined && (
          <Bar name={t.figures.shouldBe} text={count(should)} share={should / most} kind="outline" />
        )}
        {should !== undefined && (
          <p class="drawing-verdict" data-good={!wrong}>
            {wrong ? t.figures.lost(count(Math.abs(should - value))) : t.figures.nothingLost}
          </p>
        )}
      </Frame>
    );
  });
}

/** What the program prints. While a slide plays, a line that the playhead has yet to reach is held back. */
export function Printed({ track, timeNs }: Subject) {
  const { axis, player } = useSession();
  const output = track.tiles.value?.layout.value?.meta.console?.output;
  if (!output) return null;
  const toCome = (at: number) => player.playing.value && at > timeNs && at <= axis.range.value.end;
  const brief = output.map(({ text }) => text).join("").length <= briefOutput;
  const text = output.map(({ at_ns, text }) => (toCome(at_ns) ? "" : text)).join("");
  return (
    <Frame kind="output" title={t.figures.output} means={t.figures.outputMeans}>
      <pre data-brief={brief}>{text.trimEnd().split("\n").slice(-maxLines).join("\n") || " "}</pre>
    </Frame>
  );
}
