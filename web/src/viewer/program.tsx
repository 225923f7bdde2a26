// A program in an HTML export: its code and output. With no server to replay it, the lines are those of the trace.
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { annotationsOf } from "../program/annotations";
import { Listing, PlainText, revealLine } from "../program/listing";
import { statusOf } from "../state/thread-status";
import { OutputPane } from "../program/output";
import type { Player } from "../state/player";
import type { Axis } from "../timeline";
import type { BundledProgram, BundledRun, Output, Position, ThreadLine } from "../wire";

interface Props {
  run: BundledRun;
  program: BundledProgram;
  axis: Axis;
  player: Player;
  /** The run's, in a comparison. */
  letter?: string;
}

/** The code beside a run's lanes, which are the children, and the output below them. */
export function WithProgram({ children, ...props }: Props & { children: ComponentChildren }) {
  const [flash, setFlash] = useState<Output>();
  const onLine = (line: Output) => {
    props.player.seek(line.at_ns);
    setFlash({ ...line });
  };
  return (
    <div class="export-program">
      <Code {...props} flash={flash} />
      {children}
      <OutputPane layout={props.run.layout} playhead={props.axis.playhead} letter={props.letter} onLine={onLine} />
    </div>
  );
}

function Code({ run: { layout, summary }, program, axis, flash }: Props & { flash: Output | undefined }) {
  const scroller = useRef<HTMLDivElement>(null);
  const byThread = useMemo(() => {
    const lists = layout.meta.threads.map((): Position[] => []);
    for (const position of program.positions) lists[position.thread]?.push(position);
    return lists;
  }, [program]);
  const now = axis.playhead.value ?? 0;
  const known = now >= program.from_ns && (now <= program.to_ns || program.to_ns >= layout.end_ns);
  const threads = layout.meta.threads.flatMap(({ name }, thread): ThreadLine | [] => {
    const position = known ? byThread[thread]?.findLast(({ t_ns }) => t_ns <= now) : undefined;
    return position && position.state !== "absent" ? { ...position, name } : [];
  });
  const running = threads.find((thread) => statusOf(thread) === "runs")?.line;
  useEffect(() => revealLine(scroller.current, running), [running]);
  useEffect(() => revealLine(scroller.current, flash?.line), [flash]);
  return (
    <div class="export-code">
      <Listing
        text={program.text.trimEnd()}
        threads={threads}
        tones={layout.tones}
        annotations={annotationsOf(layout.meta, summary.findings)}
        flash={flash}
        scroller={scroller}
      >
        <PlainText text={program.text.trimEnd()} />
      </Listing>
      <p class="small muted">{known ? t.program.sampledLines : t.program.noLines}</p>
    </div>
  );
}
