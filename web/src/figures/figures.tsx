// The figures that a slide draws beside its lanes. Each is made from the run alone, and draws nothing if that lacks its subject.
import "./figures.css";
import type { ComponentType } from "preact";
import { GILs } from "../explain/gil";
import { Tones, tonesByName } from "../explain/parts";
import { Signals } from "../explain/shared";
import { useMoment } from "../explain/use-moment";
import { Bytecode } from "./bytecode";
import { Meter } from "./meter";
import { Heaps, Objects } from "./objects";
import type { MomentSubject, Subject } from "./parts";
import { Counters, Latency, Printed, Rate } from "./totals";
import { Waits } from "./waits";

const ofRun: Partial<Record<string, ComponentType<Subject>>> = {
  meter: Meter,
  rate: Rate,
  latency: Latency,
  counters: Counters,
  output: Printed,
};

const ofMoment: Partial<Record<string, ComponentType<MomentSubject>>> = {
  objects: Objects,
  heap: Heaps,
  bytecode: Bytecode,
  waits: Waits,
  gil: ({ moment }) => (
    <div class="explain explain-compact">
      <GILs moment={moment} />
    </div>
  ),
  signals: ({ moment }) => (
    <div class="explain explain-compact">
      <Signals waits={moment.signals_ns} />
    </div>
  ),
};

function AtMoment({ url, names, ...subject }: Subject & { url: string; names: string[] }) {
  const { moment } = useMoment(url, subject.timeNs);
  return names.map((name) => {
    const Figure = ofMoment[name];
    return moment && Figure && <Figure key={name} {...subject} moment={moment} />;
  });
}

export function Figures(subject: Subject) {
  const [names, url] = [subject.show.figures ?? [], subject.track.run.value?.url];
  const momentary = names.filter((name) => ofMoment[name]);
  return (
    <Tones.Provider value={tonesByName(subject.track.tiles.value?.layout.value)}>
      {url && momentary.length > 0 && <AtMoment key={url} url={url} names={momentary} {...subject} />}
      {names.map((name) => {
        const Figure = ofRun[name];
        return Figure && <Figure key={name} {...subject} />;
      })}
    </Tones.Provider>
  );
}
