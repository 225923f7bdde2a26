// Exploring a program's schedules, choosing one by hand, and the challenges.

export const challenge = {
  challenges: "挑战：先弄坏，再修好",
  solved: "已完成",
  broken: "已弄坏",
  mended: "已修好",
};
