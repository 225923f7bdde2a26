import { limitOfLink } from "../state/link";
import { useSession } from "../state/session";
import { Inline } from "../ui/prose";

/** Says for whom a link works, unless it works for anyone. */
export function LinkLimit({ link }: { link: () => string }) {
  const limit = limitOfLink(useSession(), link());
  return limit ? (
    <p class="notice warn" role="status">
      <span>
        <Inline text={limit} />
      </span>
    </p>
  ) : null;
}
