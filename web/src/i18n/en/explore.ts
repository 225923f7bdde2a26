// Exploring a program's schedules, choosing one by hand, and the challenges.

export const challenge = {
  challenges: "Challenges: break it, then mend it",
  solved: "Solved",
  broken: "Broken",
  mended: "Mended",
};
