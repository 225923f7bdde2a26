// What the server's replay answers, until wire.ts has it.
import "./wire";
declare module "./wire" {
  interface Lines {
    t_ns: number;
    threads: ThreadLine[];
    thread_count: number;
    exact: boolean;
  }
  interface ThreadLine {
    thread: number;
    name: string;
    line?: number;
    state: string;
    on?: string;
    owner?: string;
    task?: string;
  }

  interface Variables {
    t_ns: number;
    progress?: number;
    threads: ThreadStack[];
    shared: Scope[];
  }
  interface Scope {
    name: string;
    variables: Variable[];
  }
  interface ThreadStack {
    thread: number;
    name: string;
    frames: StackFrame[];
  }
  interface StackFrame {
    function: string;
    line: number;
    instruction?: number;
    variables: Variable[];
  }
  interface Variable {
    name: string;
    type: string;
    value: string;
    children?: Variable[];
    more?: number;
    assumed?: boolean;
    path?: string;
  }

  interface Visits {
    line: number;
    progress?: number;
    count: number;
    threads: ThreadVisits[];
  }
  interface ThreadVisits {
    thread: number;
    count: number;
    total_ns: number;
    start: number[];
    end: number[];
  }

  interface Listing {
    instructions: Instruction[];
  }
  interface Instruction {
    id: number;
    line: number;
    function: string;
    op: string;
    arg?: string;
    switch?: "always" | "sometimes";
  }

  interface VariableSeries {
    path: string;
    progress?: number;
    length?: boolean;

    t_ns: number[];
    value: number[];
    low: number[];
    high: number[];
    thread: number[];
    line: number[];
    lost: boolean[];
  }

  interface Stop {
    thread?: number;
    line?: number;
  }
  interface Finding {
    lines?: FindingLine[];
  }
  interface FindingLine {
    line: number;
    thread: string;
    role: "read" | "write" | "overwritten" | "waits" | "holds";
    name: string;
    t_ns: number;
  }
}
