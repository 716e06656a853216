// A stick that is plugged in or pulled out makes no event, so a page that waits for one looks again by itself.
setInterval(() => document.querySelector("[data-watches-drives]") && live.refresh(), 2000);
