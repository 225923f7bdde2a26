import { localized, t } from "../i18n";
import { lastRead, progressIn } from "../lesson/progress";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";
import { PlaceLink } from "../ui/place-link";

/** From a challenge, the way back to the lesson that led to it. */
export function WayBack() {
  const lesson = lastRead(useSession().lessons.value);
  if (!lesson || progressIn(lesson.id).step !== "challenges") return null;
  return (
    <PlaceLink class="button quiet" to={{ lesson: lesson.id, slide: "challenges", alone: true }}>
      <Icon name="left" />
      {t.learn.backTo(localized(lesson.title))}
    </PlaceLink>
  );
}
