import { useEffect, useMemo, useState } from "preact/hooks";
import { describe, problemOf } from "../api/reply";
import { t } from "../i18n";
import { saveFile } from "../save";
import { rangeQuery, RunQuery } from "../state/run-query";
import { useSession } from "../state/session";
import { ChosenLetter } from "../tracks/origin";
import { RangeBadge } from "../tracks/range-badge";
import type { CallTree } from "../wire";
import { FlameView } from "./flame";
import type { Weight } from "./flame-tree";
import { Answered } from "./panels";
import { SourceLines } from "./source";

/** The tab. It follows the chosen run and the selection. */
export function FlamePanel() {
  const session = useSession();
  const query = useMemo(() => new RunQuery<CallTree>(session, "profile", session.whenToJudge), [session]);
  const [failure, setFailure] = useState<string>();
  const [run, selection] = [session.track.value.run.value, session.axis.selection.value];
  useEffect(() => setFailure(undefined), [run, selection]);

  const save = (format: string, name: string, weight: Weight) => {
    const url = `${run?.url ?? ""}/export/${format}${selection ? `${rangeQuery(selection)}&` : "?"}weight=${weight}`;
    session.api.download(url).then(
      (file) => saveFile(name, file),
      (error: unknown) => setFailure(describe(problemOf(error))),
    );
  };
  // A run is exported once it is over.
  const actions = (weight: Weight) =>
    session.track.value.result.value &&
    [
      { format: "pprof", label: "pprof", name: "gilscope.pprof" },
      { format: "collapsed", label: t.flame.collapsed, name: `gilscope-${weight}.folded` },
    ].map(({ format, label, name }) => (
      <button
        key={format}
        type="button"
        class="diagnosis-link"
        title={t.flame.saveAs(name)}
        onClick={() => save(format, name, weight)}
      >
        ↓ {label}
      </button>
    ));
  return (
    <Answered query={query}>
      {({ body, scope }) => (
        <>
          <FlameView tree={body} actions={actions} source={(frame) => <SourceLines frame={frame} around={2} />}>
            <ChosenLetter />
            {selection ? (
              <RangeBadge {...selection} />
            ) : (
              <span class="badge">{scope === "so-far" ? t.diagnosis.soFar : t.diagnosis.wholeRun}</span>
            )}
          </FlameView>
          {failure && (
            <p class="notice bad" role="alert">
              {t.exports.failed} {failure}
            </p>
          )}
        </>
      )}
    </Answered>
  );
}
