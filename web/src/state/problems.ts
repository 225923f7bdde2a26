// Why the session refuses a change.
import { ownProblem } from "../api/reply";
import type { Problem } from "../wire";
import { maxSubjects } from "./address";

export const tooManyRuns = ownProblem(
  `at most ${maxSubjects} runs can be compared; remove one first`,
  `最多只能对比 ${maxSubjects} 次运行；请先移除一个`,
);

export function faultyText(line: number): Problem {
  return ownProblem(
    `the text in Build has an error on line ${line}; mend it, or discard that edit`,
    `“构建”中的文本第 ${line} 行有错误；请先修正，或放弃那次修改`,
  );
}
