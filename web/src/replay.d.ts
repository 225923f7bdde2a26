// What the server will say of stand-ins, until wire.ts has it.
import "./wire";
declare module "./wire" {
  interface Problem {
    call?: string;
  }
  interface Meta {
    stand_ins?: StandIn[];
  }
  interface StandIn {
    name: string;
    lines: number[];
    steps: Step[];
    default?: boolean;
  }
}
