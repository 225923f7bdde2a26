import consumers from "./consumers.py";
import countdown from "./countdown.py";
import downloads from "./downloads.py";
import overdraft from "./overdraft.py";
import philosophers from "./philosophers.py";
import pools from "./pools.py";
import python2 from "./python2.py";
import race from "./race.py";
import sleepy from "./sleepy.py";
import spin from "./spin.py";
import tasks from "./tasks.py";

/** Programs to start from, each with the shared variables that it opens as lanes. */
export const examples = [
  { id: "race", text: race, variables: ["balance"] },
  { id: "sleepy", text: sleepy, variables: ["n"] },
  { id: "overdraft", text: overdraft, variables: ["balance"] },
  { id: "countdown", text: countdown, variables: undefined },
  { id: "python2", text: python2, variables: undefined },
  { id: "spin", text: spin, variables: undefined },
  { id: "philosophers", text: philosophers, variables: undefined },
  { id: "consumers", text: consumers, variables: ["items"] },
  { id: "downloads", text: downloads, variables: undefined },
  { id: "pools", text: pools, variables: undefined },
  { id: "tasks", text: tasks, variables: undefined },
] as const;
