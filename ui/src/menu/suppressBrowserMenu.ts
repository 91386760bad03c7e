const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

function isOnSelectedText({ button, target, x, y }: MouseEvent): boolean {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return false;
  // Asked for by key, the menu has no point of its own.
  if (button < 0) return target instanceof Node && selection.containsNode(target, true);
  return [...selection.getRangeAt(0).getClientRects()].some(
    ({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom,
  );
}

/** The web view's own menu offers Back and Reload. It is kept only where it cuts, copies and pastes. */
export function suppressBrowserMenu() {
  window.addEventListener("contextmenu", (event) => {
    const isInField = event.target instanceof Element && event.target.matches(TEXT_FIELDS);
    if (!isInField && !isOnSelectedText(event)) event.preventDefault();
  });
}
