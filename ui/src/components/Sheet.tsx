import "./sheet.css";

import { type MouseEvent, type ReactNode, useCallback, useState } from "react";
import { createPortal } from "react-dom";

interface Props {
  label: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** A modal that Escape, or a click outside, closes. */
export function Sheet({ label, onClose, wide, children }: Props) {
  // What is in it waits for it to open, since nothing can take the focus sooner.
  const [isOpen, setOpen] = useState(false);
  const open = useCallback((dialog: HTMLDialogElement) => {
    dialog.showModal();
    setOpen(true);
    return () => dialog.close();
  }, []);

  function closeIfOutside({ target, currentTarget, clientX: x, clientY: y }: MouseEvent) {
    const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
    if (target === currentTarget && (x < left || x > right || y < top || y > bottom)) onClose();
  }

  return createPortal(
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- Escape does the same
    <dialog
      ref={open}
      className={wide ? "sheet wide" : "sheet"}
      aria-label={label}
      onCancel={(event) => {
        // A file chooser that is cancelled sends this too.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
      onMouseDown={(event) => event.detail < 2 && closeIfOutside(event)}
    >
      {isOpen && children}
    </dialog>,
    document.body,
  );
}
