/** Any keyboard takes more of the screen than this, and no browser's bar does. */
const LEAST_HEIGHT = 150;

/** Tells the styles how much of the page is in sight. Safari slides the page under its keyboard, and does not shorten it. */
export function followKeyboard() {
  const [seen, root] = [visualViewport, document.documentElement];
  if (!seen) return;
  let whole = { width: seen.width, height: seen.height };
  seen.addEventListener("resize", () => {
    if (seen.scale > 1) return;
    // The phone may have been turned.
    if (seen.width !== whole.width || seen.height > whole.height)
      whole = { width: seen.width, height: seen.height };
    root.style.setProperty("--visible", `${seen.height}px`);
    root.toggleAttribute("data-keyboard", whole.height - seen.height > LEAST_HEIGHT);
    scrollTo(0, 0);
  });
}
