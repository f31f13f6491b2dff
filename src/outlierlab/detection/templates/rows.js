// Searches and sorts the table of rows. It moves and hides rows, and never writes HTML.
const table = document.querySelector("#rows table");
const body = table.tBodies[0];
const rows = [...body.rows];
const headers = [...table.tHead.rows[0].cells];
const search = document.querySelector("#search");
const plain = (text) => text.normalize("NFKC").toLowerCase();
const texts = rows.map((row) => plain([...row.cells].map((cell) => cell.textContent).join("\n")));
const collator = new Intl.Collator(undefined, { numeric: true });

function filter() {
  const words = plain(search.value).split(/\s+/);
  rows.forEach((row, i) => (row.hidden = !words.every((word) => texts[i].includes(word))));
  const counts = [rows.filter((row) => !row.hidden), rows].map((all) => all.length.toLocaleString("en"));
  document.querySelector("#shown").textContent = `${counts.join(" of ")} shown`;
}

// Empty and unreadable cells come last in either direction.
function sort(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const numeric = header.classList.contains("number");
  const keyed = rows.map((row) => {
    const cell = row.cells[header.cellIndex];
    const text = cell.dataset.value ?? cell.textContent;
    const key = numeric ? Number(text) : text;
    return { row, key, last: text === "" || Number.isNaN(key) };
  });
  const compare = numeric ? (a, b) => a - b : collator.compare;
  keyed.sort((a, b) => (a.last || b.last ? a.last - b.last : sign * compare(a.key, b.key)));
  headers.forEach((each) => each.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  body.replaceChildren();
  keyed.forEach(({ row }) => body.append(row));
}

for (const header of headers) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  button.addEventListener("click", () => sort(header));
  header.append(button);
}
// A link to a row must reach it even if the search has hidden it.
for (const link of document.querySelectorAll("figure a")) {
  link.addEventListener("click", () => {
    search.value = "";
    filter();
  });
}
// A suspect cell may lie far to the right, so its button scrolls to it.
for (const button of table.querySelectorAll("button.cell")) {
  const cell = button.closest("tr").cells[Number(button.dataset.column) + 3];
  button.addEventListener("click", () => cell.scrollIntoView({ block: "nearest", inline: "center" }));
}
search.addEventListener("input", filter);
document.querySelector("#controls").hidden = false;
filter();
