/** The lamp that lights the table. */

import { h } from "./dom.mjs";

export const lantern = () =>
  h("span.lantern", {
    once: () =>
      h(
        "svg",
        { viewBox: "0 0 40 100", "aria-hidden": "true" },
        h("path.chain", { d: "M20 0V24" }),
        h("path.glass", { d: "M9 46H31L34 84H6Z" }),
        h("path.flame", { d: "M20 54C27 64 25 72 20 73 15 72 14 65 20 54Z" }),
        h("path.candle", { d: "M16 74H24V84H16Z" }),
        h("path.bars", { d: "M9 46 6 84M31 46 34 84M13 46 11.5 84M27 46 28.5 84M20 24A4.5 4.5 0 1 0 20.1 24" }),
        h("path.iron", { d: "M16 33H24L35 44V47H5V44ZM3 83H37V87L32 91H8L3 87Z" }),
      ),
  });
