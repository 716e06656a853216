// No event marks a stick, a phone or a printout, so the live stream does not tell of them.
setInterval(() => byId("setup") && live.refresh(), 2000);
