import "./room.css";
import { useSignal } from "@preact/signals";
import { describe, problemOf } from "../api/reply";
import { fromServer } from "../i18n/server";
import { useSession } from "../state/session";
import { Icon } from "../ui/icon";
import { Inline } from "../ui/prose";
import { useClassroom } from "./classroom";
import type { Presenter } from "./presenter";
import { t } from "./strings";

export function Attendance({ presenter }: { presenter: Presenter }) {
  if (presenter.socket.lost.value) return <span class="badge warn">{t.reconnecting}</span>;
  if (presenter.problem.value) return <span class="notice bad">{fromServer(presenter.problem.value)}</span>;
  return (
    <span class="badge good">
      <Icon name="people" />
      {t.followers(presenter.status.value?.followers ?? 0)}
    </span>
  );
}

/** The code and address by which a phone joins. */
export function Invitation({ presenter }: { presenter: Presenter }) {
  const { qr, address } = presenter.room;
  return (
    <div class="invitation">
      <img src={qr} alt={t.qr} />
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
        <Inline text={about?.shared ? t.needsSecret : t.needsShare} />
      </p>
    );
  }
  const open = () => {
    failure.value = undefined;
    classroom.open().catch((error: unknown) => (failure.value = describe(problemOf(error))));
  };
  return (
    <>
      {presenter ? <Invitation presenter={presenter} /> : <p class="muted">{t.roomMeans}</p>}
      <div class="row">
        <button type="button" class="button" onClick={presenter ? () => classroom.end() : open}>
          {presenter ? t.end : t.open}
        </button>
      </div>
      {failure.value && (
        <p class="notice bad" role="alert">
          {failure.value}
        </p>
      )}
    </>
  );
}
