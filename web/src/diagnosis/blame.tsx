import type { ComponentChildren } from "preact";
import { count, percent, seconds } from "../format";
import { t } from "../i18n";
import type { Call, Function as Blamed } from "../wire";
import { partyName, SiteName, tint, useFew, type ViewProps } from "./parts";
import { Threads } from "./threads";
import { Worst } from "./worst";

interface Entry {
  name: ComponentChildren;
  detail?: string;
  time: number;
}

/** Who kept whom waiting, and where each thread's time went. */
export function BlameView({ diagnosis, go, children }: ViewProps) {
  const { holders, functions, pairs, calls, caused_s, waited_s, functions_sampled } = diagnosis;
  return (
    <div class="diagnosis-blame">
      <div class="row">
        <p>{caused_s > 0 ? t.diagnosis.total(seconds(caused_s)) : t.diagnosis.nobodyWaited}</p>
        {children}
      </div>
      {diagnosis.worst && <Worst wait={diagnosis.worst} go={go} />}
      {caused_s > 0 && (
        <div class="diagnosis-rankings">
          <Ranking
            title={t.diagnosis.holders}
            total={caused_s}
            entries={holders.map((h) => ({
              name: h.name,
              detail: t.diagnosis.held(seconds(h.held_s)),
              time: h.caused_s,
            }))}
          />
          <Ranking
            title={functions_sampled ? t.diagnosis.functions : t.diagnosis.steps}
            total={caused_s}
            entries={functions.map(functionEntry)}
          >
            {functions.length === 0 && <span class="small muted">{t.diagnosis.noFunctions}</span>}
            {functions.length > 0 && functions_sampled && (
              <span class="badge warn" title={t.diagnosis.sampledMeans}>
                {t.diagnosis.sampled}
              </span>
            )}
          </Ranking>
          <Ranking
            title={t.diagnosis.pairs}
            total={caused_s}
            entries={pairs.map(({ waiter, holder, waited_s }) => ({
              name: (
                <>
                  {partyName(waiter)} <span class="muted">{t.diagnosis.waitedFor}</span> {partyName(holder)}
                </>
              ),
              time: waited_s,
            }))}
          />
          {calls.length > 0 && <Ranking title={t.diagnosis.calls} total={waited_s} entries={calls.map(callEntry)} />}
        </div>
      )}
      <Threads diagnosis={diagnosis} go={go} />
    </div>
  );
}

function functionEntry({ site, before, caused_s, collecting_s, longest_hold_s }: Blamed): Entry {
  const collected = collecting_s / caused_s;
  return {
    name: (
      <>
        {before && <span class="muted">{t.diagnosis.before} </span>}
        <SiteName site={site} />
      </>
    ),
    detail:
      t.diagnosis.longestHold(seconds(longest_hold_s)) +
      (collected >= 0.05 ? ` · ${t.diagnosis.collecting(percent(collected))}` : ""),
    time: caused_s,
  };
}

function callEntry({ site, thread, convoy, count: times, away_s, waited_s }: Call): Entry {
  return {
    name: (
      <>
        <SiteName site={site} /> {convoy && <span class="badge bad">{t.diagnosis.convoy}</span>}
      </>
    ),
    detail: t.diagnosis.callCost(partyName(thread), count(times), seconds(away_s / times), seconds(waited_s / times)),
    time: waited_s,
  };
}

interface RankingProps {
  title: string;
  total: number;
  entries: Entry[];
  children?: ComponentChildren;
}

function Ranking({ title, total, entries, children }: RankingProps) {
  const notable = entries.filter(({ time }) => time >= total / 100).length;
  const [shown, toggle] = useFew(entries, Math.min(Math.max(notable, 1), 4));
  return (
    <section class="diagnosis-ranking" aria-label={title} style={tint("waiting-gil")}>
      <div class="row">
        <h3>{title}</h3>
        {children}
      </div>
      <ol>
        {shown.map(({ name, detail, time }, index) => (
          <li key={index} style={{ "--share": time / total }}>
            <span class="diagnosis-name">{name}</span>
            <b>{seconds(time)}</b>
            <span class="diagnosis-share">{percent(Math.min(time / total, 1))}</span>
            <i />
            {detail && <span class="diagnosis-detail">{detail}</span>}
          </li>
        ))}
      </ol>
      {toggle}
    </section>
  );
}
