export const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--quiet)", fontSize: 12 } };
