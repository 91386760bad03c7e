/** As a ref, for a control that can appear while the owner is in a field, whose keys it must not take. */
export function focusUnlessTyping(control: HTMLElement | null) {
  if (!document.activeElement?.matches(".sheet :is(input, select)")) control?.focus();
}
