// The queue's keys. The guard keeps one that is pressed twice from endorsing an act that nobody has seen.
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
