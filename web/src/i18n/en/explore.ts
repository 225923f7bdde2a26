// Exploring a program's schedules, choosing one by hand, and the challenges.

export const explore = {
  title: "Can it go wrong?",
  titleMeans: "Try every order in which the threads can run, on several versions of Python",
  checksMend: "Every schedule, as you type",
  start: "Explore",
  again: "Explore again",
  stop: "Stop",
  running: "Trying schedules…",
  complete: (n: string) => `Every schedule was tried, ${n} in all. Choose an outcome to watch it.`,
  incomplete: (n: string) => `Not every schedule was tried, only ${n}. There may be other outcomes.`,
  stopped: (n: string) => `Stopped. Schedules tried: ${n}. There may be other outcomes.`,
  unlisted: (n: string) => `Outcomes that are not listed: ${n}.`,
  outcomes: "Outcomes",
  outcome: "How it can end",
  secondTest: "Second test",
  progressOf: (name: string) => `Progress on ${name}`,
  allTried: (n: string) => `all ${n} tried`,
  tried: (n: string) => `${n} tried`,
  never: "never",
  notFound: "not found",
  deadlock: "Deadlock",
  limit: "Does not end within the limit",
  silent: "Ends, and prints nothing",
  switches: (n: number) => (n === 1 ? "1 switch" : `${n} switches`),
  timeout: "and a timeout",
  chosenMeans: "The order of the threads was chosen, so these times are not typical.",
  ordinaryRun: "Back to an ordinary run",
};

/** A search's result in a word or two. */
export const gists = {
  fails: "Can fail",
  varies: "Varies",
  endless: "No end seen",
  safe: "One result",
  open: "Not sure",
  refused: "Not run",
};

/** What a thread does on one of the lines that decided an outcome. */
export const conflicts = {
  read: (name: string) => `reads ${name}`,
  write: (name: string) => `writes ${name}`,
  take: (name: string) => `takes ${name}`,
  wait: (name: string) => (name ? `waits for ${name}` : "waits"),
  raise: (name: string) => `raises ${name}`,
};

export const scheduler = {
  title: "Be the scheduler",
  titleMeans: "Choose which thread takes each step",
  invitation: "Choose which thread moves next.",
  keys: "Keys: its number for a line, with Shift for an instruction, R to run on.",
  holders: "Who holds what",
  free: "free",
  noGIL: "No GIL",
  waits: (what: string) => `waits ${what}`,
  notBegun: "has not begun",
  ended: "has ended",
  nextInstruction: "The next instruction",
  moveOf: (thread: string, move: string) => `${thread}: ${move}`,
  toCheck: (thread: string) => `Take ${thread} to the next check point`,
  restart: "Start again",
  finish: "Let all finish",
};

export const moves = {
  line: "Line",
  lineMeans: "Run this thread to its next line",
  instruction: "Instruction",
  instructionMeans: "Run one instruction of this thread",
  on: "Run on",
  onMeans: "Run this thread until it waits or ends",
};

export const challenge = {
  challenges: "Challenges: break it, then mend it",
  challenge: "Challenge",
  stages: "Stages",
  break: "Break it",
  mend: "Mend it",
  done: "(done)",
  solved: "Solved",
  broken: "Broken",
  mended: "Mended",
  hint: "Hint",
  anotherHint: "Another hint",
  hideHints: "Hide hints",
  useVersion: (python: string) => `Change to ${python}`,
  original: "Restore the original",
  nowMend: "Now mend it",
  nowBreak: "Now break the original",
  next: "Next challenge",
  allSolved: "You have solved every challenge.",
};
