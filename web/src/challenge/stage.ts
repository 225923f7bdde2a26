import type { Session } from "../state/session";
import { progressOf } from "./progress";

export type Stage = "break" | "mend";

export function stageOf(session: Session): Stage {
  return session.place.value.panel === "explore" ? "mend" : "break";
}

/** It is the original that is broken, and the student's own draft that is mended. Back undoes this in one step. */
export function openStage(session: Session, stage: Stage): void {
  const challenge = session.challenge.value;
  if (!challenge || stage === stageOf(session)) return;
  const { program, python } = challenge.experiment;
  const draft = stage === "mend" ? progressOf(challenge.id).draft : undefined;
  session.program.showPanel(stage === "mend" ? "explore" : "scheduler");
  void session.document.value?.reschedule({ program: draft ?? program, python, schedule: undefined }, true);
}
