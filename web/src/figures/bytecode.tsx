import { count } from "../format";
import { t } from "../i18n";
import { useSession } from "../state/session";
import type { Track } from "../state/track";
import type { InstructionInfo, Step } from "../wire";
import { Frame, type MomentSubject } from "./parts";

const maxListings = 2;

interface ListingProps {
  title: string;
  source: string | undefined;
  instructions: { op: string; arg?: string; checks?: boolean }[];
  current: number | undefined;
  /** The value stack after each instruction that has run, if that is known. */
  stacks?: number[][];
  hasGIL: boolean;
}

/** A line of Python as its instructions, each with the stack that it leaves, and the places where a switch can fall. */
function Listing({ title, source, instructions, current, stacks, hasGIL }: ListingProps) {
  return (
    <Frame kind="bytecode" title={title} means={t.figures.bytecodeMeans}>
      {source && <code class="bytecode-source">{source.trim()}</code>}
      <p class="bytecode-row muted">
        <span>{t.figures.instruction}</span>
        {stacks && <span>{t.figures.stackAfter}</span>}
      </p>
      <ol>
        {instructions.map(({ op, arg, checks }, n) => (
          <li key={n}>
            <div class="bytecode-row" aria-current={n === current ? "step" : undefined}>
              <code>
                {op} <b>{arg}</b>
              </code>
              <span class="bytecode-stack">
                {stacks?.[n]?.map((value, depth) => (
                  <b key={depth}>{count(value)}</b>
                ))}
                {stacks?.[n]?.length === 0 && <span class="muted">{t.explain.empty}</span>}
              </span>
            </div>
            {checks && hasGIL && <p class="bytecode-switch">{t.figures.canSwitch}</p>}
          </li>
        ))}
      </ol>
      {hasGIL && !instructions.some(({ checks }) => checks) && (
        <p class="drawing-verdict" data-good>
          {t.figures.noSwitch}
        </p>
      )}
    </Frame>
  );
}

/** The statement of the bytecode step that an instruction is of. */
function statementOf(track: Track, { step }: InstructionInfo): string | undefined {
  const [thread, ...within] = [...(track.meta.value?.steps?.[step]?.path.matchAll(/\d+/g) ?? [])].map(Number);
  let found: Pick<Step, "steps" | "bytecode"> | undefined = track.experiment.value?.threads[thread ?? 0];
  for (const index of within) found = found?.steps?.[index];
  return found?.bytecode;
}

export function Bytecode({ moment, track }: MomentSubject) {
  const { program } = useSession();
  const hasGIL = moment.gils.some(({ protocol }) => protocol !== "none");
  const text = track.experiment.value?.program;
  if (text !== undefined) {
    // The machine that runs a program has no value stack to show.
    const listing = program.replayOf(track).listing.value.answer;
    if (!listing?.instructions.length) return null;
    const instructions = listing.instructions.map((one) => ({ ...one, checks: !!one.switch }));
    const source = text.split("\n")[listing.line - 1];
    return <Listing title={t.figures.bytecode} current={undefined} {...{ source, instructions, hasGIL }} />;
  }
  const threads = moment.threads.filter(({ instructions }) => instructions.length > 0).slice(0, maxListings);
  return threads.map(({ name, instructions, current, stacks = [] }) => (
    <Listing
      key={name}
      title={threads.length > 1 ? t.explain.bytecode(name) : t.figures.bytecode}
      {...{ source: instructions[0] && statementOf(track, instructions[0]), instructions, current, stacks, hasGIL }}
    />
  ));
}
