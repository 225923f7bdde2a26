import { t } from "../i18n";
import { keyHelp } from "../timeline";
import { Dialog } from "../ui/dialog";

export function Help({ onClose }: { onClose: () => void }) {
  const playing = [
    { keys: [t.shell.space], text: t.shell.keyPlay },
    { keys: ["←", "→", ",", "."], text: t.shell.keyStep },
    { keys: ["[", "]"], text: t.shell.keySpeed },
    { keys: ["L"], text: t.shell.lessons },
    { keys: ["?"], text: t.shell.help },
  ];
  const learning = [
    { keys: ["→"], text: t.learn.next },
    { keys: ["←"], text: t.learn.back },
    { keys: ["C"], text: t.shell.keyCode },
    { keys: [",", "."], text: t.shell.keyStep },
  ];
  const presenting = [
    { keys: ["P"], text: t.shell.keyPresent },
    { keys: ["PageDown", "→"], text: t.shell.keyNext },
    { keys: ["PageUp", "←"], text: t.shell.keyPrevious },
    { keys: ["Shift+←", "Shift+→"], text: t.shell.keyStep },
    { keys: ["B", "."], text: t.shell.keyBlank },
    { keys: ["C"], text: t.shell.keyCode },
    { keys: ["Q"], text: t.shell.keyRoom },
  ];
  const sections = [
    [t.shell.timeline, keyHelp()],
    [t.shell.page, playing],
    [t.learn.steps, learning],
    [t.shell.present, presenting],
  ] as const;
  return (
    <Dialog title={t.shell.help} wide onClose={onClose}>
      <div class="help">
        {sections.map(([title, rows]) => (
          <section key={title}>
            <h3 class="eyebrow">{title}</h3>
            <dl>
              {rows.map(({ keys, text }) => (
                <div key={text}>
                  <dt>{text}</dt>
                  <dd>
                    {keys.map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <a class="small" href="licenses.txt" target="_blank">
        {t.shell.licences}
      </a>
    </Dialog>
  );
}
