// A style sheet file would have to be web-accessible, which would let any Amazon page probe for it.

export const BASE_STYLE = `
  :host { all: initial; display: none; }
  * { box-sizing: border-box; }
  [hidden] { display: none !important; }
  /* The frame follows the page's direction, and DeRev's words inside it run left to right. */
  .frame {
    display: flex; flex-direction: column; align-items: flex-start; gap: 6px;
    font: 13px/1.45 "Amazon Ember", system-ui, -apple-system, "Segoe UI", Arial, sans-serif;
    color: #1f2328; overflow-wrap: anywhere;
  }
  .frame > * { max-width: 100%; }
  p, ul { margin: 0; padding: 0; }
  button { font: inherit; color: inherit; cursor: pointer; text-align: start; }
  :focus-visible { outline: 2px solid #0b62c4; outline-offset: 2px; }
  .muted { color: #59636e; }
  .icon {
    flex: none; width: 15px; height: 15px; fill: none; stroke: currentColor;
    stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round;
  }
  .reasons { display: grid; gap: 4px; padding-inline-start: 16px; }
  .reasons ::marker { color: #8c959f; }
`;

export const BADGE_STYLE = `
  .frame { margin: 4px 0 6px; }
  .badge {
    display: flex; flex-wrap: wrap; align-items: center; gap: 4px 6px;
    min-height: 24px; padding: 0; border: 0; border-radius: 12px; background: none;
  }
  .label {
    display: flex; align-items: center; gap: 5px; min-height: 24px; padding: 1px 9px 1px 7px;
    border: 1px solid transparent; border-radius: 12px; font-size: 12px; font-weight: 600;
  }
  .no_signs, .not_scored { padding: 0; color: #59636e; font-weight: 400; }
  .badge:hover .words { text-decoration: underline; }
  .icon-no_signs { color: #1d7049; }
  .suspicious { color: #93211c; background: #fdeeec; border-color: #f0bdb8; }
  .doubtful { color: #6f4e00; background: #fff6dc; border-color: #ecd48c; }
  .machine_written { color: #51389b; background: #f3effd; border-color: #d4c8f3; }
  .icon-chevron { width: 12px; height: 12px; }
  [aria-expanded="true"] .icon-chevron { rotate: 180deg; }
  .unseen { width: 1px; height: 1px; margin-inline-end: -7px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
  .folded { font-size: 12px; }
  .details {
    display: grid; gap: 8px; width: min(100%, 560px); padding: 10px 12px;
    border: 1px solid #d8dee4; border-radius: 8px; background: #fafbfc;
  }
  .phrases { display: flex; flex-wrap: wrap; gap: 4px; margin-top: 4px; }
  q { padding: 0 5px; border-radius: 4px; background: #ffe9a8; font-size: 12px; }
  q.machine_written { color: inherit; background: #e2d9fb; }
  .caveat { font-size: 12px; }
`;

const GRADE_STYLE = `
  .grade {
    display: grid; place-items: center; flex: none;
    background: #59636e; color: #fff; font-weight: 700; line-height: 1;
  }
`;

export const CHIP_STYLE = `${GRADE_STYLE}
  .frame { margin: 6px 0; }
  .chip {
    display: flex; align-items: center; gap: 7px; min-height: 28px; padding: 3px 10px 3px 5px;
    border: 1px solid #d8dee4; border-radius: 8px; background: #fff;
  }
  .chip:hover { background: #f6f8fa; }
  .grade { width: 20px; height: 20px; border-radius: 5px; font-size: 12px; }
`;

export const SUMMARY_STYLE = `${GRADE_STYLE}
  :host { clear: both; scroll-margin: 80px; }
  .frame { margin: 12px 0 18px; }
  .panel {
    display: grid; gap: 12px; width: min(100%, 720px); padding: 14px 16px;
    border: 1px solid #d8dee4; border-radius: 10px; background: #fff;
  }
  .head { display: flex; flex-wrap: wrap; align-items: center; gap: 10px 12px; }
  .heading { flex: 1 1 170px; }
  .headline b { display: block; font-size: 15px; line-height: 1.3; }
  .grade { width: 44px; height: 44px; border-radius: 10px; font-size: 24px; }
  .grade .icon { width: 22px; height: 22px; }
  .adjusted { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 18px; }
  .adjusted p { flex: 1 1 220px; }
  .ratings { display: flex; gap: 18px; margin: 0; }
  .ratings dt { color: #59636e; font-size: 12px; }
  .ratings dd { margin: 0; font-size: 18px; font-weight: 700; line-height: 1.2; }
  .ratings dd span { color: #59636e; font-size: 12px; font-weight: 400; }
  .bar { display: flex; gap: 2px; height: 8px; forced-color-adjust: none; }
  .bar span { min-width: 4px; border-radius: 4px; background: var(--colour); }
  .legend { display: flex; flex-wrap: wrap; gap: 2px 14px; margin-top: 7px; list-style: none; }
  .legend li { display: flex; align-items: center; gap: 4px; font-size: 12px; }
  .legend .icon { color: var(--colour); }
  .suspicious { --colour: #c5392f; }
  .doubtful { --colour: #c48a00; }
  .no_signs { --colour: #4f9d77; }
  .not_scored { --colour: #8c959f; }
  .machine_written { --colour: #7459c4; }
  .foot {
    display: flex; flex-wrap: wrap; align-items: center; gap: 4px 16px;
    padding-top: 10px; border-top: 1px solid #eaeef2;
  }
  .links { display: flex; flex-wrap: wrap; gap: 0 16px; }
  a, .link { padding: 3px 0; border: 0; background: none; color: #0b62c4; text-decoration: none; }
  a:hover, .link:hover { text-decoration: underline; }
  .switch { display: flex; align-items: center; gap: 7px; margin-inline-end: auto; cursor: pointer; }
  .switch input {
    appearance: none; flex: none; width: 30px; height: 18px; margin: 3px 0; border-radius: 9px;
    background: radial-gradient(circle, #fff 6px, transparent 7px) left / 18px no-repeat #818b98;
    cursor: inherit;
  }
  .switch input:checked { background-color: #0b62c4; background-position: right; }
  @media (forced-colors: active) { .switch input { appearance: auto; } }
  .small { font-size: 12px; }
`;
