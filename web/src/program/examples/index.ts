import type { t } from "../../i18n";
import type { ProgramOptions } from "../../state/file";
import callback from "./callback.py";
import consumers from "./consumers.py";
import countdown from "./countdown.py";
import downloads from "./downloads.py";
import multiply from "./multiply.py";
import native from "./native.py";
import overdraft from "./overdraft.py";
import philosophers from "./philosophers.py";
import pools from "./pools.py";
import python2 from "./python2.py";
import race from "./race.py";
import sleepers from "./sleepers.py";
import sleepy from "./sleepy.py";
import spin from "./spin.py";
import tasks from "./tasks.py";

/** A program to start from. Its title is in the catalogues, under its id. */
export interface Example extends ProgramOptions {
  id: Exclude<keyof typeof t.examples, `${string}Means`>;
  text: string;
}

export const examples: Example[] = [
  { id: "race", text: race, variables: ["balance"] },
  { id: "sleepy", text: sleepy, variables: ["n"] },
  { id: "overdraft", text: overdraft, variables: ["balance"] },
  { id: "countdown", text: countdown },
  { id: "python2", text: python2, python: "2.7" },
  { id: "spin", text: spin },
  { id: "philosophers", text: philosophers },
  { id: "consumers", text: consumers, variables: ["items"] },
  { id: "downloads", text: downloads },
  { id: "pools", text: pools },
  { id: "multiply", text: multiply },
  { id: "sleepers", text: sleepers },
  { id: "tasks", text: tasks },
  { id: "native", text: native },
  { id: "callback", text: callback },
];
