// Places the pages of the graph. The same wiki always gets the same picture.
//
// Each folder starts as a disc with its most linked pages in the middle, which takes linear time.
// A wiki small enough to show its single links is then relaxed by forces.

const SPACING = 26;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const MAX_RELAXED_PAGES = 500;
const MAX_DISCS = 120;

// By the first folder in which the pages differ. The smallest folders share one disc.
function groupByFolder(pages) {
  for (let depth = 1; ; depth++) {
    const groups = new Map();
    for (const page of pages) {
      const name = page.path.split("/").slice(0, -1).slice(0, depth).join("/");
      if (!groups.has(name)) groups.set(name, { name, pages: [] });
      groups.get(name).pages.push(page);
    }
    const sorted = [...groups.values()].sort((a, b) => b.pages.length - a.pages.length);
    if (depth < 3 && sorted[0].pages.length > 0.8 * pages.length) continue;
    const rest = sorted.splice(MAX_DISCS).flatMap((group) => group.pages);
    return rest.length ? [...sorted, { name: "other folders", pages: rest }] : sorted;
  }
}

// Each disc goes to the first free place on a spiral that is wider than it is high.
function placeDiscs(discs) {
  const placed = [];
  const stride = SPACING * Math.sqrt(discs[0].pages.length) * 0.12 + 4;
  for (const disc of discs) {
    disc.radius = SPACING * (0.62 * Math.sqrt(disc.pages.length) + 1.5);
    const overlaps = (other) =>
      (other.x - disc.x) ** 2 + (other.y - disc.y) ** 2 < (other.radius + disc.radius) ** 2;
    let turn = 0;
    do {
      disc.x = 1.9 * stride * Math.sqrt(turn) * Math.cos(turn * GOLDEN_ANGLE);
      disc.y = stride * Math.sqrt(turn) * Math.sin(turn * GOLDEN_ANGLE);
      turn++;
    } while (placed.some(overlaps));
    placed.push(disc);
    disc.pages.sort((a, b) => b.inbound.length - a.inbound.length).forEach((page, place) => {
      const distance = 0.62 * SPACING * Math.sqrt(place + 0.3);
      page.x = disc.x + distance * Math.cos(place * GOLDEN_ANGLE);
      page.y = disc.y + distance * Math.sin(place * GOLDEN_ANGLE);
    });
  }
}

function push(a, b, x, y) {
  a.forceX += x;
  a.forceY += y;
  b.forceX -= x;
  b.forceY -= y;
}

// Pages repel, links attract, and a pull to the middle keeps unlinked pages in the picture.
function relax(pages) {
  const rounds = 200;
  const degree = (page) => page.inbound.length + page.outbound.length;
  for (let round = 0; round < rounds; round++) {
    for (const page of pages) {
      page.forceX = -0.022 * page.x;
      page.forceY = -0.065 * page.y;
    }
    pages.forEach((page, index) => {
      for (let i = 0; i < index; i++) {
        const [x, y] = [page.x - pages[i].x, page.y - pages[i].y];
        const strength = (0.6 * SPACING ** 2) / (x * x + y * y + 1);
        push(page, pages[i], x * strength, y * strength);
      }
      for (const other of page.outbound) {
        const strength = 0.9 / Math.sqrt(degree(page) * degree(other));
        push(page, other, (other.x - page.x) * strength, (other.y - page.y) * strength);
      }
    });
    const longest = SPACING * (1 - round / rounds);
    for (const page of pages) {
      const share = Math.min(0.5, longest / (Math.hypot(page.forceX, page.forceY) || 1));
      page.x += page.forceX * share;
      page.y += page.forceY * share;
    }
  }
}

function extentOf(pages, axis) {
  return pages.reduce(
    ([low, high], page) => [Math.min(low, page[axis]), Math.max(high, page[axis])], [-1, 1]);
}

// Spreads the pages along one axis, toward the stage's ratio of width to height.
function stretch(pages, aspect) {
  const [[left, right], [top, bottom]] = [extentOf(pages, "x"), extentOf(pages, "y")];
  const lack = aspect * (bottom - top) / (right - left);
  for (const page of pages) {
    if (lack > 1) page.x *= Math.min(lack, 1.6);
    else page.y *= Math.min(1 / lack, 2.2);
  }
}

// Sets each page's x, y and radius. Returns the discs, when the pages stay in them.
function layOut(pages, aspect) {
  if (pages.length === 0) return [];
  const mostReads = pages.reduce((most, page) => Math.max(most, page.reads), 4);
  for (const page of pages) page.radius = 5 + 11 * Math.sqrt(page.reads / mostReads);
  const discs = groupByFolder(pages);
  placeDiscs(discs);
  if (pages.length > MAX_RELAXED_PAGES) return discs;
  relax(pages);
  stretch(pages, aspect);
  return [];
}
