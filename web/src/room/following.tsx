import "./room.css";
import { describe } from "../api/reply";
import { t } from "../i18n";
import { Quiz } from "../lesson/quiz";
import { QuestionCode } from "../lesson/python";
import { useSession } from "../state/session";
import type { Lesson } from "../wire";
import { useClassroom } from "./classroom";
import type { Follower } from "./follower";
import { HostBar } from "./hosting";

/** How this page stands to its room, if it has one. */
export function RoomBar() {
  const { follower } = useClassroom();
  return follower ? <FollowBar follower={follower} /> : <HostBar />;
}

/** Says how the class stands, and lets a follower leave it and come back. */
function FollowBar({ follower }: { follower: Follower }) {
  const session = useSession();
  const phase = follower.phase.value;
  const following = follower.following.value;
  const trouble =
    follower.socket.lost.value && phase !== "ended"
      ? t.room.reconnecting
      : follower.problem.value && describe(follower.problem.value);
  const live = !trouble && phase === "live";
  const voting = !following && session.withheld.value !== undefined;
  const own = voting ? t.room.voteOpen : t.room.notFollowing;
  const explore = () =>
    session.main.source.value ? session.act(() => undefined) : void session.go({ slide: "sandbox" });
  return (
    <div class={`room-bar follow-bar notice ${live && following ? "good" : live && !voting ? "accent" : "warn"}`}>
      <span role="status">{trouble || (live && !following ? own : t.room[phase])}</span>
      {following ? (
        <button type="button" class="button" onClick={explore}>
          {t.room.explore}
        </button>
      ) : (
        phase !== "ended" && (
          <button type="button" class="button primary" onClick={() => follower.rejoin()}>
            {t.room.rejoin}
          </button>
        )
      )}
    </div>
  );
}

/** The question that the presenter has put to the room. */
export function VoteForm({ follower, lesson }: { follower: Follower; lesson: Lesson }) {
  const { slide } = useSession().place.value;
  const status = follower.status.value?.poll?.id === lesson.id ? follower.status.value : undefined;
  const revealed = (follower.following.value && slide === "answer") || !!status?.poll?.revealed;
  const ended = follower.phase.value === "ended";
  const ballot = follower.ballot(lesson.id);
  const arrived = ballot?.counted === ballot?.choice;
  const remark = () => {
    if (!ballot) return revealed || ended ? "" : t.room.vote;
    if (!revealed && !ended) return arrived ? t.room.voted : t.room.unsent;
    if (!arrived) return t.room.uncounted;
    if (!revealed) return "";
    return ballot.choice === lesson.question.answer ? t.lesson.right : t.lesson.wrong;
  };
  return (
    <div class="card stack ballot">
      <Quiz
        question={lesson.question}
        picked={ballot?.choice}
        explained={revealed && ballot ? [ballot.choice] : []}
        revealed={revealed}
        tally={status?.tally}
        onPick={(choice) => ended || follower.vote(lesson.id, choice)}
      />
      <p class={arrived ? "muted" : "notice warn"} role="status">
        {remark()}
      </p>
      {!follower.following.value && <p class="muted">{t.room.lessonWithheld}</p>}
      <QuestionCode lesson={lesson} />
    </div>
  );
}
