import "./room.css";
import { useSignal } from "@preact/signals";
import { describe, problemOf } from "../api/reply";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";
import { Inline } from "../ui/prose";
import { useClassroom } from "./classroom";
import type { Presenter } from "./presenter";

export function Attendance({ presenter }: { presenter: Presenter }) {
  if (presenter.socket.lost.value) return <span class="badge warn">{t.room.reconnecting}</span>;
  if (presenter.problem.value) return <span class="notice bad">{describe(presenter.problem.value)}</span>;
  return (
    <span class="badge good">
      <Icon name="people" />
      {t.room.followers(presenter.status.value?.followers ?? 0)}
    </span>
  );
}

/** Tells a presenter outside Present when the class does not see what this page shows. */
export function HostBar() {
  const classroom = useClassroom();
  const questions = classroom.presenter.value?.questions;
  const unled = classroom.unled.value;
  if (unled)
    return <Offer text={t.room.unled(unled.id)} label={t.room.takeOver} onClick={() => void classroom.takeOver()} />;
  if (questions?.current.value?.revealed !== false) return null;
  return <Offer text={t.room.onlyQuestion} label={t.room.showAll} onClick={() => questions.reveal()} />;
}

function Offer({ text, label, onClick }: { text: string; label: string; onClick: () => void }) {
  return (
    <div class="room-bar notice accent">
      <span role="status">{text}</span>
      <button type="button" class="button" onClick={onClick}>
        {label}
      </button>
    </div>
  );
}

/** The code and address by which a phone joins. */
export function Invitation({ presenter }: { presenter: Presenter }) {
  const { qr, address } = presenter.room;
  return (
    <div class="invitation">
      <img src={qr} alt={t.room.qr} />
      <a href={address} target="_blank" rel="noreferrer">
        {address.replace(/^http:\/\//, "")}
      </a>
      <Attendance presenter={presenter} />
    </div>
  );
}

/** Opens and ends a room, or says what that needs. */
export function RoomControls() {
  const about = useSession().about.value;
  const classroom = useClassroom();
  const presenter = classroom.presenter.value;
  const failure = useSignal<string>();
  if (!presenter && !(about?.shared && about.presenter)) {
    return (
      <p class="muted">
        <Inline
          text={about?.in_browser ? t.site.needsServer : about?.shared ? t.room.needsSecret : t.room.needsShare}
        />
      </p>
    );
  }
  const unled = classroom.unled.value;
  const open = () => {
    failure.value = undefined;
    classroom.open().catch((error: unknown) => (failure.value = describe(problemOf(error))));
  };
  return (
    <>
      {presenter ? <Invitation presenter={presenter} /> : <p class="muted">{t.room.roomMeans}</p>}
      <div class="row">
        <button type="button" class="button" onClick={presenter ? () => classroom.end() : open}>
          {presenter ? t.room.end : t.room.open}
        </button>
        {unled && (
          <button type="button" class="button primary" onClick={() => void classroom.takeOver()}>
            {t.room.takeOver}
          </button>
        )}
      </div>
      {failure.value && (
        <p class="notice bad" role="alert">
          {failure.value}
        </p>
      )}
    </>
  );
}
