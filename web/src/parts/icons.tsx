import type { VNode } from "preact";

/** Strokes on a grid of 24. */
const ICONS = {
  restart: "M6 5v14M19 5l-9 7 9 7z",
  last: "M18 5v14M5 5l9 7-9 7z",
  picture: "M3 5h18v14H3zM3 16l5-5 4 4 3-3 6 6M16 9h.1",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  play: "M7 4l13 8-13 8z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  star: "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4L12 17l-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  tick: "M4 13l5 5L20 6",
  cross: "M6 6l12 12M18 6L6 18",
  dice: "M4 4h16v16H4zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  link: "M10 14l4-4M9 10l-4 4a3.5 3.5 0 005 5l4-4M15 14l4-4a3.5 3.5 0 00-5-5l-4 4",
  theme: "M12 3a9 9 0 100 18 9 9 0 000-18v18M12 8h5M12 12h7M12 16h5",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  queen: "M6 19L3 7l5.5 4L12 4l3.5 7L21 7l-3 12z",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** What every board uses, on a square of side 1: a queen, a star, and stripes for a fault. Shapes need no chess font. */
export function Shapes(): VNode {
  return (
    <svg class="unseen" aria-hidden="true">
      <g id="queen" transform="scale(.01)" stroke-width="2.5" stroke-linejoin="round">
        <path d="M26 70 16 34l16 20V26l12 25 6-29 6 29 12-25v28l16-20-10 36z" />
        <circle cx="15" cy="31" r="6" />
        <circle cx="31" cy="22" r="6" />
        <circle cx="50" cy="18" r="6" />
        <circle cx="69" cy="22" r="6" />
        <circle cx="85" cy="31" r="6" />
        <rect x="25" y="69" width="50" height="9" rx="3" />
        <rect x="19" y="78" width="62" height="11" rx="4" />
      </g>
      <pattern
        id="hatching"
        width=".25"
        height=".25"
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(45)"
      >
        <path d="M.125 0v.25" />
      </pattern>
      <path
        id="star"
        transform="scale(.01)"
        stroke-width="2.5"
        stroke-linejoin="round"
        d="M50 16l10.5 26 28 2-21.5 18 7 27-24-15-24 15 7-27-21.5-18 28-2z"
      />
    </svg>
  );
}
