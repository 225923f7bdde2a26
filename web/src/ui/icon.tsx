/** Outlines on a grid of 24 by 24. */
const outlines = {
  play: "M7 4.5v15l12.5-7.5z",
  pause: "M8 5v14M16 5v14",
  back: "M6 5v14M19 6v12l-9-6z",
  forward: "M18 5v14M5 6v12l9-6z",
  left: "m14.5 6-6 6 6 6",
  right: "m9.5 6 6 6-6 6",
  up: "m6 14.5 6-6 6 6",
  down: "m6 9.5 6 6 6-6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6 6 18",
  check: "m5 12.5 4.5 4.5L19 7",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  redo: "m16 5 4 4-4 4M20 9H10a5 5 0 0 0 0 10h3",
  download: "M12 4v11m-4.5-4 4.5 4.5 4.5-4.5M5 20h14",
  open: "M3 19V5h6l2 3h10v11z",
  link: "m9.5 14.5 5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  share: "M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8",
  present: "M3 4h18M5 4v11h14V4M12 15v3m-4 3 4-3 4 3",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  fit: "M4 9V5h4M20 9V5h-4M4 15v4h4M20 15v4h-4",
  people: "M9 4.5a3.25 3.25 0 1 0 .01 0M3 20a6 6 0 0 1 12 0M16 5a3.2 3.2 0 0 1 0 6M18 14.5a6 6 0 0 1 3 5.5",
  sun: "M12 8a4 4 0 1 0 .01 0M12 2.5v2M12 19.5v2M2.5 12h2M19.5 12h2M5.3 5.3l1.4 1.4M17.3 17.3l1.4 1.4M5.3 18.7l1.4-1.4M17.3 6.7l1.4-1.4",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  help: "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2 1-1.2 1.8M12 16.8v.1",
  code: "m8 7-5 5 5 5M16 7l5 5-5 5M13.5 4.5l-3 15",
  swap: "M5 8.5h14M15 4.5l4 4M19 15.5H5M9 19.5l-4-4",
  branch: "M3 12h6c4 0 3-6.5 7-6.5h5M9 12h12M9 12c4 0 3 6.5 7 6.5h5",
  locked: "M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  unlocked: "M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 0 1 6.7-1.4",
  steps: "M3 18h6v-6h6V6h6",
  pulse: "M3 12h4l3-7 4 14 3-7h4",
} as const;

export type IconName = keyof typeof outlines;

/** A decorative glyph in the colour and size of the text around it. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={outlines[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  /** The button's name for screen readers, and its tooltip. */
  label: string;
  onClick: () => void;
  disabled?: boolean;
}

export function IconButton({ icon, label, onClick, disabled }: IconButtonProps) {
  return (
    <button
      type="button"
      class="button quiet icon"
      aria-label={label}
      title={label}
      onClick={onClick}
      disabled={disabled}
    >
      <Icon name={icon} />
    </button>
  );
}
