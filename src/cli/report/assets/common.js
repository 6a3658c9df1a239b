// The report's data, and the helpers that every part uses. All text enters the document as text
// nodes, and the content security policy forbids the calls that would parse it as markup.

const data = JSON.parse(document.getElementById("data").textContent);
const DAY = 86400;

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const dollars = (value) => `$${value.toFixed(value > 0 && value < 0.01 ? 4 : 2)}`;
const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);
const dated = (seconds, parts) => new Date(seconds * 1000).toLocaleString("en-GB", parts);
const dayOf = (seconds) => dated(seconds, { day: "numeric", month: "short" });
const minuteOf = (seconds) =>
  dated(seconds, { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

// element("p.quiet", "text", child). Empty and false children are left out.
function element(description, ...children) {
  const [tag, ...classes] = description.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.filter(Boolean));
  return node;
}

function button(classes, action, ...children) {
  const node = element(`button${classes}`, ...children);
  node.addEventListener("click", action);
  return node;
}

// A list that draws `first` items, and more on request, so that its length costs nothing.
function pagedList(items, first, draw) {
  const list = element("div");
  const more = button(".more.link", () => extend(100));
  function extend(count) {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + count).map(draw));
    const left = items.length - list.childElementCount;
    more.textContent = `Show more (${number(left)} left)`;
    if (left === 0) more.remove();
  }
  const whole = element("div", list, more);
  extend(first);
  return whole;
}

// One button for each of `kinds` that some item has. At most one is pressed.
function drawFilters(holder, kinds, items, kindOf, choose) {
  for (const [kind, label] of Object.entries(kinds)) {
    const count = sum(items, (item) => kindOf(item) === kind);
    if (count === 0) continue;
    const toggle = () => {
      const pressed = chip.getAttribute("aria-pressed") !== "true";
      for (const other of holder.children) {
        other.setAttribute("aria-pressed", pressed && other === chip);
      }
      choose(pressed ? kind : null);
    };
    const chip = button(`.${kind}`, toggle, element("span.dot"), `${label} `,
      element("span.quiet", number(count)));
    chip.setAttribute("aria-pressed", false);
    holder.append(chip);
  }
}
