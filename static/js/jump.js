// The way from an entry of the log to its step in the replay. One link moves to whichever entry is pointed at.
import { $, on } from "./dom.js";

const { url, as } = $("#table").dataset;
const link = Object.assign(document.createElement("a"), { id: "jump", title: "Replay from here", ariaLabel: "Replay from here" });

function offer(entry) {
  if (entry.contains(link) || !$("#replay, .replay")) return;
  link.dataset.entry = entry.id.slice("entry-".length);
  link.href = `${url}/replay?${new URLSearchParams({ as, entry: link.dataset.entry })}`;
  entry.append(link);
}

// Under a finger it must come after the tap, or that tap could land on it.
on("pointerover", "#log .entry", (entry, { pointerType }) => pointerType === "mouse" && offer(entry));
on("click", "#log .entry", offer);
on("focusin", "#log .entry", offer);
