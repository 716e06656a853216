// The queue's keyboard shortcuts. If a key is pressed twice, the shared 02-guard.js keeps the second press from endorsing the next act unseen.
{
  document.addEventListener("keydown", (event) => {
    const form = document.querySelector("form[data-keys]:not([aria-busy=true])");
    if (!form || event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("textarea, select, input:not([type=checkbox])")) return;
    const control = [...form.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === event.key.toLowerCase());
    if (!control) return;
    event.preventDefault();
    if (control.matches("textarea")) control.focus();
    else control.click();
  });
}
