/** Whether this is the phone's page, which shows the same views one at a time. */
export const IS_PHONE = document.documentElement.id === "phone";

/** Where what is pinned shows. */
export const PINS = IS_PHONE ? "More" : "the sidebar";
