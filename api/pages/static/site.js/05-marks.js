// The oldest browsers cannot style an element by what is inside it, so the
// script marks what the style sheets need to know:
//
//   data-checked  on a label whose box is ticked
//   data-chosen   on a form: name=value for each choice that is made in it
//   data-refused  on all that holds a refusal
//   data-asking   on the page, while something on it is urgent

const marks = {
  names: ["data-checked", "data-chosen", "data-refused", "data-asking"],

  draw() {
    for (const box of document.querySelectorAll("label > :is([type=radio], [type=checkbox])")) {
      box.parentElement.toggleAttribute("data-checked", box.checked);
    }
    for (const form of document.forms) {
      const made = [...form.querySelectorAll("select, input:checked")].filter(({ value }) => value);
      form.setAttribute("data-chosen", made.map(({ name, value }) => `${name}=${value}`).join(" "));
    }
    document.querySelectorAll("[data-refused]").forEach((holder) => holder.removeAttribute("data-refused"));
    for (let holder = byId("refusal"); holder; holder = holder.parentElement) holder.setAttribute("data-refused", "");
    byId("page").toggleAttribute("data-asking", Boolean(document.querySelector("[data-urgent]")));
    realDraws.draw();
  },
};

document.addEventListener("change", marks.draw);
document.addEventListener("page", marks.draw);
document.addEventListener("reset", () => setTimeout(marks.draw)); // the event comes before the reset
addEventListener("pageshow", marks.draw); // a browser may have put back what was chosen
marks.draw();
