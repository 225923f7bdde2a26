import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { sentenceOf, titleOf } from "../lesson/headline";
import { LinkLimit } from "../notices/link-limit";
import { RoomControls } from "../room/hosting";
import { useSession } from "../state/session";
import { CopyButton } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { lazy } from "../ui/lazy";
import { linkToShown } from "../state/link";

const ExportMenu = lazy(async () => (await import("../export/menu")).ExportMenu);

/** Every way to give the picture to somebody else. */
export function Share({ onClose }: { onClose: () => void }) {
  const session = useSession();
  const recorded = session.tracks.value.some(({ experiment }) => !experiment.value);
  const leads = session.about.value?.shared && session.about.value.presenter;
  const room = (
    <Section title={t.shell.room}>
      <RoomControls />
    </Section>
  );
  const frame = () => {
    const page = { tab: undefined, sweep: undefined, course: undefined, alone: undefined, welcome: undefined };
    const src = linkToShown(session, { ...page, embed: true });
    return Object.assign(document.createElement("iframe"), { src, title: document.title, width: "100%", height: "640" })
      .outerHTML;
  };
  return (
    <Dialog title={t.shell.share} onClose={onClose}>
      {leads && room}
      <Section title={t.shell.link}>
        {!recorded && <p class="muted">{t.shell.linkMeans}</p>}
        {recorded && !session.about.value?.in_browser && <p class="muted">{t.shell.linkToRecording}</p>}
        <LinkLimit link={() => linkToShown(session)} />
        <div class="row">
          <CopyButton class="primary" label={t.shell.copyLink} text={() => linkToShown(session)} />
          <CopyButton label={t.shell.copyEmbed} text={frame} />
        </div>
      </Section>
      {session.tracks.value.some(({ run }) => run.value) && (
        <Section title={t.shell.export}>
          <ExportMenu title={titleOf(session)} caption={sentenceOf(session)} />
        </Section>
      )}
      {!leads && room}
    </Dialog>
  );
}

function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="share-section">
      <h3 class="eyebrow">{title}</h3>
      {children}
    </section>
  );
}
