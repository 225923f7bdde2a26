import { rounded } from "../format";
import { useSession } from "../state/session";
import { strides } from "../state/stepper";
import { Icon, IconButton } from "../ui/icon";
import { Select } from "../ui/select";
import { Clock } from "./clock";
import { t } from "./strings";

export function PlayButton() {
  const session = useSession();
  const playing = session.player.playing.value;
  const label = playing ? t.pause : t.play;
  return (
    <button
      type="button"
      class="button primary icon play"
      aria-label={label}
      title={label}
      onClick={() => session.act(() => session.player.toggle())}
    >
      <Icon name={playing ? "pause" : "play"} />
    </button>
  );
}

/** Play, step, speed and zoom. */
export function Transport() {
  const session = useSession();
  const { player, stepper, axis } = session;
  return (
    <div class="transport" role="group" aria-label={t.transport}>
      <PlayButton />
      <Clock axis={axis} />
      <span class="transport-group transport-step">
        <IconButton icon="back" label={t.stepBack} onClick={() => session.stepBy(-1)} />
        <Select
          label={t.stride}
          options={strides.map((value) => ({ value, label: t[value] }))}
          value={stepper.stride.value}
          onChange={(stride) => (stepper.stride.value = stride)}
        />
        <IconButton icon="forward" label={t.stepForward} onClick={() => session.stepBy(1)} />
      </span>
      <span class="transport-group">
        <IconButton icon="minus" label={t.slower} onClick={() => session.act(() => player.hasten(0.5))} />
        <Speed />
        <IconButton icon="plus" label={t.faster} onClick={() => session.act(() => player.hasten(2))} />
      </span>
      <button
        type="button"
        class="button quiet transport-all"
        title={t.wholeRun}
        onClick={() => session.act(() => axis.showAll())}
      >
        <Icon name="fit" />
        <span class="button-text">{t.wholeRun}</span>
      </button>
    </div>
  );
}

/** It changes with every frame of a zoom, so it redraws apart from the buttons. */
function Speed() {
  const speed = useSession().player.speed.value;
  const slow = speed > 0 && speed < 0.99;
  const text = slow ? t.timesSlower(rounded(1 / speed)) : speed > 1.01 ? t.timesFaster(rounded(speed)) : t.realTime;
  return <span class="transport-speed">{speed > 0 && text}</span>;
}
