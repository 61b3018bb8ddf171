// A site's first page is plain HTML. This adds how far its reader has come.

import { showProgress } from "../player/lesson/progress.js";

export function mount() {
  const onward = document.querySelector("[data-continue]");
  const show = () => {
    showProgress(document);
    onward?.setAttribute("href", String(onward.getAttribute("href")).replace("&step=", "#step="));
  };
  show();
  addEventListener("pageshow", show);
}
