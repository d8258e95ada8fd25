import { openFabric, type Routing } from "@cape-r/state-fabric";

/** One answer of the router, with what it was told and the layers that ran under it. */
export interface RoutedStep extends Routing {
  /** Whether the action that followed was accepted. Absent if none did. */
  ok?: boolean;
}

/** The routing of the latest mission at `root`, from its record. */
export async function stepsAt(root: string): Promise<RoutedStep[]> {
  const fabric = await openFabric(root);
  try {
    return fabric
      .mission()
      .events()
      .flatMap((event) => {
        const routing = ("routing" in event && event.routing) || [];
        return routing.map((each) => ({ ...each, ...("ok" in event && { ok: event.ok }) }));
      });
  } finally {
    fabric.close();
  }
}
