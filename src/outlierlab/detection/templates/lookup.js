// Shows the rank and the cells of any line. It sets text only, and never writes HTML.
const data = JSON.parse(document.querySelector("#lookup-data").textContent);
const input = document.querySelector("#line");
const output = document.querySelector("#found");

function createElement(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

function describeRow(index) {
  if (index < 0) {
    const isComplete = data.lines.length === data.rowCount;
    const text = isComplete ? "That is not a row of data." : "It is not on this page. --out writes every row.";
    return [createElement("p", text)];
  }
  const status = data.flagged.includes(index) ? "flagged" : "not flagged";
  const rank = `${data.ranks[index].toLocaleString("en")} of ${data.rowCount.toLocaleString("en")}`;
  const reason = document.querySelector(`#row-${index}`)?.cells[2].firstChild.textContent ?? "";
  const items = (data.cells[index] ?? []).map((text, column) =>
    createElement("li", createElement("bdi", data.names[column]), ": ", createElement("bdi", text)),
  );
  return [createElement("p", `It ranks ${rank}, and is ${status}. ${reason}`), createElement("ol", ...items)];
}

input.addEventListener("input", () => {
  output.replaceChildren(...(input.value ? describeRow(data.lines.indexOf(Number(input.value))) : []));
});
