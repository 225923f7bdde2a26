// The first screen, a lesson as a student goes through it, and a lecturer's own lesson.

export const welcome = {
  title: "See Python’s GIL at work",
  gil: "The global interpreter lock, or GIL, lets only one thread run Python code at a time.",
  shows: {
    thrashing:
      "Below, two threads fight for it on Python 2.7: at each red mark, one wakes up, finds the GIL taken, and goes back to sleep.",
    "priority-inversion":
      "Below, on Python 2.7, a thread of high priority waits and waits, because one of low priority keeps taking the GIL back.",
  },
  names: { thrashing: "Thrashing", "priority-inversion": "Priority inversion" },
  picture: "Picture",
  change: "Change this experiment",
  ways: "Ways to start",
  learn: "Learn",
  learnMeans: "Short lessons, from the start",
  goOn: (title: string) => `Go on with: ${title}`,
  allDone: "You have done every lesson",
  paste: "Paste your Python",
  pasteMeans: "Watch its threads, line by line",
  open: "Open a recording",
  openMeans: "A file from `gilscope record`",
};

export const learn = {
  steps: "Steps of the lesson",
  question: "Question",
  slide: (n: number) => `Slide ${n}`,
  explanation: "Explanation",
  sandbox: "Try it",
  challenges: "Challenges",
  back: "Back",
  backTo: (title: string) => `Back to “${title}”`,
  next: "Next",
  finish: "Finish",
  guess: "Choose one. A guess is fine.",
  tryAgain: "Not quite. Read why, and choose again.",
  askAgain: "Ask me again",
  seeWhy: "Watch it happen",
  recap: "The question, answered",
  tryIt: "Try it yourself",
  challengesMean: "Now you choose which thread runs next. Make the program go wrong, and then correct it.",
  again: "Play it again, or click the picture to ask what happens there.",
  code: "Code",
  codeOf: "Whose code is shown",
  listingStays: "Your changes are in the picture, but not in this code.",
  tryThis: "Try this",
  startFrom: (variant: string) => `Start from “${variant}”`,
  showAnswer: "Show the answer",
  hideAnswer: "Hide the answer",
  previousExercise: "Previous exercise",
  nextExercise: "Next exercise",
  lessonsDone: (done: number, all: number) => `Lessons done: ${done} of ${all}`,
  forget: "Forget my progress",
  done: "Done",
  begun: "Started",
};

/** What the names of the controls mean. */
export const terms = {
  python:
    "The version decides how threads share the GIL. A tick GIL is released after a count of steps, and a timed GIL when another thread has waited long enough. 3.14t has no GIL.",
  cores: "The CPU cores of the simulated computer. Each core runs one thread at a time.",
  check_interval:
    "On Python 2, a thread releases the GIL after this many ticks. A tick is a few bytecode instructions.",
  switch_interval: "How long a thread waits for the GIL before it asks the holder to release it.",
  machine: "The simulated computer. It decides how long it takes to wake a thread, and to switch between threads.",
  constant: (line: number) => `A constant of the program. This control rewrites line ${line}.`,
  work: "What the thread does. A thread holds the GIL while it runs Python, and releases it to sleep or to wait for I/O.",
  count: "How many threads do this same work.",
  priority: "The operating system gives a core to a thread of higher priority first. CPython’s GIL ignores priorities.",
};

export const ownLesson = {
  write: "Write a lesson",
  chapter: "Your teacher’s lesson",
  untitled: "A new lesson",
  variant: (slide: number, python: string, cores: number) =>
    `${slide} · Python ${python}, ${cores} ${cores === 1 ? "core" : "cores"}`,
  writingIn: "Writing in",
  languagesMean: "One language is enough: readers get the other where theirs is empty.",
  preview: "See it as a student",
  title: "Title of the lesson",
  program: "Program",
  onlySimulated: "The program is only ever simulated. No real Python runs it.",
  fault: (slide: number, cause: string) => `Slide ${slide} cannot be shown: ${cause}`,
  explanation: "Explanation",
  try: "Something to try",
  choice: (letter: string) => `Choice ${letter}`,
  why: (letter: string) => `Reason for ${letter}`,
  right: "Right",
  isRight: (letter: string) => `Right answer: ${letter}`,
  addChoice: "Add a choice",
  removeChoice: (letter: string) => `Remove choice ${letter}`,
  addSlide: "Add a slide",
  previewSlide: "See this slide",
  slideEarlier: "Move this slide earlier",
  removeSlide: "Remove this slide",
  ownCode: "A program of its own",
  take: "Use the picture on the timeline",
  takeMeans: "Takes the program, the settings, the zoom and the plotted variables from the page behind this dialog.",
};
