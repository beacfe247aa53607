// Remembers what is typed, and saves it as a sheet that `mark` reads.
const save = document.getElementById("save");
const rows = [...document.querySelectorAll("article")].map((article) => {
  const [mark, comment] = article.querySelectorAll("input");
  return { ...article.dataset, mark, comment };
});

function count() {
  const done = rows.filter((row) => row.mark.value !== "").length;
  document.getElementById("done").textContent = `${done} / ${rows.length}`;
}

function cell(text) {
  const inert = text.replace(/(^|[;\t])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}

save.addEventListener("click", () => {
  if (!rows.every((row) => row.mark.reportValidity())) return;
  const question = save.dataset.question;
  const lines = rows.map((row) =>
    [question, row.student, row.mark.value, row.comment.value, row.key].map(cell).join(","),
  );
  const text = ["\ufeffquestion,student,mark,comment,key", ...lines, ""].join("\r\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = `reading-${question}.csv`;
  link.click();
});

document.addEventListener("input", count);
rows.forEach((row, index) => {
  row.mark.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !rows[index + 1]) return;
    rows[index + 1].mark.focus();
    rows[index + 1].mark.closest("article").scrollIntoView({ block: "center" });
  });
});
count();

// A draft is kept for the value that the page came with, so a newer page's mark is not hidden.
for (const row of rows) {
  for (const input of [row.mark, row.comment]) {
    const name = `${row.key} ${input.type} ${input.defaultValue}`;
    input.value = localStorage.getItem(name) ?? input.value;
    input.addEventListener("input", () => localStorage.setItem(name, input.value));
  }
}
count();
