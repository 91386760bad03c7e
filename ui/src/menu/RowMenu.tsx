import "./menu.css";

import { useEffect, useRef } from "react";
import { Header, Menu, MenuItem, MenuSection, Popover } from "react-aria-components";
import { createPortal } from "react-dom";

import { SECTIONS, hintOf, useOffers } from "./offered";

export interface Point {
  x: number;
  y: number;
}

interface Props {
  at: Point;
  /** What it acts on, when that is more than the row. */
  heading: string | undefined;
  /** It must have closed the menu by the time it returns, so that a move can take the focus. */
  onClose: () => void;
}

/** What can be done to the open row, or to the selected rows. */
export function RowMenu({ at, heading, onClose }: Props) {
  const anchor = useRef<HTMLDivElement>(null);
  const offers = useOffers();
  const sections = SECTIONS.map((name) => ({
    name,
    moves: offers.filter(({ section }) => section === name).flatMap(({ moves }) => moves),
  })).filter(({ moves }) => moves.length > 0);

  useEffect(() => {
    // The page is inert under the menu, so a right-click on another row is passed on to that row.
    function passOn(event: MouseEvent) {
      if (event.target instanceof Element && event.target.closest(".row-menu")) return;
      onClose();
      document.elementFromPoint(event.x, event.y)?.dispatchEvent(new MouseEvent(event.type, event));
    }
    document.addEventListener("contextmenu", passOn, true);
    return () => document.removeEventListener("contextmenu", passOn, true);
  }, [onClose]);

  return (
    <>
      {createPortal(<div ref={anchor} style={{ position: "fixed", left: at.x, top: at.y }} />, document.body)}
      <Popover
        className="row-menu"
        aria-label="Row menu"
        triggerRef={anchor}
        placement="bottom start"
        offset={2}
        isOpen
        onOpenChange={onClose}
      >
        <Menu
          aria-label={heading ?? "This row"}
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- a menu takes the focus as it opens
          autoFocus="first"
          shouldFocusWrap
          shouldCloseOnSelect={false}
          renderEmptyState={() => <p className="quiet">Nothing can be done to this row.</p>}
        >
          {sections.map(({ name, moves }, index) => (
            <MenuSection key={name} id={name}>
              {index === 0 && heading && <Header className="eyebrow">{heading}</Header>}
              {moves.map((move) => (
                <MenuItem
                  key={move.label}
                  textValue={move.label}
                  isDisabled={move.isDisabled || move.isUnready}
                  onAction={() => {
                    onClose();
                    move.run();
                  }}
                >
                  {move.label}
                  {move.key && <kbd aria-hidden>{hintOf(move)}</kbd>}
                </MenuItem>
              ))}
            </MenuSection>
          ))}
        </Menu>
      </Popover>
    </>
  );
}
