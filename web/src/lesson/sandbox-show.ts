import type { Experiment, Lesson, Show, Variant } from "../wire";
import { variantLike } from "./step-lines";

/** The picture of a program whose lesson has chosen none, where there is no room for the program's whole page. */
export const plainShow: Show = { marks: ["findings"], figures: ["output", "code"] };

/** A program without its comments and the values of its constants. */
function shapeOf(program: string | undefined): string | undefined {
  return program?.replace(/\s*#.*/g, "").replace(/^([A-Z][A-Z0-9_]*) = .*/gm, "$1");
}

/** What a learner's sandbox draws: what its variant's slides do, and always the findings. */
export function sandboxShow(lesson: Lesson, variant: Variant | undefined, experiment: Experiment): Show | undefined {
  const shape = shapeOf(experiment.program);
  const like =
    variant ??
    variantLike(lesson, experiment) ??
    lesson.variants.find((one) => shape !== undefined && shapeOf(one.experiment.program) === shape);
  const show = (like ?? lesson.variants[0])?.show;
  if (!show) return undefined;
  return {
    ...show,
    lanes: show.lanes?.filter((lane) => lane !== "none"),
    // The reader's own code may have its work in any thread.
    hide: like && show.hide,
    marks: [...new Set([...(show.marks ?? []), "findings"])],
    // The sandbox has its own places for these.
    figures: show.figures?.filter((figure) => figure !== "code" && figure !== "output"),
  };
}
