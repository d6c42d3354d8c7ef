// Leaving a quiz question by the list of tasks saves the chosen option on the way.

document.addEventListener("click", (event) => {
  const link = event.target.closest(".tasks a");
  const chosen = document.querySelector("[name=choice]:checked");
  if (!link || !chosen || chosen.defaultChecked) return;
  event.preventDefault();
  chosen.form.elements.then.value = link.dataset.task;
  chosen.form.submit();
});

// Back may show the form again as it was left.
addEventListener("pageshow", () => {
  document.querySelector("[name=then]").value = "";
});
