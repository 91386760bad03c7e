import "./sheet.css";

import { type ReactNode, useEffect } from "react";
import { Dialog, Modal, ModalOverlay } from "react-aria-components";

import { useHold } from "./hold";
import { useBackGesture } from "./useBackGesture";

interface Props {
  label: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** A modal that Escape, or a click outside, closes. */
export function Sheet({ label, onClose, wide, children }: Props) {
  useHold();
  useBackGesture(onClose);
  useEffect(() => {
    // WebKit sends no event when the control with the focus is removed, so the focus is left on the body.
    const close = ({ key, target }: KeyboardEvent) =>
      key === "Escape" && target === document.body && onClose();
    window.addEventListener("keydown", close);
    return () => window.removeEventListener("keydown", close);
  }, [onClose]);
  return (
    <ModalOverlay
      className="backdrop"
      isOpen
      onOpenChange={onClose}
      // With `isDismissable`, the second click of a double click would close what the first opened.
      onMouseDown={({ target, currentTarget, detail }) => target === currentTarget && detail < 2 && onClose()}
    >
      <Modal>
        <Dialog className={wide ? "sheet wide" : "sheet"} aria-label={label}>
          {children}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
