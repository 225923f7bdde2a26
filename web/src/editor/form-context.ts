import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Outline, Path } from "../state/outline";

/** A control to give the focus to once an edit is drawn: an item's button of that name, or else its first field. */
export interface FocusTarget {
  item: Path;
  button?: string;
}

export interface FormState {
  outline: Outline;
  /** The fault, if any, and the id of the element that explains it. */
  fault?: { path: string; cause: string; id: string };
  /** Names the list of suggestions for a sort of value. */
  suggestions: (sort: string) => string;
  edit: (change: (outline: Outline) => Outline, landing?: FocusTarget) => void;
}

export const FormContext = createContext<FormState>({ outline: {}, suggestions: String, edit: () => undefined });

export const useForm = () => useContext(FormContext);
