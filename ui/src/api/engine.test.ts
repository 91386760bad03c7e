import { QueryObserver, notifyManager } from "@tanstack/react-query";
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

test("a view has been told of a change by the time its refresh settles", async () => {
  let vault = "before";
  let shown: string | undefined;
  const view = new QueryObserver(queryClient, { queryKey: ["told"], queryFn: () => Promise.resolve(vault) });
  // React's hooks listen in this way.
  const close = view.subscribe(notifyManager.batchCalls(({ data }) => (shown = data)));
  await refresh();
  vault = "after";
  await refresh();
  expect(shown).toBe("after");
  close();
});
