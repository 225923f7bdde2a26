// Slides, courses and rooms.

export const present = {
  slides: "Slides",
  previous: "Previous slide",
  next: "Next slide",
  leave: "Stop presenting",
  invite: "Show the room's code",
  inviteMore: (n: number) => `${n} following: invite more`,
  answer: "The answer",
  reveal: "Reveal",
  watch: "Watch it",
  votes: (n: number) => (n === 1 ? "1 vote" : `${n} votes`),
  reopen: "Open the vote again",
  skipped: (parts: number[], cause: string) =>
    parts.length === 1
      ? `Part ${parts.join()} cannot be opened, and is skipped: ${cause}`
      : `Parts ${parts.join(", ")} cannot be opened, and are skipped. The first: ${cause}`,
  damaged: (cause: string) => `The course cannot be read: ${cause}`,
  unchanged: (cause: string) => `The course stays as it was: ${cause}`,
  notJSON: "it is cut off, or is not JSON",
  misfit: "this is missing, or of the wrong kind",
  otherFormat: "this release reads course formats 1 and 2",
  unknownKey: "a part has lesson and captions, or lesson and own, or else link, title and caption",
  onlyKeys: (keys: string[]) => `the keys here are ${keys.join(", ")}`,
  badCount: (least: number, most: number) => `there must be from ${least} to ${most}`,
  badAnswer: "answer must be the place of one of the choices, counted from 0",
  sameId: "two of its own lessons have the same id",
  tooLong: (n: number) => `the limit is ${n} characters`,
  tooManyParts: (n: number) => `the limit is ${n} parts`,
  tooLarge: (n: number) => `the limit is ${n} bytes`,

  emptyCourse:
    "Until you add something here, Present goes through every lesson in order. " +
    "Your course stays in the address while you set up more experiments.",
  addLesson: "Add a lesson…",
  addShown: "Add what is on the timeline",
  unknownLesson: (id: string) => `${id} (no such lesson here)`,
  title: "Title",
  caption: "Caption",
  earlier: "Move earlier",
  later: "Move later",
  remove: "Remove",
  openCourse: "Open a course",
  saveCourse: "Save as a file",
  copyCourse: "Copy the course's link",
  copyForStudents: "Copy a link for students",
  startCourse: "Present this course",
};

export const room = {
  roomMeans:
    "Followers see your experiment, playhead and zoom on their own screens, and vote on each question. " +
    "They also see any recording that you have open.",
  needsShare: "To let a class follow on their phones, start the server with `gilscope serve --share`.",
  needsSecret: "Only the presenter can open a room. Use the address that `gilscope serve --share` printed.",
  open: "Open a room",
  end: "End the class",
  qr: "QR code of the room's address",
  followers: (n: number) => `${n} following`,
  reconnecting: "Reconnecting…",
  unled: (id: string) => `Room ${id} is open, but this tab does not lead it.`,
  takeOver: "Lead it from here",
  onlyQuestion: "The class sees only this lesson's question, because the rest tells its answer.",
  showAll: "Show them everything",

  waiting: "Waiting for the presenter…",
  live: "Following the presenter",
  away: "The presenter is reconnecting",
  ended: "The class has ended",
  notFollowing: "You are on your own",
  voteOpen: "A vote is open",
  explore: "Explore",
  rejoin: "Rejoin",
  vote: "Choose your prediction.",
  voted: "You have voted. You can change your mind until the answer is shown.",
  unsent: "Your vote is not sent yet. It goes as soon as there is a connection.",
  uncounted: "This choice did not arrive in time, so it was not counted.",
  lessonWithheld: "This lesson opens when its answer is revealed. The others are in Lessons.",
};
