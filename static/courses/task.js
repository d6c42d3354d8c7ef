// Leaving a task by the list of tasks first saves a figure that is typed or an option that is chosen.

document.addEventListener("click", (event) => {
  const link = event.target.closest(".tasks a");
  const form = document.getElementById("answer");
  if (!link || !form) return;
  const fields = new FormData(form);
  const answer = (fields.get("figure") ?? fields.get("answer"))?.trim();
  if (!answer || answer === form.querySelector("[data-saved]")?.dataset.saved) return;
  event.preventDefault();
  // The form's own button must lead where it did, in case this request fails.
  const { then } = form.elements;
  const usual = then.value;
  then.value = link.dataset.task;
  form.requestSubmit();
  then.value = usual;
});
