// Tells an old browser why it gets no page. So this file alone is written for any browser, and is no module.
// Promise.allSettled came with Chromium 76, and is the newest thing that the pages use.
if (!window.Promise || !window.Promise.allSettled) {
  document.documentElement.className = "too-old";
  document.getElementById("too-old").removeAttribute("hidden");
}
