import { QueryObserver } from "@tanstack/react-query";
import { expect, test } from "vitest";

import { queryClient, refresh } from "./engine";

test("a change that overtakes a view's first reply is still shown", async () => {
  let vault = "before";
  const view = new QueryObserver(queryClient, { queryKey: ["view"], queryFn: () => Promise.resolve(vault) });
  const close = view.subscribe(() => undefined);
  vault = "after";
  await refresh();
  expect(view.getCurrentResult().data).toBe("after");
  close();
});
