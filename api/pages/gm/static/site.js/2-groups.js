// A group's button adds its members' badges to a field, where the GM can still change them. It never takes
// any out, because a second tap would then empty the field, and a decree with an empty field goes to everyone.

const groupButtons = {
  field: (holder) => holder.closest("form").elements[holder.dataset.groups],

  // listed returns what a field lists: its parts between commas, or between spaces if all are badges.
  listed: ({ value }) => value.split(/^[\d#, ]*$/.test(value) ? /[, ]/ : ",").map((part) => part.trim()).filter(Boolean),

  members: (group) => group.dataset.members.split(" "),

  write(field, parts) {
    field.value = [...new Set(parts)].join(", ");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.dispatchEvent(new Event("change", { bubbles: true }));
  },

  // draw marks the groups that are in their fields, and names their members. A field that is looked up as it is typed names them itself.
  draw() {
    for (const holder of document.querySelectorAll("[data-groups]")) {
      const field = groupButtons.field(holder);
      const listed = new Set(groupButtons.listed(field));
      const names = holder.querySelectorAll("li");
      holder.querySelectorAll("[data-members]").forEach((group, i) => {
        const chosen = groupButtons.members(group).every((badge) => listed.has(badge));
        group.toggleAttribute("data-checked", chosen);
        names[i].hidden = !chosen || field.matches("[data-instant]");
      });
      holder.querySelector("[data-clear]").hidden = !listed.size;
    }
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-groups] button");
  if (!button) return;
  const field = groupButtons.field(button.closest("[data-groups]"));
  groupButtons.write(field, button.matches("[data-clear]") ? [] : [...groupButtons.listed(field), ...groupButtons.members(button)]);
});

document.addEventListener("input", groupButtons.draw);
document.addEventListener("page", groupButtons.draw);
document.addEventListener("reset", () => setTimeout(groupButtons.draw)); // the event comes before the reset
groupButtons.draw();
