import { rounded } from "../format";
import { t } from "../i18n";
import { useSession } from "../state/session";
import { Icon, IconButton } from "../ui/icon";
import { Select } from "../ui/select";
import { Clock } from "./clock";

export function PlayButton() {
  const session = useSession();
  const playing = session.player.playing.value;
  const label = playing ? t.tracks.pause : t.tracks.play;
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
    <div class="transport" role="group" aria-label={t.tracks.transport}>
      <PlayButton />
      <Clock axis={axis} />
      <span class="transport-group transport-step">
        <IconButton icon="back" label={t.tracks.stepBack} onClick={() => session.stepBy(-1)} />
        <Select
          label={t.tracks.unit}
          options={stepper.units.value.map((value) => ({ value, label: t.tracks[value] }))}
          value={stepper.unit.value}
          onChange={(unit) => (stepper.chosen.value = unit)}
        />
        <IconButton icon="forward" label={t.tracks.stepForward} onClick={() => session.stepBy(1)} />
      </span>
      <span class="transport-group">
        <IconButton icon="minus" label={t.tracks.slower} onClick={() => session.act(() => player.scaleSpeed(0.5))} />
        <Speed />
        <IconButton icon="plus" label={t.tracks.faster} onClick={() => session.act(() => player.scaleSpeed(2))} />
      </span>
      <button
        type="button"
        class="button quiet transport-all"
        title={t.tracks.wholeRun}
        onClick={() => session.act(() => axis.showAll())}
      >
        <Icon name="fit" />
        <span class="button-text">{t.tracks.wholeRun}</span>
      </button>
    </div>
  );
}

/** It changes with every frame of a zoom, so it redraws apart from the buttons. */
function Speed() {
  const speed = useSession().player.speed.value;
  const slow = speed > 0 && speed < 0.99;
  const text = slow
    ? t.tracks.timesSlower(rounded(1 / speed))
    : speed > 1.01
      ? t.tracks.timesFaster(rounded(speed))
      : t.tracks.realTime;
  return <span class="transport-speed">{speed > 0 && text}</span>;
}
