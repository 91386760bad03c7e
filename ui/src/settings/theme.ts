export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

// Kept by the page, not the vault, so that it is right from the first frame and with no vault open.
const KEY = "theme";

export function savedTheme(): Theme {
  return THEMES.find((theme) => theme === localStorage.getItem(KEY)) ?? "system";
}

export function applyTheme(theme = savedTheme()) {
  localStorage.setItem(KEY, theme);
  document.documentElement.dataset.theme = theme;
}
